//! Who may do what in a workspace.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Meeting, UserId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Member,
    /// Also manages the workspace's members and settings.
    Owner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    /// Any member of the meeting's workspace.
    View,
    /// The meeting's owner and the workspace's, who looks after what a leaver left behind.
    Manage,
    /// The meeting's owner alone.
    Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denial {
    /// To this person, the meeting does not exist.
    Hidden,
    Forbidden,
}

impl Meeting {
    /// `role` is the person's in the meeting's workspace, if they are in it.
    pub fn allows(&self, user: UserId, role: Option<Role>, right: Right) -> Result<(), Denial> {
        let own = self.owner == user;
        if self.deleted || role.is_none() || (self.private && !own) {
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
