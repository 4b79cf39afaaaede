//! Issuing, listing and revoking secrets of any kind.

use ieum_core::{Checksum, CredentialId, Millis};
use ieum_store::{Credential, Grant, Read, Write};
use uuid::Uuid;

use crate::{
    App,
    error::Result,
    validation::{MAX_NAME_CHARS, check_count, check_text},
};

/// Of one person's tokens, one workspace's invitations or one meeting's links.
const MAX_OF_A_GRANT: usize = 200;

pub struct Issued {
    pub credential: Credential,
    /// It is not stored, and cannot be shown again.
    pub secret: String,
}

pub async fn create(
    app: &App,
    grant: Grant,
    name: String,
    lifetime: Option<Millis>,
) -> Result<Issued> {
    let tx = app.db.write().await?;
    let issued = issue(&tx, grant, name, lifetime).await?;
    tx.commit().await?;
    Ok(issued)
}

pub async fn list(app: &App, grant: Grant) -> Result<Vec<Credential>> {
    Ok(app.db.read().await?.credentials(grant).await?)
}

pub async fn revoke(app: &App, grant: Grant, id: CredentialId) -> Result<()> {
    let tx = app.db.write().await?;
    tx.remove_credential(grant, id).await?;
    Ok(tx.commit().await?)
}

pub async fn issue(
    tx: &Write,
    grant: Grant,
    name: String,
    lifetime: Option<Millis>,
) -> Result<Issued> {
    check_text("name", &name, MAX_NAME_CHARS)?;
    let others = tx.credentials(grant).await?;
    match (grant, others.get(MAX_OF_A_GRANT - 1)) {
        // Nobody must be locked out by logins that they never ended.
        (Grant::Login(_) | Grant::Setup, Some(oldest)) => {
            tx.remove_credential(grant, oldest.id).await?;
        }
        _ => check_count("of these", others.len() + 1, MAX_OF_A_GRANT)?,
    }
    let (secret, created_at) = (hex::encode(rand::random::<[u8; 32]>()), tx.clock().await?);
    let expires_at = lifetime.map(|lifetime| created_at + lifetime);
    let credential =
        Credential { id: CredentialId(Uuid::new_v4()), grant, name, created_at, expires_at };
    tx.add_credential(Checksum::of(secret.as_bytes()), &credential).await?;
    Ok(Issued { credential, secret })
}

pub async fn find(tx: &Read, secret: &str) -> Result<Option<Credential>> {
    Ok(tx.credential(Checksum::of(secret.as_bytes())).await?)
}
