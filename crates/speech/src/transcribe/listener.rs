//! From a clip to text that has been checked: read it, hold the text against the voice, and
//! read again what is missing. This is the same whichever engine writes the text.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use ieum_core::{AttemptId, Findings, Language, Samples};
use tokio::task::spawn_blocking;
use uuid::Uuid;

use crate::{
    Clip, Context, Engine, Input, Recognition, Request, Segment, SpeechError, Witness,
    check::{Check, time_of},
    recognise,
    time::ms,
    windows::voice,
};

/// A longer stretch may hold words, whatever it begins with.
const LONGEST_NOISE: usize = ms(5000);
/// Pieces are read with less context, so their text has to be longer by this much to be the better.
const WORTHWHILE_GAIN: usize = ms(700);
/// With less voice than this, a guess at an unfinished sentence is mostly wrong.
const WORTH_A_GUESS: usize = ms(1500);

#[derive(Clone)]
pub struct Listener {
    pub engine: Arc<dyn Engine>,
    /// None while its model cannot be had. Text is then written, and checked later.
    pub witness: Option<Arc<dyn Witness>>,
}

/// What a clip came to. Times count from its start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heard {
    /// In order.
    pub segments: Vec<Segment>,
    /// Given only if the request had no language and this one is sure enough to hold.
    pub detected: Option<Language>,
    /// None if the text has not been checked.
    pub findings: Option<Findings>,
    /// The names of the models that had words for it.
    pub models: BTreeSet<String>,
}

impl Listener {
    /// [`Clip::cut`], off the async threads.
    pub async fn cut(&self, audio: Vec<i16>, input: Input) -> Result<Option<Clip>, SpeechError> {
        let (context, witness) = (self.engine.context(), self.witness.clone());
        let cut = spawn_blocking(move || Clip::cut(&audio, input, context, witness.as_deref()));
        cut.await.map_err(|_| SpeechError::Failed("voice detection stopped".into()))?
    }

    /// `request` has all but the audio. Each reading is an attempt whose id follows from `attempt`,
    /// so after an outage the engine is asked about it and does not do it twice.
    pub async fn transcribe(
        &self,
        attempt: AttemptId,
        clip: &Clip,
        request: &Request,
    ) -> Result<Heard, SpeechError> {
        let (mut segments, mut detected, mut models) = (Vec::new(), None, BTreeSet::new());
        let readings = match self.engine.context() {
            Context::Turn => clip.readings(),
            Context::Conversation => Vec::from_iter(clip.speech.clone()),
        };
        for range in readings {
            let read = self.read_well(attempt, clip, range, request).await?;
            segments.extend(read.segments);
            detected = detected.or(read.detected);
            models.extend(read.models);
        }
        let request = Request { language: request.language.or(detected), ..request.clone() };
        let checked = self.check(attempt, clip, &request, segments).await?;
        Ok(Heard { detected, models: &models | &checked.models, ..checked })
    }

    /// One quick reading of audio that stops in the middle of speech. It is not checked.
    pub async fn guess(
        &self,
        attempt: AttemptId,
        audio: Vec<i16>,
        language: Option<Language>,
    ) -> Result<String, SpeechError> {
        let Some(clip) = self.cut(audio, Input::Ends).await? else { return Ok(String::new()) };
        let voice = voice(clip.turns.as_deref().unwrap_or_default());
        let speech = clip.speech.clone().filter(|it| voice.amount(it.clone()) >= WORTH_A_GUESS);
        let Some(speech) = speech else { return Ok(String::new()) };
        let request = Request { language, ..Request::default() };
        Ok(self.read(attempt, &clip, speech, request).await?.text())
    }

