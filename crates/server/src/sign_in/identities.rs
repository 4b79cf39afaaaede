//! Which account a person from the identity provider gets.

use std::net::IpAddr;

use ieum_core::UserId;

use super::provider::Identity;
use crate::{
    App,
    accounts::{
        logins,
        users::{add_account, add_own_workspace, new_user},
    },
    error::{Rejection, Result},
    invitations::actions::{look_up, redeem},
};

/// An account is never found by its address: nobody has checked the addresses that people typed,
/// here or at the provider. Its owner connects it while `logged_in`. An address thus opens nothing,
/// and need not be verified.
pub async fn sign_in(
    app: &App,
    identity: Identity,
    logged_in: Option<UserId>,
    invitation: Option<&str>,
) -> Result<UserId> {
    let provider = app.options.provider.as_ref().ok_or(Rejection::NotFound)?;
    let tx = app.db.write().await?;
    let known = tx.identity(&provider.issuer, &identity.subject).await?;
    let user = match (known, logged_in) {
        (Some(known), Some(other)) if known != other => return Err(Rejection::IdentityTaken.into()),
        (Some(user), _) | (None, Some(user)) => user,
        (None, None) => {
            // First, or anybody could learn which addresses have accounts.
            if let Some(token) = invitation {
                look_up(&tx, token).await?;
            } else if !provider.sign_up {
                return Err(Rejection::NotInvited.into());
            }
            let user = new_user(&identity.email?, String::new()).or(Err(Rejection::NoEmail))?;
            add_account(&tx, &user).await?;
            if invitation.is_none() {
                add_own_workspace(&tx, &user).await?;
            }
            user.id
        }
    };
    if known.is_none() {
        tx.add_identity(&provider.issuer, &identity.subject, user).await?;
    }
    if let Some(token) = invitation {
        redeem(&tx, token, user).await?;
    }
    tx.commit().await?;
    Ok(user)
}

pub async fn is_connected(app: &App, user: UserId) -> Result<bool> {
    let Some(provider) = app.options.provider.as_ref() else { return Ok(false) };
    Ok(app.db.read().await?.has_identity(&provider.issuer, user).await?)
}

/// The password is the only way in afterwards, so the caller has to show that they know it.
pub async fn disconnect(
    app: &App,
    caller: UserId,
    password: String,
    from: Option<IpAddr>,
) -> Result<()> {
    let user = app.db.read().await?.user(caller).await?.ok_or(Rejection::Unauthenticated)?;
    if user.password_hash.is_empty() {
        return Err(Rejection::NoPassword.into());
    }
    logins::confirm_password(app, &user, password, from).await?;
    let tx = app.db.write().await?;
    tx.remove_identities(caller).await?;
    Ok(tx.commit().await?)
}
