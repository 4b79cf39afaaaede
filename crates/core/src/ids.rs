//! Identifiers, one type each, so that a capture's id cannot be passed for a meeting's.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, ToSchema)]
        pub struct $name(pub Uuid);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = uuid::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }
    )*};
}

ids! {
    /// A person with an account.
    UserId,
    /// A group of people who see each other's meetings.
    WorkspaceId,
    /// A meeting. The client makes it up.
    MeetingId,
    /// One stretch in which one recorder holds the microphone. The client makes it up.
    CaptureId,
    /// A note or bookmark. The client makes it up.
    NoteId,
    /// A login, API token, invitation or share link. It is not the secret.
    CredentialId,
    /// One of a person's calendars.
    FeedId,
    /// An event, or one occurrence of a series. It is the same in each attendee's calendar.
    EventId,
    /// A piece of background work.
    JobId,
    /// One try at a job.
    AttemptId,
    /// A process that runs jobs.
    WorkerId,
}
