//! A meeting's stored facts, and what follows directly from them.

mod facts;

pub use facts::{Ending, Generation, Step};

use crate::{
    Capture, CaptureId, Import, Language, MeetingId, Refusal, Retranscription, Samples, Template,
    Timestamp, Track, UserId, WorkspaceId,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meeting {
    pub id: MeetingId,
    pub workspace: WorkspaceId,
    pub owner: UserId,
    pub title: String,
    /// Chosen by its owner, or detected on its first clear speech.
    pub language: Option<Language>,
    /// The speech model, if not the default.
    pub model: Option<String>,
    /// Only its owner sees it.
    pub private: bool,
    pub import: Option<Import>,
    /// Made for audio that was recorded earlier; it never counts as the meeting in progress.
    pub backlog: bool,
    pub created_at: Timestamp,
    pub ending: Option<Ending>,
    /// A deleted meeting keeps its id, so that a late retry cannot create it again.
    pub deleted: bool,
    /// In the order in which they were opened.
    pub captures: Vec<Capture>,
    /// How much audio the object store holds.
    pub stored: Samples,
    /// How many speech rows have been committed.
    pub speech_count: i64,
    /// The rows up to this number belonged to an earlier transcription.
    pub speech_discarded: i64,
    /// Goes up whenever text that readers may have is changed or discarded.
    pub edition: i64,
    /// How many unclear stretches have been numbered.
    pub unclear_count: i64,
    /// A new transcript that is under way, or the last one if it came to nothing.
    pub retranscription: Option<Retranscription>,
    /// The kind of minutes that a person last asked for. Without one, it is the workspace's.
    pub template: Option<Template>,
    /// A person has asked for new minutes.
    pub regenerate: bool,
    /// The owner's choice for this meeting, in place of the workspace's.
    pub keep_audio_days: Option<u32>,
    /// The revision of the minutes that the workspace's webhook has yet to hear of.
    pub unannounced: Option<i32>,
    /// New objects are written under this generation; see [`Meeting::begin_deletion`].
    pub generation: Generation,
    /// Until then, an upload URL that was handed out may still put an object in the store.
    pub uploads_until: Option<Timestamp>,
}

impl Meeting {
    pub fn new(id: MeetingId, workspace: WorkspaceId, owner: UserId, clock: Timestamp) -> Self {
        Self {
            id,
            workspace,
            owner,
            title: String::new(),
            language: None,
            model: None,
            private: false,
            import: None,
            backlog: false,
            created_at: clock,
            ending: None,
            deleted: false,
            captures: Vec::new(),
            stored: Samples::ZERO,
            speech_count: 0,
            speech_discarded: 0,
            edition: 0,
            unclear_count: 0,
            retranscription: None,
            template: None,
            regenerate: false,
            keep_audio_days: None,
            unannounced: None,
            generation: Generation::default(),
            uploads_until: None,
        }
    }

    pub fn ended_at(&self) -> Option<Timestamp> {
        self.ending.map(|ending| ending.at)
    }

    pub fn capture(&self, id: CaptureId) -> Result<&Capture, Refusal> {
        self.captures.iter().find(|capture| capture.id == id).ok_or(Refusal::UnknownCapture)
    }

    pub fn open_capture(&self) -> Option<&Capture> {
        self.captures.iter().find(|capture| capture.is_open())
    }

    /// The one that started last, backlog aside.
    pub fn newest_capture(&self) -> Option<&Capture> {
        let live = self.captures.iter().filter(|capture| !capture.backlog);
        live.max_by_key(|capture| capture.started_at)
    }

    pub(crate) fn capture_mut(&mut self, id: CaptureId) -> Result<&mut Capture, Refusal> {
        self.captures.iter_mut().find(|capture| capture.id == id).ok_or(Refusal::UnknownCapture)
    }

    pub(crate) fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.captures.iter().map(|capture| &capture.track)
    }

    pub(crate) fn tracks_mut(&mut self) -> impl Iterator<Item = &mut Track> {
        self.captures.iter_mut().map(|capture| &mut capture.track)
    }
}
