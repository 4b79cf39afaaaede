//! Errors as RFC 9457 problems: the one table of codes and statuses.

use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use ieum_core::{CaptureId, FeedFailure, MeetingId, Refusal};
use serde::Serialize;
use utoipa::ToSchema;

use crate::error::{Error, Rejection};

pub const CONTENT_TYPE: &str = "application/problem+json";
const STREAM_RETRY_SECONDS: i64 = 30;

#[derive(Serialize, ToSchema)]
pub struct Problem {
    r#type: &'static str,
    title: &'static str,
    status: u16,
    code: ErrorCode,
    /// For a developer to read. Programs go by `code`.
    detail: String,
    /// The part of the body, query or path that was refused, such as `title` or `actions[2].text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    field: Option<String>,
    /// With `meeting_in_progress`: that meeting.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    meeting_id: Option<MeetingId>,
    /// With `lease_held`: the capture that holds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    capture_id: Option<CaptureId>,
    /// With `lease_held`: the device that records.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    device: Option<String>,
}

/// Later versions may add codes.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ErrorCode {
    Unauthenticated,
    WrongUser,
    BadCredentials,
    Forbidden,
    ReadOnly,
    CrossSite,
    BadSetupToken,
    BadInvitation,
    WrongPassword,
    SignInFailed,
    SignInDenied,
    NoEmail,
    ProviderMismatch,
    NotInvited,
    IdentityTaken,
    NoPassword,
    TooManyAttempts,
    LastOwner,
    WorkspaceNotEmpty,
    WebhookNotAllowed,
    NoWebhook,
    PrivateMeeting,
    PasswordRequired,
    NotFound,
    NotReady,
    MethodNotAllowed,
    EmailTaken,
    MeetingInProgress,
    MeetingEnded,
    LeaseHeld,
    TakenOver,
    CaptureClosed,
    ResumedSince,
    ChunkConflict,
    LengthLimit,
    NotFailed,
    NotFinished,
    MinutesChanged,
    ChangedMeanwhile,
    ImportConflict,
    PartsMissing,
    EmptyFile,
    FileTooLarge,
    BadRange,
    DirectUploadUnavailable,
    ObjectMissing,
    ObjectMismatch,
    AudioDeleted,
    BodyTooLarge,
    ChunkTooLarge,
    InvalidRequest,
    BadAudio,
    ChecksumMismatch,
    TooManyPieces,
    Internal,
    Unavailable,
    TooManyStreams,
    FeedCutOff,
    FeedGone,
    FeedNotAllowed,
    FeedNotCalendar,
    FeedRedirected,
    FeedTooLarge,
    FeedTooSlow,
    FeedUnreachable,
    TooManyFetches,
    TooManyQuestions,
    UnknownSpeaker,
    SpeakerTaken,
    TooLittleVoice,
    VoicesOff,
    VoiceModelMissing,
    NoFfmpeg,
}

pub fn code_of(error: &Error) -> String {
    serde_json::json!(classify(error).1).as_str().unwrap_or_default().into()
}

fn classify(error: &Error) -> (u16, ErrorCode) {
    match error {
        Error::Rejected(rejection) => classify_rejection(rejection),
        Error::Failed(fault) if fault.is_outage() => (503, ErrorCode::Unavailable),
        Error::Failed(_) => (500, ErrorCode::Internal),
    }
}

