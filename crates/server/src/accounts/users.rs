//! Making accounts.

use ieum_core::{
    Role, UserId, WorkspaceId,
    text::{is_korean, one_line},
};
use ieum_store::{Grant, User, Workspace, Write};
use uuid::Uuid;

use super::{
    credentials::{self, find, issue},
    passwords,
};
use crate::{
    App,
    error::{Rejection, Result},
    speakers::names,
    validation::{MAX_NAME_CHARS, check_text, read_time_zone},
};

const MAX_EMAIL_BYTES: usize = 254;

/// What a new person and their first workspace are called. A blank name counts as none.
#[derive(Default)]
pub struct Names {
    pub person: String,
    /// Without one, it is named after the person.
    pub workspace: String,
}

/// Adds a person with a workspace of their own.
pub async fn add_user(app: &App, email: &str, password: String) -> Result<UserId> {
    add_named_user(app, email, password, &Names::default()).await
}

/// The same, with names for both.
pub async fn add_named_user(
    app: &App,
    email: &str,
    password: String,
    names: &Names,
) -> Result<UserId> {
    let user = with_password(email, password, &names.person).await?;
    let tx = app.db.write().await?;
    add_account(&tx, &user).await?;
    add_workspace(&tx, &user, &names.workspace).await?;
    tx.commit().await?;
    Ok(user.id)
}

/// While there is no account: a secret that lets its holder make the first one.
pub async fn setup_token(app: &App) -> Result<Option<String>> {
    let tx = app.db.write().await?;
    if tx.has_users().await? {
        return Ok(None);
    }
    let token = issue(&tx, Grant::Setup, String::new(), None).await?.secret;
    tx.commit().await?;
    Ok(Some(token))
}

pub async fn create_first(
    app: &App,
    token: &str,
    email: &str,
    password: String,
    names: &Names,
) -> Result<UserId> {
    let link = find(&app.db.read().await?, token).await?;
    link.filter(|link| link.grant == Grant::Setup).ok_or(Rejection::BadSetupToken)?;
    let user = with_password(email, password, &names.person).await?;

    let tx = app.db.write().await?;
    if !tx.remove_credentials(Grant::Setup, None).await? || tx.has_users().await? {
        return Err(Rejection::BadSetupToken.into());
    }
    add_account(&tx, &user).await?;
    add_workspace(&tx, &user, &names.workspace).await?;
    tx.commit().await?;
    Ok(user.id)
}

pub async fn setup_needed(app: &App) -> Result<bool> {
    Ok(!app.db.read().await?.has_users().await?)
}

pub async fn get(app: &App, id: UserId) -> Result<(User, Vec<(Workspace, Role)>)> {
    let tx = app.db.read().await?;
    let user = tx.user(id).await?.ok_or(Rejection::Unauthenticated)?;
    let mut workspaces = Vec::new();
    for (id, role) in tx.workspaces_of(id).await? {
        workspaces.extend(tx.workspace(id).await?.map(|workspace| (workspace, role)));
    }
    Ok((user, workspaces))
}

/// A blank `name` takes theirs away. Speakers who are linked to them already keep the name they have,
/// and their meetings keep their time zones.
pub async fn edit(
    app: &App,
    id: UserId,
    name: Option<&str>,
    time_zone: Option<&str>,
) -> Result<()> {
    let tx = app.db.write().await?;
    if let Some(name) = name {
        tx.set_user_name(id, names::tidy(name)?).await?;
    }
    if let Some(time_zone) = time_zone {
        read_time_zone(time_zone)?;
        tx.set_time_zone(id, time_zone).await?;
    }
    Ok(tx.commit().await?)
}

pub async fn by_email(app: &App, email: &str) -> Result<Option<User>> {
    let Some(email) = normalise(email) else { return Ok(None) };
    Ok(app.db.read().await?.user_by_email(&email).await?)
}

pub async fn with_password(email: &str, password: String, name: &str) -> Result<User> {
    let name = names::tidy(name)?;
    Ok(User { name, ..new_user(email, passwords::hash("password", password).await?)? })
}

pub fn new_user(email: &str, password_hash: String) -> Result<User> {
    let invalid = || Rejection::field("email", "Give an email address, such as name@example.com.");
    let email = normalise(email).ok_or_else(invalid)?;
    Ok(User { id: UserId(Uuid::new_v4()), email, name: None, time_zone: None, password_hash })
}

pub async fn add_account(tx: &Write, user: &User) -> Result<()> {
    if tx.add_user(user).await? { Ok(()) } else { Err(Rejection::EmailTaken.into()) }
}

pub async fn add_own_workspace(tx: &Write, user: &User) -> Result<()> {
    add_workspace(tx, user, "").await
}

async fn add_workspace(tx: &Write, user: &User, name: &str) -> Result<()> {
    check_text("workspace_name", name, MAX_NAME_CHARS)?;
    let name = match (one_line(name), user.person().name) {
        (name, _) if !name.is_empty() => name,
        (_, person) if is_korean(&person) => format!("{person}의 워크스페이스"),
        (_, person) => format!("{person}’s workspace"),
    };
    let workspace = Workspace::new(WorkspaceId(Uuid::new_v4()), name);
    tx.add_workspace(&workspace).await?;
    Ok(tx.set_member(workspace.id, user.id, Role::Owner).await?)
}

/// Returns the token.
pub async fn create_api_token(app: &App, email: &str) -> Result<String> {
    let user = by_email(app, email).await?.ok_or(Rejection::UnknownEmail)?;
    Ok(credentials::create(app, Grant::ApiToken(user.id), String::new(), None).await?.secret)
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
