//! Shares each window out between Parakeet and Whisper, by the language of its spans.

use std::{ops::Range, path::PathBuf};

use async_trait::async_trait;
use ieum_core::{AttemptId, Samples};

use super::{languages::known, reader::Reader};
use crate::{
    Engine, Recognition, Request, Segment, SpeechError, Status,
    engines::{
        pool::Pool,
        whisper::{Loaded, decoder::Decoder},
    },
};

/// The engine that runs Parakeet in this process.
pub struct Parakeet(Pool);

/// The models that it is made of, as [`prepare`](crate::prepare) gives them.
pub struct Files {
    pub parakeet: PathBuf,
    /// The Whisper that says which language is spoken. It hears everything, so it should be small.
    pub judge: PathBuf,
    /// The Whisper that reads what Parakeet does not.
    pub others: PathBuf,
}

/// One thread's working memory.
struct Team<'a> {
    parakeet: &'a Reader,
    judge: Decoder<'a>,
    others: Decoder<'a>,
}

impl Parakeet {
    /// Reads the weights, which blocks.
    pub fn load(files: &Files, decoders: usize) -> Result<Self, SpeechError> {
        let (judge, others) = (Loaded::read(&files.judge)?, Loaded::read(&files.others)?);
        let models = (Reader::load(&files.parakeet)?, judge, others);
        let pool = Pool::start("parakeet", decoders, models, |(parakeet, judge, others), jobs| {
            let team = || Ok(Team { parakeet, judge: judge.decoder()?, others: others.decoder()? });
            jobs.serve(team, Team::recognise);
        });
        pool.map(Self)
    }
}

#[async_trait]
impl Engine for Parakeet {
    async fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError> {
        self.0.submit(attempt, request)
    }

    async fn status(&self, attempt: AttemptId) -> Result<Status, SpeechError> {
        Ok(self.0.status(attempt).await)
    }
}

impl Team<'_> {
    fn recognise(&mut self, request: &Request) -> Result<Recognition, SpeechError> {
        let read = self.read_by_parakeet(request)?;
        if read.is_empty() {
            return self.others.recognise(request);
        }
        // Whisper gets each stretch between Parakeet's whole, and settles its languages itself.
        let (mut all, mut from, length) = (Recognition::default(), 0, request.audio.len());
        for (span, recognition) in
            read.into_iter().chain([(length..length, Recognition::default())])
        {
            if from < span.start {
                let between = self.others.recognise(&part(request, from..span.start))?;
                append(&mut all, from, between);
            }
            append(&mut all, span.start, recognition);
            from = span.end;
        }
        Ok(all)
    }

    /// The spans that Parakeet may read and has read well, in order.
    fn read_by_parakeet(
        &mut self,
        request: &Request,
    ) -> Result<Vec<(Range<usize>, Recognition)>, SpeechError> {
        let voice = request.voice();
        let verdicts = self.judge.judge(request)?.into_iter();
        let read = verdicts.filter_map(|verdict| {
            let language = known(&verdict, voice.amount(verdict.span.clone()), request.language)?;
            let segments = self.parakeet.read(&part(request, verdict.span.clone()), language)?;
            let detected = request.language.is_none().then_some(language);
            Some((verdict.span, Recognition { segments, detected, noise: false }))
        });
        Ok(read.collect())
    }
}

fn part(request: &Request, range: Range<usize>) -> Request {
    Request { audio: request.audio[range].to_vec(), ..request.clone() }
}

/// Adds what was read of a part that begins at `start`.
fn append(all: &mut Recognition, start: usize, part: Recognition) {
    let origin = Samples(start as i64);
    let moved = |it: Segment| Segment { start: origin + it.start, end: origin + it.end, ..it };
    all.segments.extend(part.segments.into_iter().map(moved));
    all.detected = all.detected.or(part.detected);
}
