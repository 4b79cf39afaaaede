//! A meeting as the API shows it.

use axum::Json;
use ieum_core::{
    AudioState, CaptureId, Failure, FinalPassFailure, Import, LabellingState, Language, Layout,
    MeetingId, MeetingState, Millis, ModelMinutesFailure, RetranscriptionFailure, Timestamp,
    UserId, WorkspaceId,
};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{App, change::Snapshot};

#[derive(PartialEq, Serialize, ToSchema)]
pub struct Meeting {
    id: MeetingId,
    /// May be empty.
    title: String,
    tags: Vec<String>,
    state: MeetingState,
    /// Why it is `failed`.
    #[schema(required)]
    failure: Option<Failure>,
    /// Paused, and not because somebody asked.
    interrupted: bool,
    duration_ms: Millis,
    /// `kept` while any of it is, even if that is only an unclear stretch.
    audio: AudioState,
    /// All of the audio is there, to be played or transcribed again.
    audio_whole: bool,
    /// Its owner or its workspace keeps the audio until then.
    #[schema(required)]
    audio_until: Option<Timestamp>,
    /// The owner's choice for this meeting. Without one, the workspace's holds.
    #[schema(required)]
    keep_audio_days: Option<u32>,
    /// Some of its text has yet to be held against the voice, and the audio is kept until it has been.
    unchecked: bool,
    labelling: LabellingState,
    /// A new transcript that is under way, or the last one if it came to nothing.
    #[schema(required)]
    retranscription: Option<Retranscription>,
    /// The final transcript that is to replace the live text, or why the live text stands.
    #[schema(required)]
    final_pass: Option<FinalPass>,
    /// A local language model's minutes that are to follow the excerpts, or why none did.
    #[schema(required)]
    model_minutes: Option<ModelMinutes>,
    /// The speech models that wrote its transcript.
    models: Vec<String>,
    /// The names of those who were invited, if it was recorded for a calendar event.
    invitees: Vec<String>,
    /// The file that it is made from.
    #[schema(required)]
    import: Option<Import>,
    /// Only its owner sees it.
    private: bool,
    owner_id: UserId,
    /// The owner's name or, if they have given none, the start of their email address.
    owner_name: String,
    /// Who recorded or imported it. That is its owner, unless it has been handed over.
    recorder_id: UserId,
    recorder_name: String,
    workspace_id: WorkspaceId,
    /// Chosen or detected.
    #[schema(required)]
    language: Option<Language>,
    created_at: Timestamp,
    /// Its date. That is `created_at`, until a person or its file gives another.
    held_at: Timestamp,
    /// `YYYY-MM-DD`, if only the day is known. `held_at` is then its noon.
    #[schema(required)]
    held_on: Option<String>,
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

#[derive(PartialEq, Serialize, ToSchema)]
struct Retranscription {
    percent: u8,
    /// Null while it is under way.
    #[schema(required)]
    failure: Option<RetranscriptionFailure>,
}

#[derive(PartialEq, Serialize, ToSchema)]
struct FinalPass {
    /// Null until the meeting has ended, and once the pass is given up.
    #[schema(required)]
    percent: Option<u8>,
    /// Null while it is under way.
    #[schema(required)]
    failure: Option<FinalPassFailure>,
}

#[derive(PartialEq, Serialize, ToSchema)]
struct ModelMinutes {
    /// Null once they are given up.
    #[schema(required)]
    percent: Option<u8>,
    /// Null while they are being written.
    #[schema(required)]
    failure: Option<ModelMinutesFailure>,
}

#[derive(PartialEq, Serialize, ToSchema)]
struct Lease {
    capture_id: CaptureId,
    device: String,
}

#[derive(PartialEq, Serialize, ToSchema)]
struct PlacedCapture {
    id: CaptureId,
    device: String,
    start_ms: Millis,
    duration_ms: Millis,
}

pub fn show(app: &App, Snapshot { meeting, clock, credits }: &Snapshot) -> Json<Meeting> {
    let layout = Layout::of(meeting, &app.durations);
    let captures = layout.captures().map(|(capture, range)| PlacedCapture {
        id: capture.id,
        device: capture.device.clone(),
        start_ms: range.start,
        duration_ms: range.end - range.start,
    });
    let holder = meeting.lease(*clock, &app.durations);
    let (awaits_final_text, failure) = (meeting.awaits_final_text(), meeting.final_pass_failure());
    // While it is recorded, the share would change with every chunk, and viewers would fetch it.
    let percent = meeting.ended_at().filter(|_| awaits_final_text);
    let percent = percent.map(|_| meeting.retranscribed_percent());
    Json(Meeting {
        id: meeting.id(),
        title: meeting.title().to_owned(),
        tags: meeting.tags().to_vec(),
        state: meeting.state(),
        failure: meeting.failure(),
        interrupted: meeting.interrupted(),
        duration_ms: layout.duration(),
        audio: meeting.audio(),
        audio_whole: meeting.has_all_audio(),
        audio_until: meeting.audio_until(*clock),
        keep_audio_days: meeting.keep_audio_days(),
        unchecked: meeting.is_unchecked(),
        labelling: meeting.labelling_state(),
        retranscription: meeting.retranscription().filter(|_| !awaits_final_text).map(|again| {
            Retranscription { percent: meeting.retranscribed_percent(), failure: again.failure }
        }),
        final_pass: (awaits_final_text || failure.is_some())
            .then_some(FinalPass { percent, failure }),
        model_minutes: meeting.model_minutes().map(|state| match state {
            ieum_core::ModelMinutes::Writing { percent, .. } => {
                ModelMinutes { percent: Some(percent), failure: None }
            }
            ieum_core::ModelMinutes::Failed(failure) => {
                ModelMinutes { percent: None, failure: Some(failure) }
            }
        }),
        models: meeting.written_by().iter().cloned().collect(),
        invitees: meeting.invitees().to_vec(),
        import: meeting.import().cloned(),
        private: meeting.is_private(),
        owner_id: meeting.owner(),
        owner_name: credits.owner.clone(),
        recorder_id: meeting.recorder(),
        recorder_name: credits.recorder.clone(),
        workspace_id: meeting.workspace(),
        language: meeting.language(),
        created_at: meeting.created_at(),
        held_at: meeting.held_at(),
        held_on: meeting.held_on().map(str::to_owned),
        ended_at: meeting.ended_at(),
        newest_capture_id: meeting.newest_capture().map(|capture| capture.id),
        lease: holder.map(|holder| Lease { capture_id: holder.id, device: holder.device.clone() }),
        captures: captures.collect(),
    })
}
