//! A meeting's utterances and their voiceprints.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
};

use ieum_core::{
    CaptureId, MeetingId, Samples, SpeakerId, Step, StoredUtterance, Utterance, WorkspaceId,
};
use sea_orm::{QueryOrder, QuerySelect, QueryTrait, entity::*, prelude::*};

use crate::db::{
    Read, Result, Write,
    encoding::{from_bytes, from_speaker_number, to_bytes, to_speaker_number, to_word},
    tables::{
        meetings,
        utterances::{Column, Entity, Model},
        voiceprints,
    },
};

/// Far below either database's limit on a statement's parameters.
const ROWS_PER_STATEMENT: usize = 500;

impl Read {
    /// A meeting's utterances, in order of start within each capture.
    pub async fn utterances(&self, meeting: MeetingId) -> Result<Vec<StoredUtterance>> {
        let query =
            voiceprints::Entity::find().filter(voiceprints::Column::MeetingId.eq(meeting.0));
        let voiceprints = query.all(&self.tx).await?.into_iter();
        let mut voiceprints: HashMap<_, _> =
            voiceprints.map(|it| (it.number, it.voiceprint)).collect();
        let utterance = |row: Model| {
            let utterance = Utterance {
                range: Samples(row.start_sample)..Samples(row.end_sample),
                alone: Samples(row.alone_samples),
                hint: (Samples(row.window_sample), row.window_voice as u8),
                voiceprint: voiceprints
                    .remove(&row.number)
                    .map(|it| from_bytes(&it))
                    .transpose()?,
            };
            let (capture, speaker) =
                (CaptureId(row.capture_id), row.speaker.map(from_speaker_number));
            Ok(StoredUtterance { number: row.number, capture, utterance, speaker })
        };
        let query = Entity::find().filter(Column::MeetingId.eq(meeting.0));
        let query = query.order_by_asc(Column::StartSample).order_by_asc(Column::Number);
        query.all(&self.tx).await?.into_iter().map(utterance).collect()
    }

    /// Those of a workspace's meetings that have voiceprints.
    pub async fn meetings_with_voiceprints(
        &self,
        workspace: WorkspaceId,
    ) -> Result<Vec<MeetingId>> {
        let own = meetings::Entity::find().select_only().column(meetings::Column::Id);
        let own = own.filter(meetings::Column::WorkspaceId.eq(workspace.0)).into_query();
        let query =
            voiceprints::Entity::find().filter(voiceprints::Column::MeetingId.in_subquery(own));
        let query = query.select_only().column(voiceprints::Column::MeetingId).distinct();
        Ok(query.into_tuple().all(&self.tx).await?.into_iter().map(MeetingId).collect())
    }
}

impl Write {
    /// Stores what was `found` in a range of a capture. It takes the place of the utterances that were
    /// found there without the voiceprint model.
    pub async fn save_utterances(
        &self,
        meeting: MeetingId,
        capture: CaptureId,
        range: &Range<Samples>,
        found: &[StoredUtterance],
    ) -> Result<()> {
        let earlier = Entity::delete_many()
            .filter(Column::MeetingId.eq(meeting.0))
            .filter(Column::CaptureId.eq(capture.0))
            .filter(Column::StartSample.between(range.start.0, range.end.0 - 1));
        earlier.exec(&self.tx).await?;

        let row = |StoredUtterance { number, utterance, speaker, .. }: &StoredUtterance| Model {
            meeting_id: meeting.0,
            number: *number,
            capture_id: capture.0,
            start_sample: utterance.range.start.0,
            end_sample: utterance.range.end.0,
            alone_samples: utterance.alone.0,
            window_sample: utterance.hint.0.0,
            window_voice: utterance.hint.1.into(),
            speaker: speaker.map(to_speaker_number),
        };
        let voiceprint = |stored: &StoredUtterance| {
            let voiceprint = to_bytes(stored.utterance.voiceprint.as_ref()?);
            let row =
                voiceprints::Model { meeting_id: meeting.0, number: stored.number, voiceprint };
            Some(row.into_active_model())
        };
        for found in found.chunks(ROWS_PER_STATEMENT) {
            let insert = Entity::insert_many(found.iter().map(|it| row(it).into_active_model()));
            insert.exec_without_returning(&self.tx).await?;
            let insert = voiceprints::Entity::insert_many(found.iter().filter_map(voiceprint));
            insert.exec_without_returning(&self.tx).await?;
        }
        Ok(())
    }

    /// Gives each of the utterances with these numbers its speaker.
    pub async fn label_utterances(
        &self,
        meeting: MeetingId,
        labels: &[(i64, Option<SpeakerId>)],
    ) -> Result<()> {
        let mut by_speaker: BTreeMap<_, Vec<i64>> = BTreeMap::new();
        for (number, speaker) in labels {
            by_speaker.entry(speaker.map(to_speaker_number)).or_default().push(*number);
        }
        for (speaker, numbers) in by_speaker {
            for numbers in numbers.chunks(ROWS_PER_STATEMENT) {
                let update = Entity::update_many()
                    .col_expr(Column::Speaker, speaker.into())
                    .filter(Column::MeetingId.eq(meeting.0))
                    .filter(Column::Number.is_in(numbers.iter().copied()));
                update.exec(&self.tx).await?;
            }
        }
        Ok(())
    }

    /// For a backup, which outlives them: deletes the voiceprints of every meeting that has its minutes.
    pub async fn delete_finished_voiceprints(&self) -> Result<()> {
        let finished = meetings::Entity::find().select_only().column(meetings::Column::Id);
        let finished = finished.filter(meetings::Column::MinutesStep.eq(to_word(Step::Done)));
        let theirs = voiceprints::Column::MeetingId.in_subquery(finished.into_query());
        voiceprints::Entity::delete_many().filter(theirs).exec(&self.tx).await?;
        Ok(())
    }

    /// Deletes a meeting's voiceprints, and leaves who spoke when.
    pub async fn delete_voiceprints(&self, meeting: MeetingId) -> Result<()> {
        self.removes_text();
        self.clear::<voiceprints::Entity>(voiceprints::Column::MeetingId, meeting).await
    }
}
