//! What every speech engine offers, in this process or on another machine.

use async_trait::async_trait;
use ieum_core::{AttemptId, Language, Samples};

use crate::SpeechError;

/// Submitting and asking are separate, so that a caller who lost an answer can ask again without
/// the work being done twice.
#[async_trait]
pub trait Engine: Send + Sync {
    /// Starts the attempt, once however often this is repeated.
    async fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError>;

    /// Waits a little for the result before it answers [`Status::Running`].
    async fn status(&self, attempt: AttemptId) -> Result<Status, SpeechError>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// One window's speech, at most [`MAX_STEP`](crate::MAX_STEP) long.
    pub audio: Vec<i16>,
    /// The meeting's language, if it has been chosen or detected.
    pub language: Option<Language>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Running,
    Done(Recognition),
    Failed(String),
    /// Never submitted, or settled so long ago that the result is gone.
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recognition {
    /// In order, not overlapping, and inside the request's audio.
    pub segments: Vec<Segment>,
    /// Given only if the request had no language and this one is sure enough to hold.
    pub detected: Option<Language>,
}

/// About one sentence. Neither its time nor its text is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    pub start: Samples,
    pub end: Samples,
    pub text: String,
}

/// Submits the attempt, then asks until it is settled.
pub async fn recognise(
    engine: &dyn Engine,
    attempt: AttemptId,
    request: Request,
) -> Result<Recognition, SpeechError> {
    engine.submit(attempt, request).await?;
    settled(engine, attempt).await
}

pub(crate) async fn settled(
    engine: &dyn Engine,
    attempt: AttemptId,
) -> Result<Recognition, SpeechError> {
    loop {
        match engine.status(attempt).await? {
            Status::Running => tokio::task::yield_now().await,
            Status::Done(recognition) => return Ok(recognition),
            Status::Failed(reason) => return Err(SpeechError::Failed(reason)),
            Status::Unknown => return Err(SpeechError::UnknownAttempt),
        }
    }
}
