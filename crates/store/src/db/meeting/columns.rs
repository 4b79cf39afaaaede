//! A meeting and its captures as rows, and back.

use ieum_core::{
    Capture, CaptureId, Closed, DeclaredLength, Ending, Generation, Meeting, MeetingId,
    MeetingState, Samples, Timestamp, UserId, WorkspaceId,
};

use crate::db::{
    Result,
    encoding::{from_json, from_word, to_json, to_word},
    tables::{captures, meetings},
};

pub fn meeting_row(meeting: &Meeting) -> meetings::Model {
    meetings::Model {
        id: meeting.id.0,
        workspace_id: meeting.workspace.0,
        owner_id: meeting.owner.0,
        title: meeting.title.clone(),
        language: meeting.language.map(to_word),
        model: meeting.model.clone(),
        private: meeting.private,
        import: meeting.import.as_ref().map(to_json),
        backlog: meeting.backlog,
        failed: meeting.state() == MeetingState::Failed,
        deleted: meeting.deleted,
        created_at: meeting.created_at.0,
        paused_since: meeting.paused_since().map(|since| since.0),
        ended_at: meeting.ending.map(|ending| ending.at.0),
        wait_until: meeting.ending.map(|ending| ending.wait_until.0),
        minutes_step: meeting.ending.map(|ending| to_word(ending.minutes)),
        deletion_step: meeting.ending.map(|ending| to_word(ending.deletion)),
        stored_samples: meeting.stored.0,
        keep_until: meeting.ending.and_then(|ending| ending.keep_until).map(|until| until.0),
        speech_count: meeting.speech_count,
        speech_discarded: meeting.speech_discarded,
        edition: meeting.edition,
        unclear_count: meeting.unclear_count,
        retranscription: meeting.retranscription.as_ref().map(to_json),
        template: meeting.template.as_ref().map(to_json),
        regenerate: meeting.regenerate,
        keep_audio_days: meeting.keep_audio_days.map(|days| days as i32),
        unannounced: meeting.unannounced,
        generation: meeting.generation.0,
        uploads_until: meeting.uploads_until.map(|until| until.0),
    }
}

pub fn meeting(row: meetings::Model, captures: Vec<captures::Model>) -> Result<Meeting> {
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
    Ok(Meeting {
        id: MeetingId(row.id),
        workspace: WorkspaceId(row.workspace_id),
        owner: UserId(row.owner_id),
        title: row.title,
        language: row.language.map(from_word).transpose()?,
        backlog: row.backlog,
        model: row.model,
        private: row.private,
        import: row.import.as_deref().map(from_json).transpose()?,
        created_at: Timestamp(row.created_at),
        ending,
        deleted: row.deleted,
        captures: captures.into_iter().map(capture).collect::<Result<_>>()?,
        stored: Samples(row.stored_samples),
        speech_count: row.speech_count,
        speech_discarded: row.speech_discarded,
        edition: row.edition,
        unclear_count: row.unclear_count,
        retranscription: row.retranscription.as_deref().map(from_json).transpose()?,
        template: row.template.as_deref().map(from_json).transpose()?,
        regenerate: row.regenerate,
        keep_audio_days: row.keep_audio_days.map(|days| days as u32),
        unannounced: row.unannounced,
        generation: Generation(row.generation),
        uploads_until: row.uploads_until.map(Timestamp),
    })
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

fn capture(row: captures::Model) -> Result<Capture> {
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
