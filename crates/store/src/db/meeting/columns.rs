//! A meeting and its captures as rows, and back.

use ieum_core::{
    Capture, CaptureId, Closed, DeclaredLength, Ending, EventId, FinalPass, Generation, Held,
    Indexing, Labelling, Meeting, MeetingFacts, MeetingId, MeetingState, Samples, Timestamp,
    UserId, WorkspaceId,
};

use crate::db::{
    Result,
    encoding::{from_json, from_word, to_json, to_word},
    tables::{captures, meetings},
};

pub fn meeting_row(meeting: &Meeting) -> meetings::Model {
    let facts = meeting.facts();
    meetings::Model {
        id: facts.id.0,
        workspace_id: facts.workspace.0,
        first_workspace_id: facts.first_workspace.map(|id| id.0),
        owner_id: facts.owner.0,
        first_owner_id: facts.first_owner.map(|id| id.0),
        handed_over_at: facts.handed_over_at.map(|at| at.0),
        title: facts.title.clone(),
        tags: (!facts.tags.is_empty()).then(|| to_json(&facts.tags)),
        language: facts.language.map(to_word),
        model: facts.model.clone(),
        private: facts.private,
        import: facts.import.as_ref().map(to_json),
        backlog: facts.backlog,
        failed: meeting.state() == MeetingState::Failed,
        deleted: facts.deleted,
        created_at: facts.created_at.0,
        held_at: meeting.held_at().0,
        held_on: meeting.held_on().map(str::to_owned),
        held_given: facts.held.is_some(),
        time_zone: facts.time_zone.clone(),
        event_id: facts.event.map(|id| id.0),
        invitees: (!facts.invitees.is_empty()).then(|| to_json(&facts.invitees)),
        paused_since: meeting.paused_since().map(|since| since.0),
        ended_at: facts.ending.map(|ending| ending.at.0),
        wait_until: facts.ending.map(|ending| ending.wait_until.0),
        minutes_step: facts.ending.map(|ending| to_word(ending.minutes)),
        deletion_step: facts.ending.map(|ending| to_word(ending.deletion)),
        stored_samples: facts.stored_samples.0,
        compresses_audio: facts.compresses_audio,
        stays_lossless: facts.stays_lossless,
        keep_until: facts.ending.and_then(|ending| ending.keep_until).map(|until| until.0),
        speech_count: facts.speech_count,
        speech_discarded: facts.speech_discarded,
        edition: facts.edition,
        correction_count: facts.correction_count,
        unclear_count: facts.unclear_count,
        labelling: (facts.labelling != Labelling::default()).then(|| to_json(&facts.labelling)),
        text_revision: facts.indexing.revision,
        index_due_since: facts.indexing.due_since.map(|since| since.0),
        lacks_vectors: facts.indexing.lacks_vectors,
        retranscription: facts.retranscription.as_ref().map(to_json),
        final_pass: (facts.final_pass != FinalPass::Off).then(|| to_json(&facts.final_pass)),
        written_by: (!facts.written_by.is_empty()).then(|| to_json(&facts.written_by)),
        template: facts.template.as_ref().map(to_json),
        minutes_language: facts.minutes_language.map(to_word),
        regenerate: facts.regenerate,
        model_minutes: facts.model_minutes.as_ref().map(to_json),
        keep_audio_days: facts.keep_audio_days.map(|days| days as i32),
        unannounced: facts.unannounced,
        awaits_chat: facts.awaits_chat,
        generation: facts.generation.0,
        uploads_until: facts.uploads_until.map(|until| until.0),
        captures_stamp: None,
    }
}

