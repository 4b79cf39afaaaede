//! The service's errors as RFC 9457 problems: the one table of codes and statuses.

use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::SpeechError;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Problem {
    Unauthenticated,
    UnknownAttempt,
    NotFound,
    MethodNotAllowed,
    BodyIncomplete,
    WindowTooLong,
    InvalidRequest,
    BadAudio,
    BadVocabulary,
    ModelNotOffered,
    ModelUnusable,
    Busy,
    Internal,
    NotReady,
}

impl Problem {
    fn describe(self) -> (u16, &'static str) {
        match self {
            Self::Unauthenticated => (401, "Send the shared secret as a Bearer token."),
            Self::UnknownAttempt => (404, "This attempt was not submitted, or is forgotten."),
            Self::NotFound => (404, "There is no such route."),
            Self::MethodNotAllowed => (405, "This route does not take this method."),
            Self::BodyIncomplete => (408, "The audio did not arrive in full; send it again."),
            Self::WindowTooLong => (413, "A window holds at most 28 s of audio."),
            Self::InvalidRequest => (422, "The id is a UUID, and the language a code like `ko`."),
            Self::BadAudio => (422, "The body is 16 kHz mono 16-bit little-endian PCM."),
            Self::BadVocabulary => (422, "A vocabulary is up to 100 lines of 1 to 50 characters."),
            Self::ModelNotOffered => (422, "That model is not among the `other-models` here."),
            Self::ModelUnusable => {
                (422, "That model cannot be fetched or loaded; the log says why.")
            }
            Self::Busy => (429, "Too many windows are waiting."),
            Self::Internal => (500, "The service could not do this now; its log says why."),
            Self::NotReady => (503, "The speech model is not loaded yet."),
        }
    }
}

impl From<SpeechError> for Problem {
    fn from(error: SpeechError) -> Self {
        match error {
            SpeechError::Busy => Self::Busy,
            SpeechError::BadVocabulary => Self::BadVocabulary,
            SpeechError::ModelNotOffered => Self::ModelNotOffered,
            SpeechError::ModelUnusable => Self::ModelUnusable,
            SpeechError::ModelNotReady => Self::NotReady,
            error => {
                tracing::error!(%error, "a request failed");
                Self::Internal
            }
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let (number, detail) = self.describe();
        let status = StatusCode::from_u16(number).expect("the table holds valid statuses");
        let title = status.canonical_reason();
        let body = json!({
            "type": "about:blank", "title": title, "status": number, "code": self, "detail": detail,
        });
        let content_type = [(header::CONTENT_TYPE, "application/problem+json")];
        let hint = match self {
            Self::Unauthenticated => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            Self::Busy | Self::NotReady => Some([(header::RETRY_AFTER, "5")]),
            _ => None,
        };
        (status, content_type, hint, Json(body)).into_response()
    }
}
