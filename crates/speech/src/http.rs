//! What the clients of other machines share.

use std::{error::Error, iter, time::Duration};

use reqwest::{
    Client, RequestBuilder, StatusCode, Url,
    header::{AUTHORIZATION, HeaderMap, HeaderValue, RETRY_AFTER},
    redirect,
};
use serde::de::DeserializeOwned;

use crate::SpeechError;

pub const USER_AGENT: &str = concat!("ieum/", env!("CARGO_PKG_VERSION"));
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A window's text is a few kilobytes, or some tens with a time for each word.
const MAX_ANSWER_BYTES: usize = 1 << 20;

pub struct Answer {
    pub status: StatusCode,
    pub headers: HeaderMap,
    body: Vec<u8>,
}

/// Errors do not quote the text, which may be a secret in the wrong place.
pub fn base_url(text: &str) -> Result<Url, SpeechError> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.ok_or(SpeechError::BadSetting("address is not an http:// or https:// URL"))?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(SpeechError::BadSetting("address holds a login; give the secret by itself"));
    }
    Ok(url)
}

pub fn below(base: &Url, path: &str) -> Url {
    let mut url = base.clone();
    url.set_path(&format!("{}/{path}", base.path().trim_end_matches('/')));
    url
}

/// It follows no redirect: audio goes to the address that was given, and to no other.
pub fn client(secret: Option<&str>, time_limit: Duration) -> Result<Client, SpeechError> {
    let mut headers = HeaderMap::new();
    if let Some(secret) = secret {
        check_secret(secret)?;
        let mut value = HeaderValue::try_from(format!("Bearer {secret}")).expect("it is ASCII");
        value.set_sensitive(true);
        headers.insert(AUTHORIZATION, value);
    }
    install_cryptography();
    let builder = Client::builder()
        .user_agent(USER_AGENT)
        .default_headers(headers)
        .redirect(redirect::Policy::none())
        .connect_timeout(CONNECT_TIMEOUT)
        .timeout(time_limit);
    builder.build().map_err(no_answer)
}

/// Refuses a secret or key that would not arrive in a header as it is.
pub fn check_secret(secret: &str) -> Result<(), SpeechError> {
    if !(1..=4096).contains(&secret.len()) || !secret.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err(SpeechError::BadSetting(
            "secret has to be 1 to 4096 ASCII characters, without spaces or line breaks",
        ));
    }
    Ok(())
}

pub fn install_cryptography() {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
    let _already_installed = rustls::crypto::ring::default_provider().install_default();
}

/// Audio that any service which works can take: a second of silence.
pub fn probe_audio() -> Vec<i16> {
    vec![0; ieum_core::SAMPLE_RATE as usize]
}

pub async fn send(request: RequestBuilder) -> Result<Answer, SpeechError> {
    let mut response = request.send().await.map_err(no_answer)?;
    let mut body = Vec::new();
    while let Some(part) = response.chunk().await.map_err(no_answer)? {
        if body.len() + part.len() > MAX_ANSWER_BYTES {
            return Err(SpeechError::Failed("the service's answer is larger than 1 MiB".into()));
        }
        body.extend(part);
    }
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
            400 | 413 | 415 | 422 => {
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

/// The innermost cause, which says the most and names no URL.
pub fn cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = iter::successors(Some(&error as &dyn Error), |&error| error.source());
    causes.last().unwrap_or(&error).to_string()
}

fn no_answer(error: reqwest::Error) -> SpeechError {
    SpeechError::NoAnswer(cause(error))
}