pub fn meeting(row: meetings::Model, captures: Vec<Capture>) -> Result<Meeting> {
    let ending = match (row.ended_at, row.wait_until, row.minutes_step, row.deletion_step) {
        (Some(at), Some(wait_until), Some(minutes), Some(deletion)) => Some(Ending {
            at: Timestamp(at),
            wait_until: Timestamp(wait_until),
            minutes: from_word(minutes)?,
            deletion: from_word(deletion)?,
            keep_until: row.keep_until.map(Timestamp),
        }),
        _ => None,
    };
    Ok(Meeting::from_facts(MeetingFacts {
        id: MeetingId(row.id),
        workspace: WorkspaceId(row.workspace_id),
        first_workspace: row.first_workspace_id.map(WorkspaceId),
        owner: UserId(row.owner_id),
        first_owner: row.first_owner_id.map(UserId),
        handed_over_at: row.handed_over_at.map(Timestamp),
        title: row.title,
        tags: row.tags.as_deref().map(from_json).transpose()?.unwrap_or_default(),
        language: row.language.map(from_word).transpose()?,
        backlog: row.backlog,
        model: row.model,
        private: row.private,
        import: row.import.as_deref().map(from_json).transpose()?,
        created_at: Timestamp(row.created_at),
        held: row.held_given.then_some(Held { at: Timestamp(row.held_at), day: row.held_on }),
        time_zone: row.time_zone,
        event: row.event_id.map(EventId),
        invitees: row.invitees.as_deref().map(from_json).transpose()?.unwrap_or_default(),
        ending,
        deleted: row.deleted,
        captures,
        stored_samples: Samples(row.stored_samples),
        compresses_audio: row.compresses_audio,
        stays_lossless: row.stays_lossless,
        speech_count: row.speech_count,
        speech_discarded: row.speech_discarded,
        edition: row.edition,
        correction_count: row.correction_count,
        unclear_count: row.unclear_count,
        labelling: row.labelling.as_deref().map(from_json).transpose()?.unwrap_or_default(),
        indexing: Indexing {
            revision: row.text_revision,
            due_since: row.index_due_since.map(Timestamp),
            lacks_vectors: row.lacks_vectors,
        },
        retranscription: row.retranscription.as_deref().map(from_json).transpose()?,
        final_pass: row.final_pass.as_deref().map(from_json).transpose()?.unwrap_or_default(),
        written_by: row.written_by.as_deref().map(from_json).transpose()?.unwrap_or_default(),
        template: row.template.as_deref().map(from_json).transpose()?,
        minutes_language: row.minutes_language.map(from_word).transpose()?,
        regenerate: row.regenerate,
        model_minutes: row.model_minutes.as_deref().map(from_json).transpose()?,
        keep_audio_days: row.keep_audio_days.map(|days| days as u32),
        unannounced: row.unannounced,
        awaits_chat: row.awaits_chat,
        generation: Generation(row.generation),
        uploads_until: row.uploads_until.map(Timestamp),
    }))
}

pub fn capture_row(meeting: MeetingId, ordinal: usize, capture: &Capture) -> captures::Model {
    captures::Model {
        meeting_id: meeting.0,
        id: capture.id.0,
        ordinal: ordinal as i32,
        device: capture.device.clone(),
        backlog: capture.backlog,
        started_at: capture.started_at.0,
        signalled_at: capture.signalled_at.0,
        chunk_at: capture.chunk_at.0,
        closed_at: capture.closed.map(|closed| closed.at.0),
        stop: capture.stop().map(to_word),
        reason: capture.reason.map(to_word),
        declared_end: capture.declared.end.map(|end| end.0),
        declared_chunks: capture.declared.chunks.map(i64::from),
        track: to_json(&capture.track),
        listened_to: capture.listened_to.0,
    }
}

pub fn capture(row: captures::Model) -> Result<Capture> {
    let stop = row.stop.map(from_word).transpose()?;
    Ok(Capture {
        id: CaptureId(row.id),
        device: row.device,
        started_at: Timestamp(row.started_at),
        backlog: row.backlog,
        signalled_at: Timestamp(row.signalled_at),
        chunk_at: Timestamp(row.chunk_at),
        closed: row.closed_at.zip(stop).map(|(at, stop)| Closed { at: Timestamp(at), stop }),
        reason: row.reason.map(from_word).transpose()?,
        declared: DeclaredLength {
            end: row.declared_end.map(Samples),
            chunks: row.declared_chunks.map(|count| count as u32),
        },
        track: from_json(&row.track)?,
        listened_to: Samples(row.listened_to),
    })
}
