//! The index of each meeting's passages, and their vectors. The caller packs both, and neither holds text.

use std::collections::BTreeMap;

use ieum_core::{MeetingId, Timestamp, UserId, WorkspaceId};
use sea_orm::{
    Condition, JoinType, QuerySelect, QueryTrait, entity::*, prelude::*, sea_query::ExprTrait,
};

use crate::db::{
    Days, Read, Result, Write,
    meeting::{held_on, visible_to},
    tables::{meetings, passage_indexes as indexes, passage_vectors as vectors},
};

/// Far below either database's limit on a statement's parameters.
const PER_STATEMENT: usize = 250;

/// Which of a person's meetings to look in.
pub struct Scope {
    pub workspace: Option<WorkspaceId>,
    pub meeting: Option<MeetingId>,
    pub days: Days,
}

/// A meeting that a person may see, and how far its index has come.
#[derive(Clone, Copy)]
pub struct Searchable {
    pub id: MeetingId,
    pub held_at: Timestamp,
    pub text_revision: i64,
    pub due_since: Option<Timestamp>,
    pub lacks_vectors: bool,
    pub index: Option<IndexVersion>,
}

/// Tells a meeting's index from its earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IndexVersion {
    /// The revision of the text that it was made from.
    pub text_revision: i64,
    /// How many of its passages have vectors.
    pub embedded: i32,
}

impl Read {
    /// The meetings in a scope that a person may see now.
    pub async fn searchable(&self, user: UserId, scope: &Scope) -> Result<Vec<Searchable>> {
        use meetings::Column;

        let to_index = meetings::Entity::belongs_to(indexes::Entity)
            .from(Column::Id)
            .to(indexes::Column::MeetingId);
        let query = meetings::Entity::find()
            .join(JoinType::LeftJoin, to_index.into())
            .filter(visible_to(user))
            .filter(held_on(&scope.days))
            .apply_if(scope.workspace, |query, id| query.filter(Column::WorkspaceId.eq(id.0)))
            .apply_if(scope.meeting, |query, id| query.filter(Column::Id.eq(id.0)))
            .select_only()
            .columns([Column::Id, Column::HeldAt, Column::TextRevision])
            .columns([Column::IndexDueSince, Column::LacksVectors])
            .columns([indexes::Column::Revision, indexes::Column::Embedded]);
        type Found = (Uuid, i64, i64, Option<i64>, bool, Option<i64>, Option<i32>);
        let searchable = |found: Found| {
            let (id, held_at, text_revision, due_since, lacks_vectors, indexed, embedded) = found;
            let version = |(text_revision, embedded)| IndexVersion { text_revision, embedded };
            Searchable {
                id: MeetingId(id),
                held_at: Timestamp(held_at),
                text_revision,
                due_since: due_since.map(Timestamp),
                lacks_vectors,
                index: indexed.zip(embedded).map(version),
            }
        };
        Ok(query.into_tuple().all(&self.tx).await?.into_iter().map(searchable).collect())
    }

    /// The packed indexes of those of these meetings that have one.
    pub async fn passage_indexes(&self, ids: &[MeetingId]) -> Result<Vec<(MeetingId, Vec<u8>)>> {
        let mut found = Vec::new();
        for ids in ids.chunks(PER_STATEMENT) {
            let wanted = indexes::Column::MeetingId.is_in(ids.iter().map(|id| id.0));
            let rows = indexes::Entity::find().filter(wanted).all(&self.tx).await?;
            found.extend(rows.into_iter().map(|row| (MeetingId(row.meeting_id), row.content)));
        }
        Ok(found)
    }

    /// The packed vectors of passages, by meeting and key. They are a few hundred at most.
    pub async fn passage_vectors(
        &self,
        passages: &[(MeetingId, i64)],
    ) -> Result<BTreeMap<(MeetingId, i64), Vec<u8>>> {
        let mut keys: BTreeMap<MeetingId, Vec<i64>> = BTreeMap::new();
        for &(meeting, key) in passages {
            keys.entry(meeting).or_default().push(key);
        }
        let wanted = keys.into_iter().fold(Condition::any(), |any, (id, keys)| {
            any.add(vectors::Column::MeetingId.eq(id.0).and(vectors::Column::Passage.is_in(keys)))
        });
        let rows = vectors::Entity::find().filter(wanted).all(&self.tx).await?.into_iter();
        Ok(rows.map(|row| ((MeetingId(row.meeting_id), row.passage), row.content)).collect())
    }

    /// Some of the meetings that were indexed without a sentence model, and are not due again yet.
    pub async fn meetings_lacking_vectors(&self, limit: u64) -> Result<Vec<MeetingId>> {
        let query = meetings::Entity::find().filter(meetings::Column::LacksVectors.eq(true));
        let query = query.filter(meetings::Column::IndexDueSince.is_null());
        let ids = query.select_only().column(meetings::Column::Id).limit(limit).into_tuple();
        Ok(ids.all(&self.tx).await?.into_iter().map(MeetingId).collect())
    }
}

impl Write {
    /// Puts a meeting's index in the place of any earlier one.
    pub async fn save_passage_index(
        &self,
        meeting: MeetingId,
        version: IndexVersion,
        content: Vec<u8>,
    ) -> Result<()> {
        self.clear::<indexes::Entity>(indexes::Column::MeetingId, meeting).await?;
        let IndexVersion { text_revision: revision, embedded } = version;
        let row = indexes::Model { meeting_id: meeting.0, revision, embedded, content };
        self.insert(row.into_active_model()).await
    }

    /// Adds the vectors of passages that have none yet, by key.
    pub async fn add_passage_vectors(
        &self,
        meeting: MeetingId,
        added: &[(i64, Vec<u8>)],
    ) -> Result<()> {
        let row = |(passage, content): &(i64, Vec<u8>)| {
            vectors::Model { meeting_id: meeting.0, passage: *passage, content: content.clone() }
                .into_active_model()
        };
        for added in added.chunks(PER_STATEMENT) {
            let insert = vectors::Entity::insert_many(added.iter().map(row));
            insert.exec_without_returning(&self.tx).await?;
        }
        Ok(())
    }

    /// Removes the vectors of passages that are gone. A text can be guessed from its terms and
    /// vectors, so they are erased if it is gone too. Erasing holds up writers, which a passage
    /// that has only grown must not do.
    pub async fn remove_passages(
        &self,
        meeting: MeetingId,
        keys: &[i64],
        is_text_gone: bool,
    ) -> Result<()> {
        if is_text_gone {
            self.removes_text();
        }
        for keys in keys.chunks(PER_STATEMENT) {
            let delete = vectors::Entity::delete_many()
                .filter(vectors::Column::MeetingId.eq(meeting.0))
                .filter(vectors::Column::Passage.is_in(keys.iter().copied()));
            delete.exec(&self.tx).await?;
        }
        Ok(())
    }
}
