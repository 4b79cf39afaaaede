//! Workspaces and their members.

use std::collections::HashMap;

use ieum_core::{Person, Preferences, Role, UserId, WorkspaceId};
use sea_orm::{
    ConnectionTrait, QueryOrder, QuerySelect,
    entity::*,
    prelude::*,
    sea_query::{ExprTrait, LockType, OnConflict, Order, Query},
};

use crate::db::{
    DbError, Read, Result, Write,
    encoding::{from_json, from_word, to_json, to_word},
    tables::{members, users, workspaces},
};

/// A group of people who see each other's meetings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Workspace {
    pub id: WorkspaceId,
    pub name: String,
    pub preferences: Preferences,
}

/// A person in a workspace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub user: UserId,
    pub email: String,
    pub name: Option<String>,
    pub role: Role,
}

impl Member {
    /// With the name that they go by.
    pub fn person(&self) -> Person {
        super::accounts::person(self.user, self.name.as_deref(), &self.email)
    }
}

impl Workspace {
    /// A workspace with the default preferences.
    pub fn new(id: WorkspaceId, name: String) -> Self {
        Self { id, name, preferences: Preferences::default() }
    }
}

impl Read {
    /// The workspace with this id.
    pub async fn workspace(&self, id: WorkspaceId) -> Result<Option<Workspace>> {
        workspaces::Entity::find_by_id(id.0).one(&self.tx).await?.map(workspace).transpose()
    }

    /// The preferences of a workspace that is known to exist.
    pub async fn preferences(&self, id: WorkspaceId) -> Result<Preferences> {
        Ok(self.workspace(id).await?.ok_or(DbError::Unreadable("workspace"))?.preferences)
    }

    /// A person's workspaces with their role in each, in the order in which they joined.
    pub async fn workspaces_of(&self, user: UserId) -> Result<Vec<(WorkspaceId, Role)>> {
        let query = members::Entity::find()
            .filter(members::Column::UserId.eq(user.0))
            .order_by_asc(members::Column::JoinedAt)
            .order_by_asc(members::Column::WorkspaceId);
        let rows = query.all(&self.tx).await?.into_iter();
        rows.map(|row| Ok((WorkspaceId(row.workspace_id), from_word(row.role)?))).collect()
    }

    /// A person's role in a workspace, if they are in it.
    pub async fn role(&self, user: UserId, workspace: WorkspaceId) -> Result<Option<Role>> {
        let row = members::Entity::find_by_id((workspace.0, user.0)).one(&self.tx).await?;
        row.map(|row| from_word(row.role)).transpose()
    }

    /// The roles of those of these people who are in a workspace.
    pub async fn roles(
        &self,
        users: &[UserId],
        workspace: WorkspaceId,
    ) -> Result<HashMap<UserId, Role>> {
        let query = members::Entity::find()
            .filter(members::Column::WorkspaceId.eq(workspace.0))
            .filter(members::Column::UserId.is_in(users.iter().map(|user| user.0)));
        let rows = query.all(&self.tx).await?.into_iter();
        rows.map(|row| Ok((UserId(row.user_id), from_word(row.role)?))).collect()
    }

    /// Of a workspace's owners other than this person, the one who joined first.
    pub async fn other_owner(&self, id: WorkspaceId, user: UserId) -> Result<Option<UserId>> {
        let query = members::Entity::find()
            .filter(members::Column::WorkspaceId.eq(id.0))
            .filter(members::Column::Role.eq(to_word(Role::Owner)))
            .filter(members::Column::UserId.ne(user.0))
            .order_by_asc(members::Column::JoinedAt)
            .order_by_asc(members::Column::UserId);
        Ok(query.one(&self.tx).await?.map(|row| UserId(row.user_id)))
    }

    /// A workspace's members, in order of email address.
    pub async fn members(&self, workspace: WorkspaceId) -> Result<Vec<Member>> {
        let user = Expr::col(users::Column::Id.as_column_ref());
        let query = Query::select()
            .columns([members::Column::UserId, members::Column::Role])
            .columns([users::Column::Email, users::Column::Name])
            .from(members::Entity)
            .inner_join(users::Entity, user.equals(members::Column::UserId))
            .and_where(members::Column::WorkspaceId.eq(workspace.0))
            .order_by(users::Column::Email, Order::Asc)
            .take();
        let member = |row: QueryResult| {
            let (user, role, email, name) = row.try_get_many_by_index()?;
            Ok(Member { user: UserId(user), email, name, role: from_word(role)? })
        };
        self.tx.query_all(&query).await?.into_iter().map(member).collect()
    }
}

impl Write {
    /// Locks and reads a workspace, so that changes to it and its members take turns. New meetings
    /// need not wait for the lock.
    pub async fn lock_workspace(&self, id: WorkspaceId) -> Result<Option<Workspace>> {
        let query = workspaces::Entity::find_by_id(id.0).lock(LockType::NoKeyUpdate);
        query.one(&self.tx).await?.map(workspace).transpose()
    }

    /// Adds a workspace, with no members yet.
    pub async fn add_workspace(&self, workspace: &Workspace) -> Result<()> {
        self.insert(row(workspace)).await
    }

    /// Writes a workspace's name and preferences.
    pub async fn save_workspace(&self, workspace: &Workspace) -> Result<()> {
        self.update(row(workspace)).await
    }

    /// Empties a workspace that has no meetings, members or invitations. Its id stays: deleted
    /// meetings name it, and a late retry must not create it again.
    pub async fn clear_workspace(&self, id: WorkspaceId) -> Result<()> {
        self.removes_text();
        self.set_webhook(id, None).await?;
        self.save_workspace(&Workspace::new(id, String::new())).await
    }

    /// Adds the member, or changes their role.
    pub async fn set_member(&self, workspace: WorkspaceId, user: UserId, role: Role) -> Result<()> {
        let joined_at = self.clock().await?.0;
        let row = members::Model {
            workspace_id: workspace.0,
            user_id: user.0,
            role: to_word(role),
            joined_at,
        };
        let change_role =
            OnConflict::columns([members::Column::WorkspaceId, members::Column::UserId])
                .update_column(members::Column::Role)
                .to_owned();
        let insert = members::Entity::insert(row.into_active_model()).on_conflict(change_role);
        insert.exec_without_returning(&self.tx).await?;
        Ok(())
    }

    /// Takes a person out of a workspace.
    pub async fn remove_member(&self, workspace: WorkspaceId, user: UserId) -> Result<()> {
        members::Entity::delete_by_id((workspace.0, user.0)).exec(&self.tx).await?;
        Ok(())
    }
}

/// The ids of a person's workspaces.
pub(in crate::db) fn memberships(user: UserId) -> Select<members::Entity> {
    members::Entity::find()
        .select_only()
        .column(members::Column::WorkspaceId)
        .filter(members::Column::UserId.eq(user.0))
}

fn workspace(row: workspaces::Model) -> Result<Workspace> {
    Ok(Workspace {
        id: WorkspaceId(row.id),
        name: row.name,
        preferences: from_json(&row.preferences)?,
    })
}

fn row(Workspace { id, name, preferences }: &Workspace) -> workspaces::ActiveModel {
    workspaces::Model { id: id.0, name: name.clone(), preferences: to_json(preferences) }
        .into_active_model()
}
