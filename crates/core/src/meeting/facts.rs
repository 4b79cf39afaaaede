//! What is stored about a meeting itself.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{
    Capture, EventId, FinalPass, Held, Import, Indexing, Labelling, Language, MeetingId,
    ModelMinutes, Retranscription, Samples, Template, Timestamp, UserId, WorkspaceId,
};

/// All that is stored about a meeting and its captures. The store reads and writes this; other
/// code goes through [`crate::Meeting`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MeetingFacts {
    pub id: MeetingId,
    pub workspace: WorkspaceId,
    /// The workspace that it was made in, once it has been moved.
    pub first_workspace: Option<WorkspaceId>,
    pub owner: UserId,
    /// The person who made it, once it has been handed over.
    pub first_owner: Option<UserId>,
    /// When it last changed owners.
    pub handed_over_at: Option<Timestamp>,
    pub title: String,
    pub tags: Vec<String>,
    /// Chosen by its owner, or detected on its first clear speech.
    pub language: Option<Language>,
    /// The speech model, if not the default.
    pub model: Option<String>,
    /// Only its owner sees it.
    pub private: bool,
    /// The file that it is made from, if it was not recorded.
    pub import: Option<Import>,
    /// Made for audio that was recorded earlier, so it never counts as the meeting in progress.
    pub backlog: bool,
    pub created_at: Timestamp,
    /// When it was held, if a person or its file has said.
    pub held: Option<Held>,
    /// The name of its owner's time zone when it was made.
    pub time_zone: Option<String>,
    /// The calendar event that it was recorded for.
    pub event: Option<EventId>,
    /// The names of those who were invited.
    pub invitees: Vec<String>,
    /// Set once it has ended.
    pub ending: Option<Ending>,
    /// A deleted meeting keeps its id, so that a late retry cannot create it again.
    pub deleted: bool,
    /// In the order in which they were opened.
    pub captures: Vec<Capture>,
    /// How much audio the object store holds.
    pub stored_samples: Samples,
    /// Its kept audio is to be compressed. This is settled with the date of the audio's deletion.
    pub compresses_audio: bool,
    /// It was moved, before that was settled, out of a workspace that keeps audio exactly.
    pub stays_lossless: bool,
    /// How many speech rows have been committed.
    pub speech_count: i64,
    /// The rows up to this number belonged to an earlier transcription.
    pub speech_discarded: i64,
    /// Goes up when a job changes or replaces rows that readers may have. They are then sent every
    /// row again.
    pub edition: i64,
    /// How many times a person has written or removed a row, or rows have got other speakers. A row
    /// is stored with the count of its latest correction, so that readers can be sent only that row.
    pub correction_count: i64,
    /// How many unclear stretches have been numbered.
    pub unclear_count: i64,
    /// Its speakers, and how far they are told apart.
    pub labelling: Labelling,
    /// How far the index of its passages has come.
    pub indexing: Indexing,
    /// A new transcript that is under way, or the last one if it came to nothing.
    pub retranscription: Option<Retranscription>,
    /// Whether the final model takes part.
    pub final_pass: FinalPass,
    /// The models that wrote its transcript.
    pub written_by: BTreeSet<String>,
    /// The kind of minutes that a person last asked for. Without one, it is the workspace's.
    pub template: Option<Template>,
    /// The language that a person last asked for minutes in. Without one, it is the meeting's.
    pub minutes_language: Option<Language>,
    /// A person has asked for new minutes.
    pub regenerate: bool,
    /// A local model's minutes that are to follow the excerpts, or why none did.
    pub model_minutes: Option<ModelMinutes>,
    /// The owner's choice for this meeting, in place of the workspace's.
    pub keep_audio_days: Option<u32>,
    /// The revision of the minutes that the workspace's webhook has not been told of yet.
    pub unannounced: Option<i32>,
    /// Its first minutes have yet to be posted to the workspace's chat.
    pub awaits_chat: bool,
    /// New objects are written under this generation; see [`crate::Meeting::begin_deletion`].
    pub generation: Generation,
    /// Until then, an upload URL that was handed out may still put an object in the store.
    pub uploads_until: Option<Timestamp>,
}

/// A number in the key of each of a meeting's objects. Deleting the audio raises it, and then
/// removes every object with a lower one. Compression does too, but spares those that rows name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Generation(pub i64);

/// When a meeting ended, and how far the steps that follow its transcript have come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub at: Timestamp,
    /// The minutes and the deletion wait for announced chunks until then.
    pub wait_until: Timestamp,
    pub minutes: Step,
    pub deletion: Step,
    /// The audio is kept until then. The date is set once the transcript is complete.
    pub keep_until: Option<Timestamp>,
}

/// How far the minutes, or the deletion of the audio, have come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// To be done, once the steps that it depends on are.
    Due,
    /// Begun, and it cannot be called off.
    Running,
    Failed,
    Done,
}
