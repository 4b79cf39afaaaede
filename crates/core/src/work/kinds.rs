//! Each kind of job: its name, its queue, how urgent it is and how it is retried.

use std::{fmt, str::FromStr};

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{CaptureId, Meeting, Millis};

/// Queues are split by the resource that they use, so that one kind of work never stalls another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Queue {
    Speech,
    Minutes,
    Housekeeping,
    Imports,
    Webhooks,
}

impl Queue {
    /// Every queue.
    pub const ALL: [Self; 5] =
        [Self::Speech, Self::Minutes, Self::Housekeeping, Self::Imports, Self::Webhooks];

    /// Its name in the database and in metrics.
    pub fn name(self) -> &'static str {
        match self {
            Self::Speech => "speech",
            Self::Minutes => "minutes",
            Self::Housekeeping => "housekeeping",
            Self::Imports => "imports",
            Self::Webhooks => "webhooks",
        }
    }
}

/// What a job does to its meeting. A meeting has at most one job for each task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    /// Transcribes one window of a capture. Short steps let meetings take turns.
    Transcribe(CaptureId),
    /// The same, for a transcript that is to replace the present one.
    TranscribeAgain(CaptureId),
    /// Has the final model transcribe one passage.
    FinalPass(CaptureId),
    /// Gives the final pass up, once it has kept the meeting waiting for too long.
    GiveUpFinalPass,
    /// Checks one window's text against its voice, if that could not be done when it was
    /// transcribed.
    CheckWords(CaptureId),
    /// Turns some of a capture's audio into utterances with voiceprints.
    HearVoices(CaptureId),
    /// Groups all utterances into people, and gives the rows their speakers.
    LabelSpeakers,
    /// Turns an imported file into chunks.
    DecodeImport,
    /// Compresses a minute of kept audio or, after the last, deletes the originals.
    CompressAudio,
    /// Writes the minutes, or makes one request to a language model towards them.
    WriteMinutes,
    /// Makes one request to the local language model, whose minutes follow the excerpts.
    AskLocalModel,
    /// Brings the index of its passages up to date, and gives some of them their vectors.
    IndexPassages,
    /// Deletes the audio that is no longer needed.
    DeleteAudio,
    /// Deletes the voiceprints, once their time is over.
    DeleteVoiceprints,
    /// Tells the workspace's webhook that the minutes are ready.
    Announce,
}

/// How one kind of job is named, queued and retried.
pub struct JobKind {
    /// Its name in the database.
    pub name: &'static str,
    pub queue: Queue,
    /// Within its queue, lower goes first.
    priority: i32,
    /// How often it may fail before it is given up. An outage does not count.
    pub(super) attempts: i32,
    /// The wait after the first failure, the factor for each further one, and the longest wait.
    backoff_seconds: (i64, i64, i64),
}

/// Old meetings' vectors come after fresh changes, and after their words, which the upgrade queues at 2.
const CATCH_UP_PRIORITY: i32 = 3;

impl JobKind {
    /// Later text waits while a window is retried, so it has few attempts.
    const TRANSCRIBE: Self = Self {
        name: "transcribe",
        queue: Queue::Speech,
        priority: 0,
        attempts: 5,
        backoff_seconds: (1, 2, 4),
    };
    const TRANSCRIBE_AGAIN: Self =
        Self { name: "transcribe_again", priority: 1, ..Self::TRANSCRIBE };
    /// Its steps are long, so a worker takes them beside the others and never in their place.
    pub const FINAL_PASS: Self = Self { name: "final_pass", priority: 3, ..Self::TRANSCRIBE };
    /// In a queue that moves when speech does not.
    const GIVE_UP_FINAL_PASS: Self = Self { name: "give_up_final_pass", ..Self::DELETE_AUDIO };
    /// The late check. A worker without a witness leaves these jobs to others.
    pub const CHECK_WORDS: Self = Self { name: "check_words", priority: 2, ..Self::TRANSCRIBE };
    /// Behind live text. A worker whose models for it are not ready leaves these jobs to others.
    pub const HEAR_VOICES: Self = Self { name: "hear_voices", priority: 1, ..Self::TRANSCRIBE };
    /// It needs no model, so it does not wait for a speech engine.
    const LABEL_SPEAKERS: Self =
        Self { name: "label_speakers", queue: Queue::Housekeeping, ..Self::TRANSCRIBE };
    const DECODE_IMPORT: Self = Self {
        name: "decode_import",
        queue: Queue::Imports,
        priority: 0,
        attempts: 8,
        backoff_seconds: (1, 2, 8),
    };
    /// With the imports, whose workers have ffmpeg, and behind them.
    const COMPRESS_AUDIO: Self =
        Self { name: "compress_audio", priority: 2, ..Self::DECODE_IMPORT };
    const WRITE_MINUTES: Self = Self {
        name: "write_minutes",
        queue: Queue::Minutes,
        priority: 0,
        attempts: 8,
        backoff_seconds: (2, 2, 32),
    };
    /// Its steps take minutes, so a worker takes them beside other meetings' excerpts.
    pub const ASK_LOCAL_MODEL: Self = Self {
        name: "ask_local_model",
        queue: Queue::Minutes,
        priority: 0,
        attempts: 4,
        backoff_seconds: (2, 3, 18),
    };
    /// Nothing waits for it. It has a lane of its own, and only idle cores.
    pub const INDEX_PASSAGES: Self = Self { name: "index_passages", ..Self::ASK_LOCAL_MODEL };
    /// It is never given up: audio must go, however long that takes.
    const DELETE_AUDIO: Self = Self {
        name: "delete_audio",
        queue: Queue::Housekeeping,
        priority: 0,
        attempts: i32::MAX,
        backoff_seconds: (1, 2, 8),
    };
    const DELETE_VOICEPRINTS: Self = Self { name: "delete_voiceprints", ..Self::DELETE_AUDIO };
    /// The receiver may be down for a while, so the attempts spread over four hours.
    const ANNOUNCE: Self = Self {
        name: "announce",
        queue: Queue::Webhooks,
        priority: 0,
        attempts: 8,
        backoff_seconds: (3, 4, 4 * 3600),
    };

