//! Proving who one is: passwords, logins and API tokens.

use std::net::IpAddr;

use ieum_core::{Checksum, CredentialId, Millis, UserId};
use ieum_store::{Grant, User};

use super::{
    attempts::{Attempt, Target},
    credentials::{self, find},
    passwords,
    scope::Scope,
    users,
};
use crate::{
    App,
    error::{Error, Rejection, Result},
    validation::MAX_NAME_CHARS,
};

/// A login runs out after this long without use.
pub const LOGIN_LIFETIME: Millis = Millis::seconds(30 * 24 * 3600);
/// Renewing on every request would cost a write each.
const RENEW_EVERY: Millis = Millis::seconds(3600);

pub enum Secret<'a> {
    Cookie(&'a str),
    Bearer(&'a str),
}

pub struct NewPassword {
    pub password: String,
    /// Whoever knew the old password could have made an API token with it.
    pub revoke_tokens: bool,
}

pub struct Authenticated {
    pub user: UserId,
    pub credential: CredentialId,
    pub scope: Scope,
    /// The login's expiry has moved, so the cookie's should too.
    pub renewed: bool,
}

/// Sets a person's password, ends all their logins and disconnects the identity provider.
/// Returns how many of their API tokens still work.
pub async fn reset_password(app: &App, email: &str, new: NewPassword) -> Result<usize> {
    let user = users::by_email(app, email).await?.ok_or(Rejection::UnknownEmail)?;
    set_password(app, user.id, new, None).await?;
    Ok(credentials::list(app, Grant::ApiToken(user.id)).await?.len())
}

/// Ends every login but the caller's own.
pub async fn change_password(
    app: &App,
    (caller, login): (UserId, CredentialId),
    from: Option<IpAddr>,
    current: String,
    new: NewPassword,
) -> Result<()> {
    let user = app.db.read().await?.user(caller).await?.ok_or(Rejection::Unauthenticated)?;
    confirm_password(app, &user, current, from).await?;
    set_password(app, caller, new, Some(login)).await
}

/// For a person who is logged in already.
pub async fn confirm_password(
    app: &App,
    user: &User,
    password: String,
    from: Option<IpAddr>,
) -> Result<()> {
    match check_password(app, &user.email, password, from).await {
        // A 401 would tell the page that its login has run out.
        Err(Error::Rejected(Rejection::BadCredentials)) => Err(Rejection::WrongPassword.into()),
        checked => checked.map(drop),
    }
}

pub async fn check_password(
    app: &App,
    email: &str,
    password: String,
    from: Option<IpAddr>,
) -> Result<UserId> {
    let attempt = Attempt::begin(app, Target::Account(email), from).await?;
    let (id, hash) =
        users::by_email(app, email).await?.map(|user| (user.id, user.password_hash)).unzip();
    let right = passwords::verify(password, hash).await?;
    let id = id.filter(|_| right).ok_or(Rejection::BadCredentials)?;
    attempt.succeeded(app).await?;
    Ok(id)
}

/// Returns the cookie's secret.
pub async fn log_in(app: &App, user: UserId, browser: &str) -> Result<String> {
    let name = browser.chars().take(MAX_NAME_CHARS).collect();
    Ok(credentials::create(app, Grant::Login(user), name, Some(LOGIN_LIFETIME)).await?.secret)
}

pub async fn log_out(app: &App, secret: &str) -> Result<()> {
    let found = find(&app.db.read().await?, secret).await?;
    let Some(login) = found.filter(|it| matches!(it.grant, Grant::Login(_))) else {
        return Ok(());
    };
    credentials::revoke(app, login.grant, login.id).await
}

pub async fn authenticate(app: &App, secret: &Secret<'_>) -> Result<Authenticated> {
    let (Secret::Cookie(text) | Secret::Bearer(text)) = secret;
    let tx = app.db.read().await?;
    let credential = find(&tx, text).await?.ok_or(Rejection::Unauthenticated)?;
    let ((Secret::Cookie(_), Grant::Login(user))
    | (Secret::Bearer(_), Grant::ApiToken(user) | Grant::ReadToken(user))) =
        (secret, credential.grant)
    else {
        return Err(Rejection::Unauthenticated.into());
    };
    let full_term = tx.clock().await? + LOGIN_LIFETIME;
    drop(tx);

    let renewed = credential.expires_at.is_some_and(|at| full_term - at >= RENEW_EVERY);
    if renewed {
        let tx = app.db.write().await?;
        tx.extend_credential(Checksum::of(text.as_bytes()), full_term).await?;
        tx.commit().await?;
    }
    let scope = Scope::of(credential.grant).unwrap_or(Scope::Full);
    Ok(Authenticated { user, credential: credential.id, scope, renewed })
}

async fn set_password(
    app: &App,
    user: UserId,
    new: NewPassword,
    spare: Option<CredentialId>,
) -> Result<()> {
    let hash = passwords::hash("new_password", new.password).await?;
    let tx = app.db.write().await?;
    tx.set_password_hash(user, &hash).await?;
    tx.remove_credentials(Grant::Login(user), spare).await?;
    if new.revoke_tokens {
        tx.remove_credentials(Grant::ApiToken(user), None).await?;
    }
    if spare.is_none() {
        // Whoever had one of those logins could have connected an identity of their own.
        tx.remove_identities(user).await?;
    }
    Ok(tx.commit().await?)
}
