//! The secrets that grant something. Only their hashes are stored.

use std::collections::HashSet;

use ieum_core::{Checksum, CredentialId, MeetingId, Timestamp, UserId, WorkspaceId};
use sea_orm::{
    Condition, QueryOrder, QuerySelect, QueryTrait, entity::*, prelude::*, sea_query::ExprTrait,
};

use crate::db::{
    DbError, Read, Result, Write,
    tables::{
        credentials::{Column, Entity, Model},
        meetings,
    },
};

const SHARE: &str = "share";
const API_TOKEN: &str = "api_token";
const READ_TOKEN: &str = "read_token";
const TOKENS: [&str; 2] = [API_TOKEN, READ_TOKEN];

/// A login, API token, invitation or share link, without its secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Credential {
    pub id: CredentialId,
    pub grant: Grant,
    /// For people to tell it by: a token's label, or a login's browser.
    pub name: String,
    pub created_at: Timestamp,
    pub expires_at: Option<Timestamp>,
}

/// What a secret's holder gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grant {
    Login(UserId),
    ApiToken(UserId),
    /// An API token that changes nothing. Tokens of both kinds are listed and removed as one.
    ReadToken(UserId),
    /// To make the first account.
    Setup,
    /// To join, once.
    Invitation(WorkspaceId),
    /// To read.
    Share(MeetingId),
}

impl Read {
    /// The credential whose secret has this hash, unless it has run out.
    pub async fn credential(&self, sha256: Checksum) -> Result<Option<Credential>> {
        let query = Entity::find_by_id(sha256.to_string()).filter(live(self.clock().await?));
        query.one(&self.tx).await?.map(credential).transpose()
    }

    /// The credentials that grant this and have not run out, newest first.
    pub async fn credentials(&self, grant: Grant) -> Result<Vec<Credential>> {
        let query = Entity::find().filter(granting(grant)).filter(live(self.clock().await?));
        let rows = query.order_by_desc(Column::CreatedAt).all(&self.tx).await?;
        rows.into_iter().map(credential).collect()
    }

    /// How many links to a person's meetings in a workspace still work.
    pub async fn share_count(&self, owner: UserId, workspace: WorkspaceId) -> Result<u64> {
        let query = Entity::find().filter(shares_of(owner, workspace));
        Ok(query.filter(live(self.clock().await?)).count(&self.tx).await?)
    }

    /// Those of these people's logins and API tokens that are neither revoked nor run out.
    pub async fn live_credentials(
        &self,
        users: &[UserId],
        ids: &[CredentialId],
    ) -> Result<HashSet<CredentialId>> {
        let query = Entity::find()
            .filter(Column::UserId.is_in(users.iter().map(|user| user.0)))
            .filter(Column::Id.is_in(ids.iter().map(|id| id.0)))
            .filter(live(self.clock().await?));
        let ids = query.select_only().column(Column::Id).into_tuple().all(&self.tx).await?;
        Ok(ids.into_iter().map(CredentialId).collect())
    }
}

impl Write {
    /// Adds a credential under the hash of its secret.
    pub async fn add_credential(&self, sha256: Checksum, credential: &Credential) -> Result<()> {
        let (kind, user_id, subject_id) = encode(credential.grant);
        let row = Model {
            sha256: sha256.to_string(),
            id: credential.id.0,
            kind: kind.into(),
            user_id,
            subject_id,
            minutes_only: false,
            password_hash: None,
            name: credential.name.clone(),
            created_at: credential.created_at.0,
            expires_at: credential.expires_at.map(|at| at.0),
        };
        self.insert(row.into_active_model()).await
    }

    /// Moves the time at which a credential runs out.
    pub async fn extend_credential(&self, sha256: Checksum, expires_at: Timestamp) -> Result<()> {
        let update = Entity::update_many().col_expr(Column::ExpiresAt, expires_at.0.into());
        update.filter(Column::Sha256.eq(sha256.to_string())).exec(&self.tx).await?;
        Ok(())
    }

    /// Removes a credential, and returns whether it was there. Of two requests that race, only one
    /// finds it.
    pub async fn remove_credential(&self, grant: Grant, id: CredentialId) -> Result<bool> {
        self.remove_credentials_where(granting(grant).add(Column::Id.eq(id.0))).await
    }

    /// Removes every credential that grants this, except `spare`, and returns whether there were
    /// any.
    pub async fn remove_credentials(
        &self,
        grant: Grant,
        spare: Option<CredentialId>,
    ) -> Result<bool> {
        let others = spare.map(|id| Column::Id.ne(id.0));
        self.remove_credentials_where(granting(grant).add_option(others)).await
    }

    /// Removes the credentials that have run out.
    pub async fn remove_expired_credentials(&self, clock: Timestamp) -> Result<()> {
        self.remove_credentials_where(Condition::all().add(Column::ExpiresAt.lte(clock.0)))
            .await
            .map(drop)
    }

    async fn remove_credentials_where(&self, condition: Condition) -> Result<bool> {
        Ok(Entity::delete_many().filter(condition).exec(&self.tx).await?.rows_affected > 0)
    }
}

fn live(clock: Timestamp) -> Expr {
    Column::ExpiresAt.is_null().or(Column::ExpiresAt.gt(clock.0))
}

fn shares_of(owner: UserId, workspace: WorkspaceId) -> Condition {
    let theirs = meetings::Entity::find().select_only().column(meetings::Column::Id);
    let theirs = theirs
        .filter(meetings::Column::OwnerId.eq(owner.0))
        .filter(meetings::Column::WorkspaceId.eq(workspace.0));
    let shares = Condition::all().add(Column::Kind.eq(SHARE));
    shares.add(Column::SubjectId.in_subquery(theirs.into_query()))
}

pub(super) fn granting(grant: Grant) -> Condition {
    let (kind, user, subject) = encode(grant);
    let kinds = if TOKENS.contains(&kind) { TOKENS.to_vec() } else { vec![kind] };
    Condition::all()
        .add(Column::Kind.is_in(kinds))
        .add_option(user.map(|id| Column::UserId.eq(id)))
        .add_option(subject.map(|id| Column::SubjectId.eq(id)))
}

fn encode(grant: Grant) -> (&'static str, Option<Uuid>, Option<Uuid>) {
    match grant {
        Grant::Login(user) => ("login", Some(user.0), None),
        Grant::ApiToken(user) => (API_TOKEN, Some(user.0), None),
        Grant::ReadToken(user) => (READ_TOKEN, Some(user.0), None),
        Grant::Setup => ("setup", None, None),
        Grant::Invitation(workspace) => ("invitation", None, Some(workspace.0)),
        Grant::Share(meeting) => (SHARE, None, Some(meeting.0)),
    }
}

fn credential(row: Model) -> Result<Credential> {
    let grant = match (row.kind.as_str(), row.user_id, row.subject_id) {
        ("login", Some(user), _) => Grant::Login(UserId(user)),
        (API_TOKEN, Some(user), _) => Grant::ApiToken(UserId(user)),
        (READ_TOKEN, Some(user), _) => Grant::ReadToken(UserId(user)),
        ("setup", ..) => Grant::Setup,
        ("invitation", _, Some(workspace)) => Grant::Invitation(WorkspaceId(workspace)),
        (SHARE, _, Some(meeting)) => Grant::Share(MeetingId(meeting)),
        _ => return Err(DbError::Unreadable("credential")),
    };
    Ok(Credential {
        id: CredentialId(row.id),
        grant,
        name: row.name,
        created_at: Timestamp(row.created_at),
        expires_at: row.expires_at.map(Timestamp),
    })
}
