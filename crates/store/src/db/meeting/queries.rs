//! Meetings and their captures.

use std::collections::BTreeMap;

use ieum_core::{Capture, Event, Meeting, MeetingId, Timestamp, UserId, WorkspaceId};
use sea_orm::{
    Condition, DbBackend, JoinType, QueryOrder, QuerySelect, QueryTrait, entity::*, prelude::*,
    sea_query::ExprTrait,
};

use super::columns::{self, capture_row, meeting_row};
use crate::db::{
    Grant, Notice, Read, Result, Write,
    access::memberships,
    tables::{
        action_items, captures, chunks, drafts,
        meetings::{Column, Entity, Model},
        minutes, next_speech, notes, parts, passage_indexes, passage_vectors, reservations,
        search_entries, speech, utterances,
    },
};

/// A join repeats the meeting's row for each capture, so this many or more are read by themselves.
const JOINED_CAPTURES: usize = 4;

impl Read {
    /// The meeting with this id, even if it is deleted.
    pub async fn meeting(&self, id: MeetingId) -> Result<Option<Meeting>> {
        let to_captures =
            Entity::belongs_to(captures::Entity).from(Column::Id).to(captures::Column::MeetingId);
        let query = Entity::find_by_id(id.0).join(JoinType::LeftJoin, to_captures.into());
        let query = query.select_also(captures::Entity).order_by_asc(captures::Column::Ordinal);
        let joined = query.limit(JOINED_CAPTURES as u64).all(&self.tx).await?;
        let (mut rows, first): (Vec<_>, Vec<_>) = joined.into_iter().unzip();
        let Some(row) = rows.pop() else { return Ok(None) };
        let captures = if first.len() < JOINED_CAPTURES {
            first.into_iter().flatten().map(columns::capture).collect::<Result<_>>()?
        } else {
            self.captures_of(&row).await?
        };
        columns::meeting(row, captures).map(Some)
    }

    async fn captures_of(&self, meeting: &Model) -> Result<Vec<Capture>> {
        let saved = |stamp| self.saved_captures.get(MeetingId(meeting.id), stamp);
        if let Some(captures) = meeting.captures_stamp.and_then(saved) {
            return Ok(captures);
        }
        let query = captures::Entity::find()
            .filter(captures::Column::MeetingId.eq(meeting.id))
            .order_by_asc(captures::Column::Ordinal);
        query.all(&self.tx).await?.into_iter().map(columns::capture).collect()
    }

    /// A workspace's failed meetings that a person may see, newest first.
    pub async fn failed_meetings(
        &self,
        user: UserId,
        workspace: WorkspaceId,
        limit: u64,
    ) -> Result<Vec<Meeting>> {
        let query = Entity::find()
            .filter(Column::Failed.eq(true))
            .filter(Column::WorkspaceId.eq(workspace.0))
            .filter(visible_to(user));
        self.meetings(query.order_by_desc(Column::HeldAt).limit(limit)).await
    }

    /// The meeting that a person has started and not ended, backlog meetings aside.
    pub async fn meeting_in_progress(&self, owner: UserId) -> Result<Option<MeetingId>> {
        let query = Entity::find()
            .filter(Column::EndedAt.is_null())
            .filter(Column::OwnerId.eq(owner.0))
            .filter(Column::Backlog.eq(false));
        Ok(query.one(&self.tx).await?.map(|row| MeetingId(row.id)))
    }

    /// The meetings for the sweep: those whose open capture has been silent since `silent_since`,
    /// and those that have been paused since `paused_since`.
    pub async fn idle_meetings(
        &self,
        silent_since: Timestamp,
        paused_since: Timestamp,
    ) -> Result<Vec<MeetingId>> {
        let silent = captures::Entity::find()
            .filter(
                Expr::col(captures::Column::MeetingId.as_column_ref())
                    .equals(Column::Id.as_column_ref()),
            )
            .filter(captures::Column::ClosedAt.is_null())
            .filter(captures::Column::SignalledAt.lte(silent_since.0));
        let idle = Condition::any()
            .add(Expr::exists(silent.into_query()))
            .add(Column::PausedSince.lte(paused_since.0));
        let rows = Entity::find().filter(Column::EndedAt.is_null()).filter(idle).all(&self.tx);
        Ok(rows.await?.into_iter().map(|row| MeetingId(row.id)).collect())
    }

    pub(super) async fn meetings(&self, query: Select<Entity>) -> Result<Vec<Meeting>> {
        let rows = query.all(&self.tx).await?;
        let mut captures = captures::Entity::find()
            .filter(captures::Column::MeetingId.is_in(rows.iter().map(|row| row.id)))
            .order_by_asc(captures::Column::Ordinal)
            .all(&self.tx)
            .await?;
        let with_captures = |row: Model| {
            let own = captures.extract_if(.., |capture| capture.meeting_id == row.id);
            let own = own.map(columns::capture).collect::<Result<_>>()?;
            columns::meeting(row, own)
        };
        rows.into_iter().map(with_captures).collect()
    }
}

