//! Workspaces: who may do what with a meeting, and what a workspace chooses for its meetings.

mod preferences;
mod rights;

pub use preferences::Preferences;
pub use rights::{Denial, Right, Role};
