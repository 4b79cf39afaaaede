//! The secrets that stand for a person. Only their hashes are stored.

use ieum_core::{Checksum, Timestamp, UserId};
use sea_orm::{entity::*, prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    Read, Result, Write,
    encoding::{from_word, to_word},
    tables::credentials::{Column, Entity, Model},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Credential {
    pub sha256: Checksum,
    pub kind: CredentialKind,
    /// None for a setup link, which comes before any account.
    pub user: Option<UserId>,
    pub expires_at: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CredentialKind {
    Login,
    ApiToken,
    Setup,
}

impl Read {
    pub async fn credential(&self, sha256: Checksum) -> Result<Option<Credential>> {
        let Some(row) = Entity::find_by_id(sha256.to_string()).one(&self.tx).await? else {
            return Ok(None);
        };
        let (user, expires_at) = (row.user_id.map(UserId), row.expires_at.map(Timestamp));
        Ok(Some(Credential { sha256, kind: from_word(row.kind)?, user, expires_at }))
    }
}

impl Write {
    pub async fn add_credential(&self, credential: &Credential) -> Result<()> {
        let row = Model {
            sha256: credential.sha256.to_string(),
            kind: to_word(credential.kind),
            user_id: credential.user.map(|user| user.0),
            expires_at: credential.expires_at.map(|at| at.0),
        };
        self.insert(row.into_active_model()).await
    }

    pub async fn extend_credential(&self, sha256: Checksum, expires_at: Timestamp) -> Result<()> {
        let update = Entity::update_many().col_expr(Column::ExpiresAt, expires_at.0.into());
        update.filter(Column::Sha256.eq(sha256.to_string())).exec(&self.tx).await?;
        Ok(())
    }

    pub async fn remove_credential(&self, sha256: Checksum) -> Result<()> {
        Entity::delete_by_id(sha256.to_string()).exec(&self.tx).await?;
        Ok(())
    }

    /// Returns whether there were any: of two requests that race, only one finds them.
    pub async fn remove_setup_links(&self) -> Result<bool> {
        let delete = Entity::delete_many().filter(Column::Kind.eq(to_word(CredentialKind::Setup)));
        Ok(delete.exec(&self.tx).await?.rows_affected > 0)
    }

    pub async fn remove_expired_credentials(&self, clock: Timestamp) -> Result<()> {
        Entity::delete_many().filter(Column::ExpiresAt.lte(clock.0)).exec(&self.tx).await?;
        Ok(())
    }
}