impl Write {
    /// Locks and reads a meeting. Every change to a meeting or its jobs starts here, so that such
    /// changes take turns.
    pub async fn lock_meeting(&self, id: MeetingId) -> Result<Option<Meeting>> {
        // A statement that waited for a lock sees other tables as they were, so the captures are
        // read by a second one. On SQLite the transaction is the lock.
        if self.tx.get_database_backend() == DbBackend::Postgres {
            let locked = Entity::find_by_id(id.0).lock_exclusive().one(&self.tx).await?;
            let Some(row) = locked else { return Ok(None) };
            let captures = self.captures_of(&row).await?;
            return columns::meeting(row, captures).map(Some);
        }
        self.meeting(id).await
    }

    pub async fn add_meeting(&self, meeting: &Meeting) -> Result<()> {
        self.insert(meeting_row(meeting).into_active_model()).await?;
        self.add_facets(meeting).await
    }

    /// Saves a meeting, and acts on its events. `before` is the meeting as [`Write::lock_meeting`]
    /// returned it, so that rows which are the same need not be written. Save its speech first.
    pub async fn save_meeting(&self, before: &Meeting, after: &Meeting) -> Result<()> {
        let (id, row, old) = (after.id(), meeting_row(after), meeting_row(before));
        let captures_stamp = self.saved_captures.keep(after);
        if row != old || captures_stamp.is_some() {
            if !is_only_indexed(old, &row) {
                self.publish(Notice::Meeting(id));
            }
            self.update(Model { captures_stamp, ..row }.into_active_model()).await?;
        }
        self.save_facets(before, after).await?;
        for (ordinal, capture) in after.captures().iter().enumerate() {
            let row = || capture_row(id, ordinal, capture).into_active_model();
            match before.captures().get(ordinal) {
                Some(old) if old == capture => continue,
                Some(_) => self.update(row()).await?,
                None => self.insert(row()).await?,
            }
            if !before.captures().get(ordinal).is_some_and(|old| is_only_renewed(old, capture)) {
                self.publish(Notice::Meeting(id));
            }
        }
        let mut corrected: BTreeMap<i64, Vec<i64>> = BTreeMap::new();
        for &event in after.events() {
            match event {
                Event::RowCorrected { number, correction } => {
                    corrected.entry(correction).or_default().push(number);
                }
                Event::Moved => self.move_entries(id, after.workspace()).await?,
                Event::Deleted => self.delete_contents(id).await?,
                Event::RetranscriptionEnded => {
                    self.clear::<next_speech::Entity>(next_speech::Column::MeetingId, id).await?;
                }
                // The caller indexes the title, since the store does not make search terms.
                Event::Renamed => {}
                // The caller dates the minutes, too.
                Event::Redated => {}
            }
        }
        for (correction, numbers) in corrected {
            self.mark_corrected(id, &numbers, correction).await?;
        }
        Ok(())
    }

    async fn delete_contents(&self, id: MeetingId) -> Result<()> {
        self.removes_text();
        self.clear::<captures::Entity>(captures::Column::MeetingId, id).await?;
        self.clear::<chunks::Entity>(chunks::Column::MeetingId, id).await?;
        self.clear::<reservations::Entity>(reservations::Column::MeetingId, id).await?;
        self.clear::<speech::Entity>(speech::Column::MeetingId, id).await?;
        self.clear::<utterances::Entity>(utterances::Column::MeetingId, id).await?;
        self.delete_voiceprints(id).await?;
        self.clear::<minutes::Entity>(minutes::Column::MeetingId, id).await?;
        self.clear::<action_items::Entity>(action_items::Column::MeetingId, id).await?;
        self.clear::<drafts::Entity>(drafts::Column::MeetingId, id).await?;
        self.clear::<notes::Entity>(notes::Column::MeetingId, id).await?;
        self.clear::<passage_indexes::Entity>(passage_indexes::Column::MeetingId, id).await?;
        self.clear::<passage_vectors::Entity>(passage_vectors::Column::MeetingId, id).await?;
        self.clear::<parts::Entity>(parts::Column::MeetingId, id).await?;
        self.clear::<search_entries::Entity>(search_entries::Column::MeetingId, id).await?;
        self.remove_credentials(Grant::Share(id), None).await?;
        Ok(())
    }

    pub(in crate::db) async fn clear<E: EntityTrait>(
        &self,
        column: E::Column,
        id: MeetingId,
    ) -> Result<()> {
        E::delete_many().filter(column.eq(id.0)).exec(&self.tx).await?;
        Ok(())
    }
}

/// How far its index has come is no news to a viewer.
fn is_only_indexed(before: Model, after: &Model) -> bool {
    let Model { text_revision, index_due_since, lacks_vectors, .. } = *after;
    *after == Model { text_revision, index_due_since, lacks_vectors, ..before }
}

/// Every poll of a recorder renews its lease, which is no news to a viewer.
fn is_only_renewed(before: &Capture, after: &Capture) -> bool {
    *after == Capture { signalled_at: after.signalled_at, ..before.clone() }
}

/// What `Meeting::allows` lets a person view, as a condition on meetings.
pub(in crate::db) fn visible_to(user: UserId) -> Condition {
    Condition::all()
        .add(Column::WorkspaceId.in_subquery(memberships(user).into_query()))
        .add(Column::Deleted.eq(false))
        .add(Column::Private.eq(false).or(Column::OwnerId.eq(user.0)))
}
