//! Which account a person from the identity provider gets.

use std::net::IpAddr;

use ieum_core::UserId;

use super::{
    accounts::{add_account, add_own_workspace, new_user},
    invitations::redeem,
};
use crate::{
    App,
    error::{Error, Result},
    oidc::{Identity, Provider},
};

impl App {
    pub fn provider(&self) -> Option<&Provider> {
        self.options.provider.as_ref()
    }

    /// An account is never found by its address: nobody has checked the addresses that people typed,
    /// so one could have been made to lie in wait. Its owner connects it while `logged_in`.
    pub(crate) async fn sign_in(
        &self,
        identity: Identity,
        logged_in: Option<UserId>,
        invitation: Option<&str>,
    ) -> Result<UserId> {
        let provider = self.provider().ok_or(Error::NotFound)?;
        let tx = self.db.write().await?;
        let known = tx.identity(&provider.issuer, &identity.subject).await?;
        let user = match (known, logged_in) {
            (Some(known), Some(other)) if known != other => return Err(Error::IdentityTaken),
            (Some(user), _) | (None, Some(user)) => user,
            (None, None) => {
                let user = new_user(&identity.email.ok_or(Error::SignInFailed)?, String::new())?;
                add_account(&tx, &user).await?;
                match invitation {
                    Some(_) => {}
                    None if provider.sign_up => add_own_workspace(&tx, &user).await?,
                    None => return Err(Error::NotInvited),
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

    pub(crate) async fn is_connected(&self, user: UserId) -> Result<bool> {
        let Some(provider) = self.provider() else { return Ok(false) };
        Ok(self.db.read().await?.has_identity(&provider.issuer, user).await?)
    }

    /// The password is the only way in afterwards, so the caller has to show that they know it.
    pub(crate) async fn disconnect(
        &self,
        caller: UserId,
        password: String,
        from: Option<IpAddr>,
    ) -> Result<()> {
        let user = self.db.read().await?.user(caller).await?.ok_or(Error::Unauthenticated)?;
        if user.password_hash.is_empty() {
            return Err(Error::NoPassword);
        }
        self.confirm_password(&user, password, from).await?;
        let tx = self.db.write().await?;
        tx.remove_identities(caller).await?;
        Ok(tx.commit().await?)
    }
}
