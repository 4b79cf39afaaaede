//! Making accounts.

use ieum_core::{Role, UserId, WorkspaceId};
use ieum_store::{Grant, User, Workspace, Write};
use uuid::Uuid;

use super::{credentials, passwords};
use crate::{
    App,
    error::{Error, Result},
};

const MAX_EMAIL_BYTES: usize = 254;

impl App {
    /// Adds a person with a workspace of their own.
    pub async fn add_user(&self, email: &str, password: String) -> Result<UserId> {
        let user = with_password(email, password).await?;
        let tx = self.db.write().await?;
        add_account(&tx, &user).await?;
        add_own_workspace(&tx, &user).await?;
        tx.commit().await?;
        Ok(user.id)
    }

    /// While there is no account: a secret that lets its holder make the first one.
    pub async fn setup_token(&self) -> Result<Option<String>> {
        let tx = self.db.write().await?;
        if tx.has_users().await? {
            return Ok(None);
        }
        let token = credentials::issue(&tx, Grant::Setup, String::new(), None).await?.secret;
        tx.commit().await?;
        Ok(Some(token))
    }

    pub(crate) async fn set_up(
        &self,
        token: &str,
        email: &str,
        password: String,
    ) -> Result<UserId> {
        let link = credentials::find(&self.db.read().await?, token).await?;
        link.filter(|link| link.grant == Grant::Setup).ok_or(Error::BadSetupToken)?;
        let user = with_password(email, password).await?;

        let tx = self.db.write().await?;
        if !tx.remove_credentials(Grant::Setup, None).await? || tx.has_users().await? {
            return Err(Error::BadSetupToken);
        }
        add_account(&tx, &user).await?;
        add_own_workspace(&tx, &user).await?;
        tx.commit().await?;
        Ok(user.id)
    }

    pub(crate) async fn setup_needed(&self) -> Result<bool> {
        Ok(!self.db.read().await?.has_users().await?)
    }

    pub(crate) async fn account(&self, id: UserId) -> Result<(User, Vec<(Workspace, Role)>)> {
        let tx = self.db.read().await?;
        let user = tx.user(id).await?.ok_or(Error::Unauthenticated)?;
        let mut workspaces = Vec::new();
        for (id, role) in tx.workspaces_of(id).await? {
            workspaces.extend(tx.workspace(id).await?.map(|workspace| (workspace, role)));
        }
        Ok((user, workspaces))
    }

    pub(super) async fn user_by_email(&self, email: &str) -> Result<Option<User>> {
        let Some(email) = normalise(email) else { return Ok(None) };
        Ok(self.db.read().await?.user_by_email(&email).await?)
    }
}

pub(super) async fn with_password(email: &str, password: String) -> Result<User> {
    new_user(email, passwords::hash(password).await?)
}

pub(super) fn new_user(email: &str, password_hash: String) -> Result<User> {
    let invalid = || Error::Invalid("Give an email address, such as name@example.com.".into());
    let email = normalise(email).ok_or_else(invalid)?;
    Ok(User { id: UserId(Uuid::new_v4()), email, password_hash })
}

pub(super) async fn add_account(tx: &Write, user: &User) -> Result<()> {
    if tx.add_user(user).await? { Ok(()) } else { Err(Error::EmailTaken) }
}

pub(super) async fn add_own_workspace(tx: &Write, user: &User) -> Result<()> {
    let workspace = Workspace::new(WorkspaceId(Uuid::new_v4()), user.email.clone());
    tx.add_workspace(&workspace).await?;
    Ok(tx.set_member(workspace.id, user.id, Role::Owner).await?)
}

/// Phones capitalise an address and add a space after it. No mail is sent to it, so its form is
/// checked only loosely.
fn normalise(email: &str) -> Option<String> {
    let email = email.trim().to_lowercase();
    let (name, host) = email.split_once('@')?;
    let plain = !email.contains(|c: char| c.is_whitespace() || c.is_control());
    (plain && !name.is_empty() && !host.is_empty() && email.len() <= MAX_EMAIL_BYTES)
        .then_some(email)
}
