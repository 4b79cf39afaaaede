//! Why a request is refused. `http/problem.rs` gives each reason its code and status.

use ieum_core::{Conflict, FeedFailure, MeetingId, Millis, Refusal, TagLimit};

/// The caller can do something about it, so its message is shown to them.
#[derive(Debug, thiserror::Error)]
pub enum Rejection {
    /// A rule of the core said no.
    #[error(transparent)]
    Rule(#[from] Refusal),
    /// The request as a whole, or a limit that no one field is to blame for.
    #[error("{0}")]
    Invalid(String),
    #[error("{detail}")]
    InvalidField { field: String, detail: String },
    #[error("The request's body is too large.")]
    BodyTooLarge,
    #[error("The request's body did not arrive whole.")]
    BodyIncomplete,
    #[error("The server is busy with other requests of this kind; try again later.")]
    Busy,
    #[error("There is nothing at this address.")]
    NotFound,
    #[error("This address does not take that method.")]
    MethodNotAllowed,

    #[error("Log in, or send an API token.")]
    Unauthenticated,
    #[error("Somebody else is logged in.")]
    WrongUser,
    #[error("The email address or the password is wrong.")]
    BadCredentials,
    #[error("This link is not valid, or the first account exists already.")]
    BadSetupToken,
    #[error("Only its owner may do this.")]
    Forbidden,
    #[error("This token may only read.")]
    ReadOnly,
    #[error("Requests from other sites are refused.")]
    CrossSite,
    #[error("An account with this email address exists already.")]
    EmailTaken,
    #[error("No account has this email address.")]
    UnknownEmail,
    #[error("The current password is wrong.")]
    WrongPassword,
    /// With the time until the next try.
    #[error("There have been too many wrong passwords; try again later.")]
    TooManyAttempts(Millis),
    /// With the time until the next one.
    #[error("You have asked too many questions in a minute; try again shortly.")]
    TooManyQuestions(Millis),
    #[error("Too many event streams are open; poll instead, and try again later.")]
    TooManyStreams,
    #[error("This invitation has run out, or was used or revoked.")]
    BadInvitation,
    #[error("The sign-in took too long, or was begun in another browser.")]
    SignInFailed,
    #[error("The sign-in was cancelled, or the identity provider does not admit this person.")]
    SignInDenied,
    #[error("The identity provider gave no email address.")]
    NoEmail,
    /// With the cause, for the log.
    #[error("The identity provider's settings and Ieum's do not agree: {0}")]
    ProviderMismatch(String),
    #[error("This person has no account, and no invitation.")]
    NotInvited,
    #[error("This identity is connected to another account.")]
    IdentityTaken,
    #[error("This account has no password, so the identity provider is the only way into it.")]
    NoPassword,
    #[error("A workspace needs an owner; make somebody else one first.")]
    LastOwner,
    #[error("The workspace still has meetings, which may be other people's private ones.")]
    WorkspaceNotEmpty,
    #[error("The operator does not allow webhooks to this address.")]
    WebhookNotAllowed,
    #[error("The workspace's webhook is not set, or not to a chat.")]
    NoWebhook,
    #[error("A private meeting is never posted.")]
    PrivateMeeting,
    #[error("This link needs its password.")]
    PasswordRequired,
    #[error("That is not this link's password.")]
    WrongLinkPassword,

    #[error("Resume or end the meeting that is in progress first.")]
    MeetingInProgress(MeetingId),
    #[error("That person has a meeting in progress already; end this one before handing it over.")]
    NewOwnerIsBusy,
    #[error("The minutes are not written yet.")]
    NotReady,
    #[error("The minutes have changed since that revision.")]
    MinutesChanged,
    #[error(transparent)]
    ChangedMeanwhile(#[from] Conflict),
    #[error("The server or the workspace does not remember voices.")]
    VoicesOff,
    #[error("The voiceprint model is missing; `ieum doctor` says why.")]
    VoiceModelMissing,
    #[error("This audio is compressed, and the server lacks ffmpeg to read it.")]
    NoFfmpeg,
    #[error(transparent)]
    Feed(FeedFailure),
    /// With the time until the next try.
    #[error("Calendars have been fetched too often; try again later.")]
    TooManyFetches(Millis),
    #[error("The audio has no such range.")]
    BadRange,
    #[error("Send this chunk through the server.")]
    DirectUploadUnavailable,
    #[error("The store has no object for this chunk; reserve and upload it again.")]
    ObjectMissing,
    #[error("The stored object is not the reserved chunk; reserve and upload it again.")]
    ObjectMismatch,
}

impl Rejection {
    /// `field` is spelt as in the request's body, query or path.
    pub fn field(field: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::InvalidField { field: field.into(), detail: detail.into() }
    }

    pub fn unknown_page() -> Self {
        Self::field("after", "`after` is not the `next` of a page.")
    }
}

impl From<TagLimit> for Rejection {
    fn from(limit: TagLimit) -> Self {
        Self::field("tags", limit.to_string())
    }
}