    /// The kinds of job that wait in a queue.
    pub fn of(queue: Queue) -> impl Iterator<Item = &'static Self> {
        Task::all(CaptureId(Uuid::nil())).map(Task::kind).filter(move |kind| kind.queue == queue)
    }

    /// The priority of this kind of job for a meeting; lower goes first. Somebody may be watching a
    /// live meeting's text come in, so imports wait for it.
    pub fn priority(&self, meeting: &Meeting) -> i32 {
        if self.name == Self::INDEX_PASSAGES.name && meeting.is_catching_up() {
            return CATCH_UP_PRIORITY;
        }
        self.priority.max(i32::from(!meeting.is_live()))
    }

    /// The wait after this many failures. After the last attempt it is short, since all that is
    /// left is to give the job up.
    pub(super) fn backoff(&self, failures: i32) -> Millis {
        let (first, factor, longest) = self.backoff_seconds;
        let doublings = if failures < self.attempts { (failures - 1).max(0) as u32 } else { 0 };
        Millis::seconds(first.saturating_mul(factor.saturating_pow(doublings)).min(longest))
    }
}

impl Task {
    /// How jobs for this task are queued and retried.
    pub fn kind(self) -> &'static JobKind {
        match self {
            Self::Transcribe(_) => &JobKind::TRANSCRIBE,
            Self::TranscribeAgain(_) => &JobKind::TRANSCRIBE_AGAIN,
            Self::FinalPass(_) => &JobKind::FINAL_PASS,
            Self::GiveUpFinalPass => &JobKind::GIVE_UP_FINAL_PASS,
            Self::CheckWords(_) => &JobKind::CHECK_WORDS,
            Self::HearVoices(_) => &JobKind::HEAR_VOICES,
            Self::LabelSpeakers => &JobKind::LABEL_SPEAKERS,
            Self::DeleteVoiceprints => &JobKind::DELETE_VOICEPRINTS,
            Self::DecodeImport => &JobKind::DECODE_IMPORT,
            Self::CompressAudio => &JobKind::COMPRESS_AUDIO,
            Self::WriteMinutes => &JobKind::WRITE_MINUTES,
            Self::AskLocalModel => &JobKind::ASK_LOCAL_MODEL,
            Self::IndexPassages => &JobKind::INDEX_PASSAGES,
            Self::DeleteAudio => &JobKind::DELETE_AUDIO,
            Self::Announce => &JobKind::ANNOUNCE,
        }
    }

    /// The queue that its jobs wait in.
    pub fn queue(self) -> Queue {
        self.kind().queue
    }

    /// One of each kind. Those that work on a capture get this one.
    fn all(capture: CaptureId) -> impl Iterator<Item = Self> {
        [
            Self::Transcribe(capture),
            Self::TranscribeAgain(capture),
            Self::FinalPass(capture),
            Self::GiveUpFinalPass,
            Self::CheckWords(capture),
            Self::HearVoices(capture),
            Self::LabelSpeakers,
            Self::DecodeImport,
            Self::CompressAudio,
            Self::WriteMinutes,
            Self::AskLocalModel,
            Self::IndexPassages,
            Self::DeleteAudio,
            Self::DeleteVoiceprints,
            Self::Announce,
        ]
        .into_iter()
    }
}

/// The stored form: the kind's name and, if it has one, the capture.
impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Transcribe(id)
            | Self::TranscribeAgain(id)
            | Self::FinalPass(id)
            | Self::CheckWords(id)
            | Self::HearVoices(id) => {
                write!(f, "{} {id}", self.kind().name)
            }
            _ => f.write_str(self.kind().name),
        }
    }
}

/// A stored job names a task that this version does not have.
#[derive(Debug, thiserror::Error)]
#[error("unknown task")]
pub struct UnknownTask;

impl FromStr for Task {
    type Err = UnknownTask;

    fn from_str(text: &str) -> Result<Self, UnknownTask> {
        let capture = text.split_once(' ').and_then(|(_, id)| id.parse().ok());
        let mut tasks = Self::all(capture.unwrap_or(CaptureId(Uuid::nil())));
        tasks.find(|task| task.to_string() == text).ok_or(UnknownTask)
    }
}