fn classify_rejection(rejection: &Rejection) -> (u16, ErrorCode) {
    use ErrorCode as Code;
    match rejection {
        Rejection::Unauthenticated => (401, Code::Unauthenticated),
        Rejection::WrongUser => (401, Code::WrongUser),
        Rejection::BadCredentials => (401, Code::BadCredentials),
        Rejection::Forbidden => (403, Code::Forbidden),
        Rejection::ReadOnly => (403, Code::ReadOnly),
        Rejection::CrossSite => (403, Code::CrossSite),
        Rejection::BadSetupToken => (403, Code::BadSetupToken),
        Rejection::BadInvitation => (403, Code::BadInvitation),
        Rejection::WrongPassword | Rejection::WrongLinkPassword => (403, Code::WrongPassword),
        Rejection::PasswordRequired => (403, Code::PasswordRequired),
        Rejection::NotFound | Rejection::UnknownEmail => (404, Code::NotFound),
        Rejection::NotReady => (404, Code::NotReady),
        Rejection::MethodNotAllowed => (405, Code::MethodNotAllowed),
        Rejection::EmailTaken => (409, Code::EmailTaken),
        Rejection::MeetingInProgress(_) | Rejection::NewOwnerIsBusy => {
            (409, Code::MeetingInProgress)
        }
        Rejection::DirectUploadUnavailable => (409, Code::DirectUploadUnavailable),
        Rejection::ObjectMissing => (409, Code::ObjectMissing),
        Rejection::ObjectMismatch => (409, Code::ObjectMismatch),
        Rejection::MinutesChanged => (409, Code::MinutesChanged),
        Rejection::ChangedMeanwhile(_) => (409, Code::ChangedMeanwhile),
        Rejection::SignInFailed => (403, Code::SignInFailed),
        Rejection::SignInDenied => (403, Code::SignInDenied),
        Rejection::NoEmail => (403, Code::NoEmail),
        Rejection::ProviderMismatch(_) => (403, Code::ProviderMismatch),
        Rejection::NotInvited => (403, Code::NotInvited),
        Rejection::IdentityTaken => (409, Code::IdentityTaken),
        Rejection::NoPassword => (409, Code::NoPassword),
        Rejection::LastOwner => (409, Code::LastOwner),
        Rejection::WorkspaceNotEmpty => (409, Code::WorkspaceNotEmpty),
        Rejection::VoicesOff => (409, Code::VoicesOff),
        Rejection::VoiceModelMissing => (503, Code::VoiceModelMissing),
        Rejection::NoFfmpeg => (503, Code::NoFfmpeg),
        Rejection::Busy => (503, Code::Unavailable),
        Rejection::Feed(failure) => match failure {
            FeedFailure::NotAllowed => (422, Code::FeedNotAllowed),
            FeedFailure::Redirected => (422, Code::FeedRedirected),
            FeedFailure::Gone => (422, Code::FeedGone),
            FeedFailure::Unreachable => (422, Code::FeedUnreachable),
            FeedFailure::TooSlow => (422, Code::FeedTooSlow),
            FeedFailure::TooLarge => (422, Code::FeedTooLarge),
            FeedFailure::NotCalendar => (422, Code::FeedNotCalendar),
            FeedFailure::CutOff => (422, Code::FeedCutOff),
        },
        Rejection::TooManyFetches(_) => (429, Code::TooManyFetches),
        Rejection::BadRange => (416, Code::BadRange),
        Rejection::NoWebhook => (409, Code::NoWebhook),
        Rejection::PrivateMeeting => (409, Code::PrivateMeeting),
        Rejection::WebhookNotAllowed => (422, Code::WebhookNotAllowed),
        Rejection::TooManyAttempts(_) => (429, Code::TooManyAttempts),
        Rejection::TooManyQuestions(_) => (429, Code::TooManyQuestions),
        Rejection::TooManyStreams => (429, Code::TooManyStreams),
        Rejection::BodyTooLarge => (413, Code::BodyTooLarge),
        Rejection::Invalid(_) | Rejection::InvalidField { .. } => (422, Code::InvalidRequest),
        Rejection::Rule(refusal) => match refusal {
            Refusal::UnknownCapture | Refusal::UnknownRow => (404, Code::NotFound),
            Refusal::UnknownSpeaker => (404, Code::UnknownSpeaker),
            Refusal::SpeakerTaken => (409, Code::SpeakerTaken),
            Refusal::TooLittleVoice => (422, Code::TooLittleVoice),
            Refusal::MeetingEnded => (409, Code::MeetingEnded),
            Refusal::LeaseHeld { .. } => (409, Code::LeaseHeld),
            Refusal::TakenOver => (409, Code::TakenOver),
            Refusal::CaptureClosed => (409, Code::CaptureClosed),
            Refusal::ResumedSince => (409, Code::ResumedSince),
            Refusal::ChunkConflict => (409, Code::ChunkConflict),
            Refusal::LengthLimit => (409, Code::LengthLimit),
            Refusal::NotFailed => (409, Code::NotFailed),
            Refusal::NotFinished | Refusal::StillArriving => (409, Code::NotFinished),
            Refusal::ImportConflict => (409, Code::ImportConflict),
            Refusal::PartsMissing => (409, Code::PartsMissing),
            Refusal::AudioDeleted => (410, Code::AudioDeleted),
            Refusal::FileTooLarge => (413, Code::FileTooLarge),
            Refusal::EmptyFile => (422, Code::EmptyFile),
            Refusal::BadPart | Refusal::TooManySpeakers => (422, Code::InvalidRequest),
            Refusal::ChunkTooLarge => (413, Code::ChunkTooLarge),
            Refusal::BadAudio => (422, Code::BadAudio),
            Refusal::ChecksumMismatch => (422, Code::ChecksumMismatch),
            Refusal::TooManyPieces => (422, Code::TooManyPieces),
        },
        // A 4xx would tell a recorder to set aside a chunk that only met a bad connection.
        Rejection::BodyIncomplete => (503, Code::Unavailable),
    }
}

