//! The engine of an `ieum speech-server` on another machine.

use std::time::Duration;

use async_trait::async_trait;
use ieum_core::{AttemptId, Samples};
use ieum_http::url_below;
use ieum_media::pcm;
use reqwest::{Client, StatusCode, Url, header};
use serde::Deserialize;
use uuid::Uuid;

use super::{problem::Problem, report::Report};
use crate::{
    Engine, MAX_STEP, Recognition, Request, SpeechError, Status,
    engines::http::{self, Answer},
};

/// For one request. None of them waits for the model for more than a few seconds.
const TIME_LIMIT: Duration = Duration::from_secs(30);

/// The engine that sends each window to a speech service.
pub struct RemoteEngine {
    client: Client,
    base: Url,
}

impl RemoteEngine {
    /// Checks the form of its arguments alone: the service need not be running yet.
    pub fn new(url: &str, secret: &str) -> Result<Self, SpeechError> {
        Ok(Self { base: http::base_url(url)?, client: http::client(Some(secret), TIME_LIMIT)? })
    }

    fn url(&self, attempt: AttemptId) -> Url {
        url_below(&self.base, &format!("attempts/{attempt}"))
    }

    async fn put(&self, attempt: AttemptId, request: &Request) -> Result<Answer, SpeechError> {
        let mut url = self.url(attempt);
        if let Some(language) = request.language {
            url.query_pairs_mut().append_pair("language", language.code());
        }
        if !request.vocabulary.is_empty() {
            url.query_pairs_mut().append_pair("vocabulary", &request.vocabulary.join("\n"));
        }
        if let Some(model) = &request.model {
            url.query_pairs_mut().append_pair("model", model);
        }
        if request.all_voice {
            url.query_pairs_mut().append_pair("all_voice", "true");
        }
        let put = self.client.put(url).header(header::CONTENT_TYPE, "application/octet-stream");
        http::send(put.body(pcm::bytes(&request.audio))).await
    }
}

#[async_trait]
impl Engine for RemoteEngine {
    async fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError> {
        request.check()?;
        let answer = self.put(attempt, &request).await?;
        let error = match answer.status {
            StatusCode::ACCEPTED => return Ok(()),
            _ => error(&answer),
        };
        if matches!(error, SpeechError::Unavailable(_)) && answer.may_be_about_the_window() {
            let probe = Request { audio: http::probe_audio(), ..request };
            if self.put(AttemptId(Uuid::new_v4()), &probe).await?.status == StatusCode::ACCEPTED {
                return Err(answer.window_error());
            }
        }
        Err(error)
    }

    async fn status(&self, attempt: AttemptId) -> Result<Status, SpeechError> {
        let answer = http::send(self.client.get(self.url(attempt))).await?;
        match answer.json().filter(|_| answer.status == StatusCode::OK) {
            Some(Report::Running) => Ok(Status::Running),
            Some(Report::Done(recognition)) if is_orderly(&recognition) => {
                Ok(Status::Done(recognition))
            }
            Some(Report::Done(_)) => Ok(Status::Failed("the segments are not in order".into())),
            Some(Report::Failed { reason }) => Ok(Status::Failed(reason)),
            None => match error(&answer) {
                SpeechError::UnknownAttempt => Ok(Status::Unknown),
                error => Err(error),
            },
        }
    }
}

/// Only the service's own word makes an attempt unknown. A proxy's 404 says nothing about it.
fn error(answer: &Answer) -> SpeechError {
    #[derive(Deserialize)]
    struct Body {
        code: Problem,
    }

    match answer.json().map(|Body { code }| code) {
        Some(Problem::UnknownAttempt) => SpeechError::UnknownAttempt,
        Some(Problem::Busy) => SpeechError::Busy,
        Some(Problem::NotReady) => SpeechError::ModelNotReady,
        Some(Problem::ModelNotOffered) => SpeechError::ModelNotOffered,
        Some(Problem::ModelUnusable) => SpeechError::ModelUnusable,
        _ => answer.error(None),
    }
}

/// Callers do arithmetic on these times, and they come from another program.
fn is_orderly(Recognition { segments, .. }: &Recognition) -> bool {
    let times = segments.iter().flat_map(|segment| [segment.start, segment.end]);
    [Samples::ZERO].into_iter().chain(times).chain([MAX_STEP]).is_sorted()
        && segments.iter().all(|segment| segment.start < segment.end && !segment.text.is_empty())
}
