//! People and their workspaces.

use ieum_core::{UserId, WorkspaceId};
use sea_orm::{QueryOrder, QuerySelect, QueryTrait, entity::*, prelude::*, sea_query::OnConflict};

use super::{
    Read, Result, Write,
    tables::{members, users, workspaces},
};

#[derive(Clone)]
pub struct User {
    pub id: UserId,
    pub email: String,
    pub password_hash: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Workspace {
    pub id: WorkspaceId,
    pub name: String,
}

impl Read {
    pub async fn has_users(&self) -> Result<bool> {
        Ok(users::Entity::find().one(&self.tx).await?.is_some())
    }

    pub async fn user(&self, id: UserId) -> Result<Option<User>> {
        Ok(users::Entity::find_by_id(id.0).one(&self.tx).await?.map(user))
    }

    pub async fn user_by_email(&self, email: &str) -> Result<Option<User>> {
        let query = users::Entity::find().filter(users::Column::Email.eq(email));
        Ok(query.one(&self.tx).await?.map(user))
    }

    pub async fn workspaces_of(&self, user: UserId) -> Result<Vec<Workspace>> {
        let query = workspaces::Entity::find()
            .filter(workspaces::Column::Id.in_subquery(memberships(user).into_query()))
            .order_by_asc(workspaces::Column::Name);
        let rows = query.all(&self.tx).await?.into_iter();
        Ok(rows.map(|row| Workspace { id: WorkspaceId(row.id), name: row.name }).collect())
    }

    pub async fn is_member(&self, user: UserId, workspace: WorkspaceId) -> Result<bool> {
        Ok(members::Entity::find_by_id((workspace.0, user.0)).one(&self.tx).await?.is_some())
    }
}

impl Write {
    /// Returns false, and adds nothing, if the address is taken.
    pub async fn add_user(&self, user: &User) -> Result<bool> {
        let row = users::Model {
            id: user.id.0,
            email: user.email.clone(),
            password_hash: user.password_hash.clone(),
            created_at: self.clock().await?.0,
        };
        let insert = users::Entity::insert(row.into_active_model())
            .on_conflict(OnConflict::column(users::Column::Email).do_nothing().to_owned());
        Ok(insert.exec_without_returning(&self.tx).await? == 1)
    }

    pub async fn add_workspace(&self, workspace: &Workspace) -> Result<()> {
        let row = workspaces::Model { id: workspace.id.0, name: workspace.name.clone() };
        self.insert(row.into_active_model()).await
    }

    pub async fn add_member(&self, workspace: WorkspaceId, user: UserId) -> Result<()> {
        let row = members::Model { workspace_id: workspace.0, user_id: user.0 };
        self.insert(row.into_active_model()).await
    }

    /// Makes one person's changes take turns, where a rule spans several of their meetings.
    pub async fn lock_user(&self, id: UserId) -> Result<()> {
        users::Entity::find_by_id(id.0).lock_exclusive().one(&self.tx).await?;
        Ok(())
    }
}

/// The ids of a person's workspaces.
pub(super) fn memberships(user: UserId) -> Select<members::Entity> {
    members::Entity::find()
        .select_only()
        .column(members::Column::WorkspaceId)
        .filter(members::Column::UserId.eq(user.0))
}

fn user(row: users::Model) -> User {
    User { id: UserId(row.id), email: row.email, password_hash: row.password_hash }
}