fn field_of(error: &Error) -> Option<&str> {
    let Error::Rejected(rejection) = error else { return None };
    Some(match rejection {
        Rejection::InvalidField { field, .. } => field,
        Rejection::WebhookNotAllowed | Rejection::Feed(_) => "url",
        Rejection::EmailTaken => "email",
        Rejection::WrongLinkPassword => "password",
        Rejection::Rule(Refusal::EmptyFile | Refusal::FileTooLarge) => "bytes",
        Rejection::Rule(Refusal::ChecksumMismatch) => "sha256",
        _ => return None,
    })
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let (number, code) = classify(&self);
        let status = StatusCode::from_u16(number).expect("the table holds valid statuses");
        let mut problem = Problem {
            r#type: "about:blank",
            title: status.canonical_reason().unwrap_or_default(),
            status: number,
            code,
            detail: self.to_string(),
            field: field_of(&self).map(str::to_owned),
            meeting_id: None,
            capture_id: None,
            device: None,
        };
        let mut wait = None;
        match self {
            Self::Rejected(Rejection::MeetingInProgress(meeting)) => {
                problem.meeting_id = Some(meeting)
            }
            Self::Rejected(Rejection::Rule(Refusal::LeaseHeld { capture, device })) => {
                (problem.capture_id, problem.device) = (Some(capture), Some(device));
            }
            Self::Rejected(
                Rejection::TooManyAttempts(left)
                | Rejection::TooManyFetches(left)
                | Rejection::TooManyQuestions(left),
            ) => wait = Some([(header::RETRY_AFTER, left.0 / 1000 + 1)]),
            Self::Rejected(Rejection::TooManyStreams) => {
                wait = Some([(header::RETRY_AFTER, STREAM_RETRY_SECONDS)])
            }
            Self::Rejected(_) => {}
            Self::Failed(error) => {
                tracing::error!(%error, "a request failed");
                problem.detail = "The server could not do this now; its log says why.".into();
            }
        }
        (status, wait, [(header::CONTENT_TYPE, CONTENT_TYPE)], Json(problem)).into_response()
    }
}

impl IntoResponse for Rejection {
    fn into_response(self) -> Response {
        Error::from(self).into_response()
    }
}
