//! What is read from a feed: the address at which a calendar service gives out a calendar.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{EventId, Timestamp};

/// The part of a feed that is kept. It is stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Calendar {
    /// May be empty.
    pub name: String,
    pub events: Vec<CalendarEvent>,
    /// How many entries were left out because they make no sense.
    pub unreadable: usize,
}

/// A single event, or one occurrence of a series.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CalendarEvent {
    pub id: EventId,
    /// May be empty.
    pub title: String,
    pub start: Timestamp,
    pub end: Timestamp,
    pub timing: Timing,
    pub private: bool,
    /// Each is a name or, where the feed has none, an email address.
    pub invitees: Vec<String>,
}

/// What an event's start and end mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    /// The same moments for everybody.
    Fixed,
    /// Times on the reader's own clock, written as if that showed UTC.
    Floating,
    /// Midnights, written in the same way.
    AllDay,
}

/// Why a feed was not read. No message names the address, which is a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum FeedFailure {
    #[error("This is not the address of a calendar service that `calendar-origins` allows.")]
    NotAllowed,
    #[error("The address redirects too often, or to one that `calendar-origins` does not allow.")]
    Redirected,
    #[error("The calendar service does not know this address, or no longer shares it.")]
    Gone,
    #[error("The calendar service cannot be reached, or answered with an error.")]
    Unreachable,
    #[error("The calendar service took too long.")]
    TooSlow,
    #[error("The calendar is too large.")]
    TooLarge,
    #[error("The address gives something other than an iCalendar file.")]
    NotCalendar,
    #[error("The calendar did not arrive whole.")]
    CutOff,
}
