//! The engine that runs models in this process: one Whisper, or Parakeet with a Whisper beside it.
//!
//! Parakeet cannot be told a language, nor say which it hears, and it garbles those that it does not
//! know. So a small Whisper judges each turn first, and `runs` joins the turns of one language.

mod runs;

use std::{ops::Range, sync::Arc};

use async_trait::async_trait;
use ieum_core::{AttemptId, Samples};

use self::runs::{Run, Span, runs};
use super::{
    attempts::Attempts,
    on_demand::OnDemand,
    parakeet,
    whisper::{Judges, Readers},
};
use crate::{Context, Engine, Recognition, Request, Segment, SpeechError, Status};

pub struct Team {
    models: Arc<Models>,
    attempts: Attempts,
}

struct Models {
    whisper: OnDemand<Readers>,
    parakeet: Option<WithJudge>,
}

struct WithJudge {
    judge: OnDemand<Judges>,
    parakeet: OnDemand<parakeet::Readers>,
}

impl Team {
    pub fn of(whisper: OnDemand<Readers>) -> Self {
        Self::new(Models { whisper, parakeet: None })
    }

    pub fn with_parakeet(
        whisper: OnDemand<Readers>,
        judge: OnDemand<Judges>,
        parakeet: OnDemand<parakeet::Readers>,
    ) -> Self {
        Self::new(Models { whisper, parakeet: Some(WithJudge { judge, parakeet }) })
    }

    fn new(models: Models) -> Self {
        Self { models: Arc::new(models), attempts: Attempts::default() }
    }
}

#[async_trait]
impl Engine for Team {
    async fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError> {
        request.check()?;
        if request.model.is_some() {
            return Err(SpeechError::ModelNotOffered);
        }
        let models = self.models.clone();
        self.attempts.run(attempt, async move { models.recognise(request).await })
    }

    async fn status(&self, attempt: AttemptId) -> Result<Status, SpeechError> {
        Ok(self.attempts.status(attempt).await)
    }

    fn context(&self) -> Context {
        if self.models.parakeet.is_some() { Context::Conversation } else { Context::Turn }
    }
}

impl Models {
    async fn recognise(&self, request: Request) -> Result<Recognition, SpeechError> {
        let Some(team) = &self.parakeet else { return self.by_whisper(request).await };
        let mut parts = Vec::new();
        for run in runs(&team.judge(&request).await?, request.language) {
            let ranges = match run.language {
                Some(language) if parakeet::knows(language) => {
                    if let Some(read) = team.by_parakeet(&request, &run).await? {
                        parts.push((run.range().start, read));
                        continue;
                    }
                    // Its doubt puts the judge's verdict in doubt too.
                    run.spans
                }
                _ => vec![run.range()],
            };
            for range in ranges {
                parts.push((range.start, self.by_whisper(part(&request, range)).await?));
            }
        }
        Ok(joined(parts))
    }

    async fn by_whisper(&self, request: Request) -> Result<Recognition, SpeechError> {
        let whisper = self.whisper.ready().await?;
        Ok(whisper.ask(request).await?.written_by(self.whisper.model.name()))
    }
}

impl WithJudge {
    /// Each turn is heard by itself, since one in another language would colour its neighbours.
    async fn judge(&self, request: &Request) -> Result<Vec<Span>, SpeechError> {
        let (judge, mut spans) = (self.judge.ready().await?, Vec::new());
        let inner = request.turn_starts.iter().copied();
        let borders = Vec::from_iter([0].into_iter().chain(inner).chain([request.audio.len()]));
        for &[start, end] in borders.array_windows() {
            for verdict in judge.ask(part(request, start..end)).await? {
                let range = start + verdict.span.start..start + verdict.span.end;
                spans.push(Span { range, verdict });
            }
        }
        Ok(spans)
    }

    /// `None` if its text is not to be trusted.
    async fn by_parakeet(
        &self,
        request: &Request,
        run: &Run,
    ) -> Result<Option<Recognition>, SpeechError> {
        let parakeet = self.parakeet.ready().await?;
        let read = parakeet.ask(Request { language: run.language, ..part(request, run.range()) });
        let detected = run.language.filter(|_| request.language.is_none());
        let recognition = |segments| Recognition { segments, detected, ..Recognition::default() };
        Ok(read.await?.map(|it| recognition(it).written_by(self.parakeet.model.name())))
    }
}

fn part(request: &Request, range: Range<usize>) -> Request {
    Request { audio: request.audio[range].to_vec(), turn_starts: Vec::new(), ..request.clone() }
}

/// Each part comes with where its audio starts.
fn joined(parts: Vec<(usize, Recognition)>) -> Recognition {
    let noise = !parts.is_empty() && parts.iter().all(|(_, part)| part.noise);
    let mut all = Recognition { noise, ..Recognition::default() };
    for (start, part) in parts {
        let origin = Samples(start as i64);
        let moved = |it: Segment| Segment { start: origin + it.start, end: origin + it.end, ..it };
        all.segments.extend(part.segments.into_iter().map(moved));
        all.detected = all.detected.or(part.detected);
        all.models.extend(part.models);
    }
    all
}
