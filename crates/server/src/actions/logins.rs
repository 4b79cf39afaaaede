//! Proving who one is: passwords, logins and API tokens.

use std::net::{IpAddr, Ipv6Addr};

use ieum_core::{Checksum, CredentialId, Millis, UserId};
use ieum_store::{Grant, User};

use super::{MAX_NAME_CHARS, credentials::find, passwords};
use crate::{
    App,
    error::{Error, Result},
};

/// A login runs out after this long without use.
pub const LOGIN_LIFETIME: Millis = Millis::seconds(30 * 24 * 3600);
/// Renewing on every request would cost a write each.
const RENEW_EVERY: Millis = Millis::seconds(3600);
const ATTEMPT_PERIOD: Millis = Millis::seconds(15 * 60);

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
    /// The login's expiry has moved, so the cookie's should too.
    pub renewed: bool,
}

impl App {
    /// Sets a person's password, ends all their logins and disconnects the identity provider.
    /// Returns how many of their API tokens still work.
    pub async fn reset_password(&self, email: &str, new: NewPassword) -> Result<usize> {
        let user = self.user_by_email(email).await?.ok_or(Error::UnknownEmail)?;
        self.set_password(user.id, new, None).await?;
        Ok(self.credentials(Grant::ApiToken(user.id)).await?.len())
    }

    /// Ends every login but the caller's own.
    pub(crate) async fn change_password(
        &self,
        (caller, login): (UserId, CredentialId),
        from: Option<IpAddr>,
        current: String,
        new: NewPassword,
    ) -> Result<()> {
        let user = self.db.read().await?.user(caller).await?.ok_or(Error::Unauthenticated)?;
        self.confirm_password(&user, current, from).await?;
        self.set_password(caller, new, Some(login)).await
    }

    /// For a person who is logged in already.
    pub(super) async fn confirm_password(
        &self,
        user: &User,
        password: String,
        from: Option<IpAddr>,
    ) -> Result<()> {
        match self.check_password(&user.email, password, from).await {
            // A 401 would tell the page that its login has run out.
            Err(Error::BadCredentials) => Err(Error::WrongPassword),
            checked => checked.map(drop),
        }
    }

    /// An attempt is counted before it is tried, so that many at once get no further than many in a row.
    pub(crate) async fn check_password(
        &self,
        email: &str,
        password: String,
        from: Option<IpAddr>,
    ) -> Result<UserId> {
        let limits = attempt_limits(email, from);
        let tx = self.db.write().await?;
        for (key, most) in limits {
            let (count, until) = tx.count_attempt(key, ATTEMPT_PERIOD).await?;
            if count > most {
                return Err(Error::TooManyAttempts(until - tx.clock().await?));
            }
        }
        tx.commit().await?;

        let (id, hash) =
            self.user_by_email(email).await?.map(|user| (user.id, user.password_hash)).unzip();
        let right = passwords::verify(password, hash).await?;
        let id = id.filter(|_| right).ok_or(Error::BadCredentials)?;

        let tx = self.db.write().await?;
        for (key, _) in limits {
            tx.refund_attempt(key).await?;
        }
        tx.commit().await?;
        Ok(id)
    }

    /// Returns the cookie's secret.
    pub(crate) async fn log_in(&self, user: UserId, browser: &str) -> Result<String> {
        let name = browser.chars().take(MAX_NAME_CHARS).collect();
        Ok(self.grant(Grant::Login(user), name, Some(LOGIN_LIFETIME)).await?.secret)
    }

    pub(crate) async fn log_out(&self, secret: &str) -> Result<()> {
        let found = find(&self.db.read().await?, secret).await?;
        let Some(login) = found.filter(|it| matches!(it.grant, Grant::Login(_))) else {
            return Ok(());
        };
        self.revoke(login.grant, login.id).await
    }

    pub(crate) async fn authenticate(&self, secret: &Secret<'_>) -> Result<Authenticated> {
        let (Secret::Cookie(text) | Secret::Bearer(text)) = secret;
        let tx = self.db.read().await?;
        let credential = find(&tx, text).await?.ok_or(Error::Unauthenticated)?;
        let ((Secret::Cookie(_), Grant::Login(user)) | (Secret::Bearer(_), Grant::ApiToken(user))) =
            (secret, credential.grant)
        else {
            return Err(Error::Unauthenticated);
        };
        let full_term = tx.clock().await? + LOGIN_LIFETIME;
        drop(tx);

        let renewed = credential.expires_at.is_some_and(|at| full_term - at >= RENEW_EVERY);
        if renewed {
            let tx = self.db.write().await?;
            tx.extend_credential(Checksum::of(text.as_bytes()), full_term).await?;
            tx.commit().await?;
        }
        Ok(Authenticated { user, credential: credential.id, renewed })
    }

    async fn set_password(
        &self,
        user: UserId,
        new: NewPassword,
        spare: Option<CredentialId>,
    ) -> Result<()> {
        let hash = passwords::hash(new.password).await?;
        let tx = self.db.write().await?;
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
}

/// The tight limit is for one account from one address, so that a stranger cannot easily lock its
/// owner out. Whoever has an IPv6 address has its whole /64.
fn attempt_limits(email: &str, from: Option<IpAddr>) -> [(Checksum, i32); 3] {
    let email = email.trim().to_lowercase();
    let from = from.map(|address| match address {
        IpAddr::V6(address) => Ipv6Addr::from(address.to_bits() >> 64 << 64).into(),
        address => address,
    });
    [(format!("{from:?} {email}"), 10), (format!("{from:?}"), 100), (format!(" {email}"), 100)]
        .map(|(key, most)| (Checksum::of(key.as_bytes()), most))
}
