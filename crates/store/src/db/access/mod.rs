//! People, their workspaces, and the secrets that let them in.

mod accounts;
mod credentials;
mod login_attempts;
mod workspaces;

pub use accounts::User;
pub(super) use accounts::user;
pub use credentials::{Credential, Grant};
pub(super) use workspaces::memberships;
pub use workspaces::{Member, Workspace};
