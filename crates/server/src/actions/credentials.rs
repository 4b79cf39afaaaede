//! Logins and API tokens.

use ieum_core::{Checksum, Millis, UserId};
use ieum_store::{Credential, CredentialKind, Read, Write};

use super::passwords;
use crate::{
    App,
    error::{Error, Result},
};

/// A login runs out after this long without use.
pub const LOGIN_LIFETIME: Millis = Millis::seconds(30 * 24 * 3600);
/// Renewing on every request would cost a write each.
const RENEW_EVERY: Millis = Millis::seconds(3600);

pub struct Authenticated {
    pub user: UserId,
    /// The login's expiry has moved, so the cookie's should too.
    pub renewed: bool,
}

impl App {
    /// Returns the token, which is not stored and cannot be shown again.
    pub async fn create_api_token(&self, email: &str) -> Result<String> {
        let user = self.user_by_email(email).await?.ok_or(Error::UnknownEmail)?;
        self.grant(CredentialKind::ApiToken, user.id).await
    }

    pub(crate) async fn check_password(&self, email: &str, password: String) -> Result<UserId> {
        let (id, hash) =
            self.user_by_email(email).await?.map(|user| (user.id, user.password_hash)).unzip();
        let right = passwords::verify(password, hash).await?;
        id.filter(|_| right).ok_or(Error::BadCredentials)
    }

    pub(crate) async fn grant(&self, kind: CredentialKind, user: UserId) -> Result<String> {
        let tx = self.db.write().await?;
        let secret = issue(&tx, kind, Some(user)).await?;
        tx.commit().await?;
        Ok(secret)
    }

    pub(crate) async fn revoke(&self, secret: &str) -> Result<()> {
        let tx = self.db.write().await?;
        tx.remove_credential(Checksum::of(secret.as_bytes())).await?;
        Ok(tx.commit().await?)
    }

    pub(crate) async fn authenticate(
        &self,
        kind: CredentialKind,
        secret: &str,
    ) -> Result<Authenticated> {
        let tx = self.db.read().await?;
        let credential = find(&tx, kind, secret).await?.ok_or(Error::Unauthenticated)?;
        let user = credential.user.ok_or(Error::Unauthenticated)?;
        let full_term = tx.clock().await? + LOGIN_LIFETIME;
        drop(tx);

        let renewed = credential.expires_at.is_some_and(|at| full_term - at >= RENEW_EVERY);
        if renewed {
            let tx = self.db.write().await?;
            tx.extend_credential(credential.sha256, full_term).await?;
            tx.commit().await?;
        }
        Ok(Authenticated { user, renewed })
    }
}

pub(super) async fn issue(
    tx: &Write,
    kind: CredentialKind,
    user: Option<UserId>,
) -> Result<String> {
    let secret = hex::encode(rand::random::<[u8; 32]>());
    let expires_at = (kind == CredentialKind::Login).then_some(tx.clock().await? + LOGIN_LIFETIME);
    let sha256 = Checksum::of(secret.as_bytes());
    tx.add_credential(&Credential { sha256, kind, user, expires_at }).await?;
    Ok(secret)
}

pub(super) async fn find(
    tx: &Read,
    kind: CredentialKind,
    secret: &str,
) -> Result<Option<Credential>> {
    let clock = tx.clock().await?;
    let found = tx.credential(Checksum::of(secret.as_bytes())).await?;
    Ok(found.filter(|found| found.kind == kind && found.expires_at.is_none_or(|at| clock < at)))
}
