//! Ieum's rules, as plain functions of state, input and time. No I/O, clock or async.
//!
//! A [`Meeting`] holds the stored facts. Each rule is a method that changes them, and may report an
//! [`Event`], or returns a [`Refusal`]. The timeline and the [`Work`] that is due are worked out
//! from the facts.

mod access;
mod ask;
mod calendar;
mod durations;
mod ids;
mod language;
mod meeting;
mod merge;
mod minutes;
mod recording;
mod refusal;
mod speakers;
mod terms;
pub mod text;
mod transcript;
mod units;
mod work;

pub use access::{Denial, Preferences, Right, Role};
pub use ask::{Indexed, Indexing};
pub use calendar::{Calendar, CalendarEvent, FeedFailure, MAX_INVITEES, Timing};
pub use durations::{Durations, slack};
pub use ids::{
    AttemptId, CaptureId, CredentialId, EventId, FeedId, JobId, MeetingId, NoteId, UserId,
    WorkerId, WorkspaceId,
};
pub use language::{Language, UnknownLanguage};
pub use meeting::{
    Choices, Credits, Ending, Event, Generation, Held, Meeting, MeetingFacts, Step, TagLimit,
};
pub use merge::{Conflict, merge_list, merge_value};
pub use minutes::{
    Minutes, MinutesItem, MinutesMark, MinutesSource, ModelMinutes, ModelMinutesFailure, Note,
    Template,
};
pub(crate) use recording::FileOutline;
pub use recording::{
    AudioState, Capture, Checksum, Chunk, CloseReason, Closed, DeclaredLength, Deletion, Gap,
    Import, ImportFailure, ImportStage, ImportedText, MAX_CHUNK_BYTES, MAX_FILE_BYTES,
    MAX_KEEP_AUDIO_DAYS, Open, OpenMode, PART_BYTES, Stop, Track, Written,
};
pub use refusal::Refusal;
pub(crate) use speakers::Roster;
pub use speakers::{
    Attendee, ENOUGH_VOICE, Identities, Labelling, LabellingState, MAX_SPEAKERS, Naming, Person,
    Relabelled, RememberedVoice, Speaker, SpeakerId, StoredUtterance, Utterance, VOICE_WINDOW,
    Voiceprint,
};
pub use terms::{MAX_TERM_CHARS, Suggestion, Swap};
pub(crate) use transcript::Progress;
pub use transcript::{
    Changes, Cursor, FINAL_STEP, FinalPass, FinalPassFailure, Findings, Layout, Pass, PauseCause,
    Retranscription, RetranscriptionFailure, Row, RowId, RowKind, Source, Speech, Stretch,
    Timeline, Totals, Unclear, UnrecordedCause, UntranscribedCause, Wordless, has_words,
    move_citations, shares_time,
};
pub use units::{BYTES_PER_SAMPLE, Millis, SAMPLE_RATE, Samples, Timestamp};
pub use work::{
    Claim, Failure, Fence, JobKind, JobLease, MeetingState, ModelDownload, Queue, Task,
    UnknownTask, Work,
};
