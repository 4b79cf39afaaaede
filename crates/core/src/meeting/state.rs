//! Making or loading a meeting, and reading it.

use std::collections::BTreeSet;

use crate::{
    Capture, CaptureId, Event, FinalPass, Generation, Import, Indexing, Labelling, Language,
    MeetingFacts, MeetingId, Refusal, Retranscription, Samples, Template, Timestamp, Track, UserId,
    WorkspaceId,
};

/// A meeting. It changes only through its methods, which hold its rules and lie in the folder of
/// their topic. A change that needs more than saving the facts is reported as an [`Event`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meeting {
    pub(crate) facts: MeetingFacts,
    events: Vec<Event>,
}

/// What a person chooses when they make a meeting.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub title: String,
    /// Without one, it is detected.
    pub language: Option<Language>,
    /// It is for audio that was recorded earlier.
    pub backlog: bool,
    /// Only its owner sees it.
    pub private: bool,
    /// Without it, the workspace's choice holds.
    pub keep_audio_days: Option<u32>,
    /// The name of the time zone that they are in.
    pub time_zone: Option<String>,
}

impl Meeting {
    /// A meeting in which nothing has been recorded yet.
    pub fn new(
        id: MeetingId,
        workspace: WorkspaceId,
        owner: UserId,
        choices: Choices,
        clock: Timestamp,
    ) -> Self {
        let Choices { title, language, backlog, private, keep_audio_days, time_zone } = choices;
        Self::from_facts(MeetingFacts {
            id,
            workspace,
            first_workspace: None,
            owner,
            first_owner: None,
            handed_over_at: None,
            title,
            tags: Vec::new(),
            language,
            model: None,
            private,
            import: None,
            backlog,
            created_at: clock,
            held: None,
            time_zone,
            event: None,
            invitees: Vec::new(),
            ending: None,
            deleted: false,
            captures: Vec::new(),
            stored_samples: Samples::ZERO,
            compresses_audio: false,
            stays_lossless: false,
            speech_count: 0,
            speech_discarded: 0,
            edition: 0,
            correction_count: 0,
            unclear_count: 0,
            labelling: Labelling::default(),
            indexing: Indexing::default(),
            retranscription: None,
            final_pass: FinalPass::Off,
            written_by: BTreeSet::new(),
            template: None,
            minutes_language: None,
            regenerate: false,
            model_minutes: None,
            keep_audio_days,
            unannounced: None,
            awaits_chat: false,
            generation: Generation::default(),
            uploads_until: None,
        })
    }

    /// The meeting as the store has read it.
    pub fn from_facts(facts: MeetingFacts) -> Self {
        Self { facts, events: Vec::new() }
    }

    /// What the store has to write.
    pub fn facts(&self) -> &MeetingFacts {
        &self.facts
    }

    /// What has happened to it since it was made or read, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Its id, which the client made up.
    pub fn id(&self) -> MeetingId {
        self.facts.id
    }

    /// The workspace whose members see it.
    pub fn workspace(&self) -> WorkspaceId {
        self.facts.workspace
    }

    /// The person in charge of it: who made it, until it is handed over.
    pub fn owner(&self) -> UserId {
        self.facts.owner
    }

    /// Its title, which may be empty.
    pub fn title(&self) -> &str {
        &self.facts.title
    }

    /// The language that was chosen or detected, if any yet.
    pub fn language(&self) -> Option<Language> {
        self.facts.language
    }

    /// The speech model, if not the default.
    pub fn model(&self) -> Option<&str> {
        self.facts.model.as_deref()
    }

    /// Whether only its owner sees it.
    pub fn is_private(&self) -> bool {
        self.facts.private
    }

    /// The file that it is made from, if it was not recorded.
    pub fn import(&self) -> Option<&Import> {
        self.facts.import.as_ref()
    }

    /// When it was made or, if its audio is older, held.
    pub fn created_at(&self) -> Timestamp {
        self.facts.created_at
    }

    /// The name of the time zone in which it was held, if that is known.
    pub fn time_zone(&self) -> Option<&str> {
        self.facts.time_zone.as_deref()
    }

    /// When it ended, if it has.
    pub fn ended_at(&self) -> Option<Timestamp> {
        self.facts.ending.map(|ending| ending.at)
    }

    /// The highest number that one of its speech rows has.
    pub fn speech_count(&self) -> i64 {
        self.facts.speech_count
    }

    /// The speech rows up to this number belonged to an earlier transcript.
    pub fn speech_discarded(&self) -> i64 {
        self.facts.speech_discarded
    }

    /// A new transcript that is under way, or the last one if it came to nothing.
    pub fn retranscription(&self) -> Option<&Retranscription> {
        self.facts.retranscription.as_ref()
    }

    /// The kind of minutes that a person last asked for, in place of the workspace's.
    pub fn template(&self) -> Option<&Template> {
        self.facts.template.as_ref()
    }

    /// How long its owner chose to keep the audio, in place of the workspace's choice.
    pub fn keep_audio_days(&self) -> Option<u32> {
        self.facts.keep_audio_days
    }

    /// The generation under which its new objects are written.
    pub fn generation(&self) -> Generation {
        self.facts.generation
    }

    /// Its captures, in the order in which they were opened.
    pub fn captures(&self) -> &[Capture] {
        &self.facts.captures
    }

    /// The capture with this id.
    pub fn capture(&self, id: CaptureId) -> Result<&Capture, Refusal> {
        self.facts.captures.iter().find(|capture| capture.id == id).ok_or(Refusal::UnknownCapture)
    }

    /// The capture that has not been closed. There is at most one.
    pub fn open_capture(&self) -> Option<&Capture> {
        self.facts.captures.iter().find(|capture| capture.is_open())
    }

    /// The capture that started last, not counting backlog captures.
    pub fn newest_capture(&self) -> Option<&Capture> {
        let live = self.facts.captures.iter().filter(|capture| !capture.backlog);
        live.max_by_key(|capture| capture.started_at)
    }

    pub(crate) fn report(&mut self, event: Event) {
        self.events.push(event);
    }

    pub(crate) fn capture_mut(&mut self, id: CaptureId) -> Result<&mut Capture, Refusal> {
        self.facts
            .captures
            .iter_mut()
            .find(|capture| capture.id == id)
            .ok_or(Refusal::UnknownCapture)
    }

    pub(crate) fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.facts.captures.iter().map(|capture| &capture.track)
    }

    pub(crate) fn tracks_mut(&mut self) -> impl Iterator<Item = &mut Track> {
        self.facts.captures.iter_mut().map(|capture| &mut capture.track)
    }
}
