//! People, their workspaces, and the secrets that let them in.

mod accounts;
mod credentials;
mod login_attempts;
mod share_terms;
mod workspaces;

pub use accounts::User;
pub(super) use accounts::user;
pub use credentials::{Credential, Grant};
pub use share_terms::ShareTerms;
pub(super) use workspaces::memberships;
pub use workspaces::{Member, Workspace};
