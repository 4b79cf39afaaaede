//! What the engines that call a service over HTTP share: the client, and how to read a refusal.

use std::time::Duration;

use ieum_http::{AddressError, BearerToken, ClientBuilder, read_body, root_cause};
use reqwest::{
    Client, RequestBuilder, StatusCode, Url,
    header::{HeaderMap, RETRY_AFTER},
};
use serde::de::DeserializeOwned;

use crate::SpeechError;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A window's text is a few kilobytes, or some tens with a time for each word.
const MAX_ANSWER_BYTES: usize = 1 << 20;

pub struct Answer {
    pub status: StatusCode,
    pub headers: HeaderMap,
    body: Vec<u8>,
}

pub fn base_url(text: &str) -> Result<Url, SpeechError> {
    ieum_http::base_url(text).map_err(|error| {
        SpeechError::BadSetting(match error {
            AddressError::NotHttp => "address is not an http:// or https:// URL",
            AddressError::HasLogin => "address holds a login; give the secret by itself",
        })
    })
}

pub fn client(secret: Option<&str>, time_limit: Duration) -> Result<Client, SpeechError> {
    let builder = ClientBuilder::new(time_limit).connect_within(CONNECT_TIMEOUT);
    builder.token(secret.map(token).transpose()?).build().map_err(no_answer)
}

/// Refuses a secret or key that would not arrive in a header as it is.
pub fn check_secret(secret: &str) -> Result<(), SpeechError> {
    token(secret).map(drop)
}

fn token(secret: &str) -> Result<BearerToken, SpeechError> {
    BearerToken::new(secret).ok_or(SpeechError::BadSetting(
        "secret has to be 1 to 4096 ASCII characters, without spaces or line breaks",
    ))
}

/// Audio that any service which works can take: a second of silence.
pub fn probe_audio() -> Vec<i16> {
    vec![0; ieum_core::SAMPLE_RATE as usize]
}

pub async fn send(request: RequestBuilder) -> Result<Answer, SpeechError> {
    let mut response = request.send().await.map_err(no_answer)?;
    let body = read_body(&mut response, MAX_ANSWER_BYTES).await.map_err(no_answer)?;
    let body = body
        .ok_or_else(|| SpeechError::Failed("the service's answer is larger than 1 MiB".into()))?;
    Ok(Answer { status: response.status(), headers: response.headers().clone(), body })
}

impl Answer {
    /// Gives no reason for a mismatch, since the parser's would quote the transcript.
    pub fn json<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_slice(&self.body).ok()
    }

    /// A server's error may mean that the service is down, or that this one window breaks it. Only
    /// a second request, with [`probe_audio`], tells which.
    pub fn may_be_about_the_window(&self) -> bool {
        self.status.is_server_error() && !self.headers.contains_key(RETRY_AFTER)
    }

    /// Whether it finds fault with this very request.
    pub fn is_refusal(&self) -> bool {
        matches!(self.status.as_u16(), 400 | 413 | 415 | 422)
    }

    /// The error for a window that the service fails on while it takes the probe.
    pub fn window_error(&self) -> SpeechError {
        SpeechError::Failed(format!("the service answered {} to this window alone", self.status))
    }

    /// The error for an answer other than the one hoped for. Only a refusal of this very window
    /// is a failure: anything else would meet every window alike, until someone puts it right.
    ///
    /// Of the body only `code` is quoted. Services repeat keys and input in their messages.
    pub fn error(&self, code: Option<&str>) -> SpeechError {
        let is_name = |code: &&str| {
            code.len() <= 40 && code.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
        };
        let code = code.filter(is_name).map(|code| format!(" ({code})")).unwrap_or_default();
        let answered = format!("it answered {}{code}", self.status);
        match self.status.as_u16() {
            _ if self.is_refusal() => {
                SpeechError::Failed(format!("the service refused the window: {answered}"))
            }
            401 | 403 => SpeechError::Unavailable(format!("{answered}; check `speech-secret`")),
            408 | 429 | 500.. => SpeechError::Unavailable(answered),
            _ => SpeechError::Unavailable(format!(
                "{answered}, which was not expected; check the `speech-` settings"
            )),
        }
    }
}

fn no_answer(error: reqwest::Error) -> SpeechError {
    SpeechError::NoAnswer(root_cause(error))
}
