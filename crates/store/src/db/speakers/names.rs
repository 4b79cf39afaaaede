//! The speakers of many meetings at once, such as those of the rows that a search has found.

use std::collections::{BTreeMap, HashMap};

use ieum_core::{Labelling, MeetingId, Speaker};
use sea_orm::{Condition, QuerySelect, entity::*, prelude::*, sea_query::ExprTrait};

use crate::db::{
    Read, Result,
    encoding::{from_json, from_speaker_number},
    tables::{meetings, speech},
};

impl Read {
    /// The speaker's name for each of these speech rows that has one. They are a few hundred at most.
    pub async fn speaker_names(
        &self,
        rows: &[(MeetingId, i64)],
    ) -> Result<HashMap<(MeetingId, i64), String>> {
        let labellings = self.labellings(Vec::from_iter(rows.iter().map(|row| row.0.0))).await?;
        let wanted = labellings.keys().fold(Condition::any(), |any, &id| {
            let numbers = rows.iter().filter(|row| row.0.0 == id).map(|row| row.1);
            any.add(speech::Column::MeetingId.eq(id).and(speech::Column::Number.is_in(numbers)))
        });
        let named = |row: speech::Model| {
            let name = labellings[&row.meeting_id].name_of(from_speaker_number(row.speaker?))?;
            Some(((MeetingId(row.meeting_id), row.number), name.to_owned()))
        };
        let found = speech::Entity::find().filter(wanted).all(&self.tx).await?;
        Ok(found.into_iter().filter_map(named).collect())
    }

    /// The speakers of those of these meetings that have any. They are a few thousand at most.
    pub async fn speakers_in(
        &self,
        meetings: &[MeetingId],
    ) -> Result<HashMap<MeetingId, Vec<Speaker>>> {
        let labellings = self.labellings(Vec::from_iter(meetings.iter().map(|id| id.0))).await?;
        let speakers =
            |(id, it): (Uuid, Labelling)| (MeetingId(id), it.speakers().cloned().collect());
        Ok(labellings.into_iter().map(speakers).collect())
    }

    async fn labellings(&self, ids: Vec<Uuid>) -> Result<BTreeMap<Uuid, Labelling>> {
        let query = meetings::Entity::find()
            .select_only()
            .columns([meetings::Column::Id, meetings::Column::Labelling])
            .filter(meetings::Column::Id.is_in(ids))
            .filter(meetings::Column::Labelling.is_not_null());
        let mut labellings = BTreeMap::new();
        for (id, json) in query.into_tuple::<(Uuid, String)>().all(&self.tx).await? {
            labellings.insert(id, from_json::<Labelling>(&json)?);
        }
        Ok(labellings)
    }
}
