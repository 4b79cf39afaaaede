//! When a meeting was held, which is what readers see as its date.

use std::ops::Range;

use crate::{Event, Meeting, Timestamp};

/// From 1980 to the end of 2099. A time in seconds, or a year with a digit missing, lies outside.
const BELIEVABLE: Range<Timestamp> = Timestamp(315_532_800_000)..Timestamp(4_102_444_800_000);

/// When a meeting was held, as a person or its file has said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Held {
    pub at: Timestamp,
    /// `YYYY-MM-DD`, if only the day is known. `at` is then its noon, in the meeting's time zone.
    pub day: Option<String>,
}

impl Held {
    /// Whether a meeting can have been held then.
    pub fn is_believable(&self) -> bool {
        BELIEVABLE.contains(&self.at)
    }
}

impl Meeting {
    /// When it was held or, until somebody says, made.
    pub fn held_at(&self) -> Timestamp {
        self.facts.held.as_ref().map_or(self.facts.created_at, |held| held.at)
    }

    /// The day on which it was held, if its time of day is not known.
    pub fn held_on(&self) -> Option<&str> {
        self.facts.held.as_ref()?.day.as_deref()
    }

    /// Whether deadlines can be counted from its date. An imported file may be of any earlier day.
    pub fn is_dated(&self) -> bool {
        self.facts.held.is_some() || self.facts.import.is_none()
    }

    /// Gives it the date that a person chose.
    pub fn set_held(&mut self, held: Held) {
        if self.facts.held.as_ref() != Some(&held) {
            self.facts.held = Some(held);
            self.report(Event::Redated);
        }
    }

    /// Gives it the date of its file, unless a person has chosen one.
    pub(crate) fn suggest_held(&mut self, held: Held) {
        if self.facts.held.is_none() && held.is_believable() {
            self.set_held(held);
        }
    }
}
