//! What the list of meetings can be filtered by: tags, and who spoke. A meeting's own row has both,
//! and they are repeated here, one to a row, so that either database can look them up.

use std::collections::BTreeMap;

use ieum_core::{Meeting, UserId, WorkspaceId, text::folded};
use sea_orm::{QueryOrder, QuerySelect, QueryTrait, entity::*, prelude::*};

use super::listing::listed_for;
use crate::db::{
    Read, Result, Write,
    encoding::storable,
    tables::{
        facets::{Column, Entity, Model},
        meetings,
    },
};

pub(super) const TAG: &str = "tag";
/// A speaker's name.
pub(super) const SPEAKER: &str = "speaker";
/// The id of the member who a speaker is.
pub(super) const MEMBER: &str = "member";

impl Read {
    /// The tags of a workspace's meetings that a person may see, the most used first.
    pub async fn tags(
        &self,
        user: UserId,
        workspace: WorkspaceId,
        limit: u64,
    ) -> Result<Vec<String>> {
        self.most_used(TAG, user, workspace, limit).await
    }

    /// The same for the names of their speakers.
    pub async fn named_speakers(
        &self,
        user: UserId,
        workspace: WorkspaceId,
        limit: u64,
    ) -> Result<Vec<String>> {
        self.most_used(SPEAKER, user, workspace, limit).await
    }

    async fn most_used(
        &self,
        kind: &str,
        user: UserId,
        workspace: WorkspaceId,
        limit: u64,
    ) -> Result<Vec<String>> {
        let seen = listed_for(user, Some(workspace)).select_only().column(meetings::Column::Id);
        let query = Entity::find()
            .select_only()
            .column_as(Column::Text.min(), "spelling")
            .filter(Column::Kind.eq(kind))
            .filter(Column::MeetingId.in_subquery(seen.into_query()))
            .group_by(Column::Folded)
            .order_by_desc(Column::MeetingId.count())
            .order_by_asc(Column::Folded);
        Ok(query.limit(limit).into_tuple().all(&self.tx).await?)
    }
}

impl Write {
    pub(super) async fn save_facets(&self, before: &Meeting, after: &Meeting) -> Result<()> {
        if facets(before) != facets(after) {
            self.removes_text();
            self.clear::<Entity>(Column::MeetingId, after.id()).await?;
            self.add_facets(after).await?;
        }
        Ok(())
    }

    pub(super) async fn add_facets(&self, meeting: &Meeting) -> Result<()> {
        for ((kind, folded), text) in facets(meeting) {
            let row = Model { meeting_id: meeting.id().0, kind: kind.into(), folded, text };
            self.insert(row.into_active_model()).await?;
        }
        Ok(())
    }
}

/// That a meeting has one of these folded values, as a condition on meetings.
pub(super) fn having(kind: &str, any: impl IntoIterator<Item = String>) -> Expr {
    let rows = Entity::find().filter(Column::Kind.eq(kind)).filter(Column::Folded.is_in(any));
    meetings::Column::Id.in_subquery(rows.select_only().column(Column::MeetingId).into_query())
}

fn facets(meeting: &Meeting) -> BTreeMap<(&'static str, String), String> {
    let tags = meeting.tags().iter().map(|tag| (TAG, tag.clone()));
    let names = meeting.speakers().filter_map(|it| Some((SPEAKER, storable(it.name.as_ref()?))));
    let members = meeting.speakers().filter_map(|it| Some((MEMBER, it.user_id?.to_string())));
    tags.chain(names).chain(members).map(|(kind, text)| ((kind, folded(&text)), text)).collect()
}
