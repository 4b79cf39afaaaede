//! A meeting as the API shows it.

use axum::{Json, http::StatusCode};
use ieum_core::{
    AudioState, CaptureId, Import, Language, Layout, MeetingId, MeetingState, Millis, Timestamp,
    UserId, WorkspaceId, Written,
};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{App, actions::meetings::Seen};

#[derive(Serialize, ToSchema)]
pub struct Meeting {
    id: MeetingId,
    /// May be empty.
    title: String,
    state: MeetingState,
    /// Paused, and not because somebody asked.
    interrupted: bool,
    duration_ms: Millis,
    audio: AudioState,
    /// Its workspace keeps the audio until then.
    #[schema(required)]
    audio_until: Option<Timestamp>,
    /// The file that it is made from.
    #[schema(required)]
    import: Option<Import>,
    /// Only its owner sees it.
    private: bool,
    owner_id: UserId,
    workspace_id: WorkspaceId,
    /// Chosen or detected.
    #[schema(required)]
    language: Option<Language>,
    created_at: Timestamp,
    #[schema(required)]
    ended_at: Option<Timestamp>,
    /// What a takeover's `replaces` has to name.
    #[schema(required)]
    newest_capture_id: Option<CaptureId>,
    /// Who is recording, while their lease is live.
    #[schema(required)]
    lease: Option<Lease>,
    /// In order of start.
    captures: Vec<PlacedCapture>,
}

#[derive(Serialize, ToSchema)]
struct Lease {
    capture_id: CaptureId,
    device: String,
}

#[derive(Serialize, ToSchema)]
struct PlacedCapture {
    id: CaptureId,
    device: String,
    start_ms: Millis,
    duration_ms: Millis,
}

pub fn show(app: &App, Seen { meeting, clock }: &Seen) -> Json<Meeting> {
    let layout = Layout::of(meeting, &app.durations);
    let captures = layout.captures().map(|(capture, range)| PlacedCapture {
        id: capture.id,
        device: capture.device.clone(),
        start_ms: range.start,
        duration_ms: range.end - range.start,
    });
    let holder = meeting.lease(*clock, &app.durations);
    Json(Meeting {
        id: meeting.id,
        title: meeting.title.clone(),
        state: meeting.state(),
        interrupted: meeting.interrupted(),
        duration_ms: layout.duration(),
        audio: meeting.audio(),
        audio_until: meeting.audio_until(*clock),
        import: meeting.import.clone(),
        private: meeting.private,
        owner_id: meeting.owner,
        workspace_id: meeting.workspace,
        language: meeting.language,
        created_at: meeting.created_at,
        ended_at: meeting.ended_at(),
        newest_capture_id: meeting.newest_capture().map(|capture| capture.id),
        lease: holder.map(|holder| Lease { capture_id: holder.id, device: holder.device.clone() }),
        captures: captures.collect(),
    })
}

pub fn status(written: Written) -> StatusCode {
    match written {
        Written::Created => StatusCode::CREATED,
        Written::Repeated => StatusCode::OK,
    }
}
