//! What every speech engine offers, in this process or on another machine.

use std::{collections::BTreeSet, ops::Range, time::Duration};

use async_trait::async_trait;
use ieum_core::{AttemptId, Language, Samples};
use serde::{Deserialize, Serialize};
use tokio::time::sleep;

use crate::{MAX_STEP, SpeechError, check_vocabulary, voice::Voice};

/// After a lost answer, each of these is waited before asking again. Then it is an outage.
const PAUSES: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(1)];
/// An engine that forgets an attempt this often will not finish it now.
const MAX_SUBMISSIONS: usize = 3;

/// Submitting and asking are separate, so that a caller who lost an answer can ask again without
/// the work being done twice.
#[async_trait]
pub trait Engine: Send + Sync {
    /// Starts the attempt, once however often this is repeated.
    async fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError>;

    /// Waits a little for the result before it answers [`Status::Running`].
    async fn status(&self, attempt: AttemptId) -> Result<Status, SpeechError>;

    fn context(&self) -> Context {
        Context::Turn
    }
}

/// How much an engine is given at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    /// One person's speech, cut at the first good pause.
    Turn,
    /// As much as a step holds, with its [`Request::turn_starts`]. The engine keeps the languages
    /// apart itself, and reads better and faster for having more.
    Conversation,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    /// One window's speech, at most [`MAX_STEP`] long.
    pub audio: Vec<i16>,
    /// The meeting's language, if it has been chosen or detected. It is only the likeliest one.
    pub language: Option<Language>,
    /// A workspace's names and terms, spelt as they should come out. See [`check_vocabulary`].
    pub vocabulary: Vec<String>,
    /// Another model than the engine's default, named as [`Model`](crate::Model) displays it.
    pub model: Option<String>,
    /// The witness has heard voice all through it, so the engine passes over nothing as silence.
    pub all_voice: bool,
    /// Where in the audio each turn after the first starts, in order. For [`Context::Conversation`].
    pub turn_starts: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Running,
    Done(Recognition),
    Failed(String),
    /// A model that it needs cannot be fetched or loaded.
    NoModel,
    /// Never submitted, or settled so long ago that the result is gone.
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recognition {
    /// In order, not overlapping, and inside the request's audio.
    pub segments: Vec<Segment>,
    /// Given only if the request had no language and this one is sure enough to hold.
    pub detected: Option<Language>,
    /// The sound is mostly a laugh, a cough or the like.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub noise: bool,
    /// The names of the models that wrote the segments.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub models: BTreeSet<String>,
}

/// About one sentence. Neither its time nor its text is empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Segment {
    pub start: Samples,
    pub end: Samples,
    pub text: String,
    /// The engine would stand by it even if no voice were heard under it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sure: bool,
}

impl Segment {
    pub(crate) fn range(&self) -> Range<usize> {
        self.start.0 as usize..self.end.0 as usize
    }
}

impl Recognition {
    pub(crate) fn written_by(self, model: String) -> Self {
        Self { models: BTreeSet::from_iter((!self.segments.is_empty()).then_some(model)), ..self }
    }

    pub(crate) fn text(&self) -> String {
        Vec::from_iter(self.segments.iter().map(|segment| segment.text.as_str())).join(" ")
    }
}

impl Request {
    pub(crate) fn check(&self) -> Result<(), SpeechError> {
        if self.audio.len() > MAX_STEP.0 as usize {
            return Err(SpeechError::WindowTooLong);
        }
        check_vocabulary(&self.vocabulary)
    }

    /// Where in the audio somebody speaks.
    pub(crate) fn voice(&self) -> Voice {
        if self.all_voice {
            return std::iter::once(0..self.audio.len()).collect();
        }
        Voice::detect(&self.audio)
    }
}

/// Asks about the attempt until it is settled, and submits it only when the engine says that it
/// does not know it. So after a lost answer or an outage, the same attempt is not run twice.
pub async fn recognise(
    engine: &dyn Engine,
    attempt: AttemptId,
    request: Request,
) -> Result<Recognition, SpeechError> {
    let (mut pauses, mut submissions) = (PAUSES.iter(), 0);
    loop {
        let error = match engine.status(attempt).await {
            Ok(Status::Done(recognition)) => return Ok(recognition),
            Ok(Status::Failed(reason)) => return Err(SpeechError::Failed(reason)),
            Ok(Status::NoModel) => return Err(SpeechError::ModelUnusable),
            Ok(Status::Running) => {
                pauses = PAUSES.iter();
                tokio::task::yield_now().await;
                continue;
            }
            Ok(Status::Unknown) if submissions == MAX_SUBMISSIONS => SpeechError::UnknownAttempt,
            Ok(Status::Unknown) => {
                submissions += 1;
                let Err(error) = engine.submit(attempt, request.clone()).await else { continue };
                error
            }
            Err(error) => error,
        };
        match (&error, pauses.next()) {
            (SpeechError::NoAnswer(_), Some(&pause)) => sleep(pause).await,
            _ => return Err(error),
        }
    }
}