    /// Holds `segments`, which are the clip's text so far, against its voice.
    pub async fn check(
        &self,
        attempt: AttemptId,
        clip: &Clip,
        request: &Request,
        segments: Vec<Segment>,
    ) -> Result<Heard, SpeechError> {
        let Some(turns) = &clip.turns else { return Ok(Heard { segments, ..Heard::default() }) };
        let (voice, length) = (voice(turns), clip.length());
        let mut amount = voice.amount(0..length);
        let mut check = Check::new(voice.clone(), length, segments);

        let (mut noises, mut models) = (Vec::new(), BTreeSet::new());
        for stretch in check.to_read_again() {
            let request = Request { all_voice: true, ..request.clone() };
            let read = match self.read(attempt, clip, stretch.clone(), request).await {
                // The rest of the text stands, and this stretch keeps its audio.
                Err(error) if !error.is_outage() => {
                    tracing::warn!(%error, "cannot read a stretch of voice again");
                    continue;
                }
                read => read?,
            };
            if read.noise && stretch.len() <= LONGEST_NOISE {
                amount -= voice.amount(stretch.clone());
                noises.push(stretch.clone());
            }
            check.add(&stretch, read.segments);
            models.extend(read.models);
        }
        let (segments, wordless) = check.finish(&noises);
        Ok(Heard {
            segments,
            detected: None,
            findings: Some(Findings { voice: Samples(amount as i64), wordless }),
            models,
        })
    }

    /// Reads `range`, and in another way too if the voice shows that this has gone badly.
    async fn read_well(
        &self,
        attempt: AttemptId,
        clip: &Clip,
        range: Range<usize>,
        request: &Request,
    ) -> Result<Recognition, SpeechError> {
        let read = |range| self.read(attempt, clip, range, request.clone());
        let mut first = read(range.clone()).await?;
        if let Some(pieces) = clip.smaller_readings(&range, &first.segments) {
            let mut found = Vec::new();
            for piece in pieces {
                found.extend(read(piece).await?.segments);
            }
            if time_of(&found) > time_of(&first.segments) + WORTHWHILE_GAIN {
                first.segments = found;
            }
        } else if let Some(closer) = clip.closer_reading(&range, &first.segments) {
            let found = read(closer.clone()).await?.segments;
            if !found.is_empty() {
                let is_outside =
                    |range: Range<usize>| range.end <= closer.start || closer.end <= range.start;
                first.segments.retain(|segment| segment.sure && is_outside(segment.range()));
                first.segments.extend(found);
                first.segments.sort_by_key(|segment| segment.start);
            }
        }
        Ok(first)
    }

    async fn read(
        &self,
        attempt: AttemptId,
        clip: &Clip,
        range: Range<usize>,
        request: Request,
    ) -> Result<Recognition, SpeechError> {
        let name = format!("{:?}", (&range, &request));
        let attempt = AttemptId(Uuid::new_v5(&attempt.0, name.as_bytes()));
        let origin = Samples(range.start as i64);
        let turn_starts = clip.readings().into_iter().skip(1).map(|turn| turn.start);
        let inner = turn_starts.filter(|&start| range.start < start && start < range.end);
        let turn_starts = inner.map(|start| start - range.start).collect();
        let request = Request { audio: clip.audio[range].to_vec(), turn_starts, ..request };
        let length = Samples(request.audio.len() as i64);
        let mut read = recognise(&*self.engine, attempt, request).await?;
        // The times may come from another program.
        read.segments.retain(|segment| segment.start < length);
        for segment in &mut read.segments {
            (segment.start, segment.end) =
                (origin + segment.start, origin + segment.end.min(length));
        }
        Ok(read)
    }
}

impl Heard {
    /// Takes the text out, as the core's rules want it.
    pub fn take_spoken(&mut self) -> Vec<(Range<Samples>, String)> {
        self.segments.drain(..).map(|said| (said.start..said.end, said.text)).collect()
    }

    /// With times that count from `origin` before the clip.
    pub fn moved(mut self, origin: Samples) -> Self {
        for segment in &mut self.segments {
            (segment.start, segment.end) = (origin + segment.start, origin + segment.end);
        }
        for wordless in self.findings.iter_mut().flat_map(|findings| &mut findings.wordless) {
            wordless.range = origin + wordless.range.start..origin + wordless.range.end;
        }
        self
    }
}
