//! The voices that people have asked to have remembered.

use ieum_core::{RememberedVoice, UserId, Voiceprint, WorkspaceId};
use sea_orm::{JoinType, QuerySelect, QueryTrait, entity::*, prelude::*, sea_query::OnConflict};

use crate::db::{
    Read, Result, Write,
    access::user,
    encoding::{from_bytes, to_bytes},
    tables::{
        members,
        remembered_voices::{Column, Entity, Model},
        users,
    },
};

impl Read {
    /// Whether a person's voice is remembered.
    pub async fn has_remembered_voice(&self, user: UserId) -> Result<bool> {
        Ok(Entity::find_by_id(user.0).count(&self.tx).await? > 0)
    }

    /// The remembered voices of a workspace's members.
    pub async fn remembered_voices(&self, workspace: WorkspaceId) -> Result<Vec<RememberedVoice>> {
        let members = members::Entity::find().select_only().column(members::Column::UserId);
        let members = members.filter(members::Column::WorkspaceId.eq(workspace.0)).into_query();
        let to_user = Entity::belongs_to(users::Entity).from(Column::UserId).to(users::Column::Id);
        let query = Entity::find().filter(Column::UserId.in_subquery(members));
        let query = query.join(JoinType::InnerJoin, to_user.into());
        let mut voices = Vec::new();
        for (voice, owner) in query.select_also(users::Entity).all(&self.tx).await? {
            let voiceprint = from_bytes(&voice.voiceprint)?;
            let person = owner.map(|owner| user(owner).person());
            voices.extend(person.map(|person| RememberedVoice { person, voiceprint }));
        }
        Ok(voices)
    }
}

impl Write {
    /// Remembers a person's voice, in place of the one that was.
    pub async fn remember_voice(&self, user: UserId, voiceprint: &Voiceprint) -> Result<()> {
        self.removes_text();
        let row = Model { user_id: user.0, voiceprint: to_bytes(voiceprint) };
        let replace =
            OnConflict::column(Column::UserId).update_column(Column::Voiceprint).to_owned();
        let insert = Entity::insert(row.into_active_model()).on_conflict(replace);
        insert.exec_without_returning(&self.tx).await?;
        Ok(())
    }

    /// Deletes a person's remembered voice, if there is one.
    pub async fn forget_voice(&self, user: UserId) -> Result<()> {
        self.removes_text();
        Entity::delete_by_id(user.0).exec(&self.tx).await?;
        Ok(())
    }
}
