//! Who may do what in a workspace.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Meeting, UserId};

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
    /// The meeting's owner and the workspace's, who looks after what a leaver left behind.
    Manage,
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

impl Meeting {
    /// Checks that a person has a right to this meeting. `role` is theirs in its workspace, if they
    /// are in it.
    pub fn allows(&self, user: UserId, role: Option<Role>, right: Right) -> Result<(), Denial> {
        let own = self.facts.owner == user;
        if self.facts.deleted || role.is_none() || (self.facts.private && !own) {
            return Err(Denial::Hidden);
        }
        let allowed = match right {
            Right::View => true,
            Right::Manage => own || role == Some(Role::Owner),
            Right::Change => own,
        };
        if allowed { Ok(()) } else { Err(Denial::Forbidden) }
    }
}
