//! Who may do what in a workspace.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{CaptureId, Meeting, Preferences, UserId};

/// What a person is in a workspace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Member,
    /// Also manages the workspace's members and settings.
    Owner,
}

/// What a person wants to do with a meeting. Each variant says who may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    /// Any member of the meeting's workspace.
    View,
    /// Its text: the meeting's owner, and see [`Right::under`].
    Edit,
    /// The meeting's owner and the workspace's.
    Manage,
    /// Send audio and notes: its owner, and for some days the member who handed it over, whose outbox may
    /// still hold some. That goes even for a meeting that is now hidden from them, so show them none of it.
    Deliver,
    /// The meeting's owner alone.
    Change,
}

/// Why a person may not do something with a meeting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denial {
    /// To this person, the meeting does not exist.
    Hidden,
    /// They can see the meeting, but lack this right.
    Forbidden,
}

impl Right {
    /// What it takes in a workspace with these preferences.
    pub fn under(self, preferences: &Preferences) -> Self {
        if self == Self::Edit && preferences.members_edit { Self::View } else { self }
    }
}

impl Meeting {
    /// Checks that a person has a right to this meeting. `role` is theirs in its workspace, if they
    /// are in it.
    pub fn allows(&self, user: UserId, role: Option<Role>, right: Right) -> Result<(), Denial> {
        let own = self.facts.owner == user || (right == Right::Deliver && self.recorder() == user);
        if self.facts.deleted || role.is_none() || (self.facts.private && !own) {
            return Err(Denial::Hidden);
        }
        let allowed = match right {
            Right::View => true,
            Right::Manage => own || role == Some(Role::Owner),
            Right::Edit | Right::Deliver | Right::Change => own,
        };
        if allowed { Ok(()) } else { Err(Denial::Forbidden) }
    }

    /// Checks that somebody who may deliver keeps to what they recorded earlier. The open capture
    /// is always the owner's.
    pub fn allows_capture(&self, user: UserId, id: CaptureId) -> Result<(), Denial> {
        let is_open = self.open_capture().is_some_and(|open| open.id == id);
        if is_open && user != self.facts.owner { Err(Denial::Forbidden) } else { Ok(()) }
    }
}
