//! The timeline as its readers see it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Attendee, AudioState, Millis, SpeakerId, Timestamp};

/// Every moment of a meeting, accounted for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Timeline {
    /// In order of start. Time that no row covers was silence.
    pub rows: Vec<Row>,
    pub totals: Totals,
    /// Those who have a row or a name, in order of id.
    #[serde(default)]
    #[schema(required)]
    pub speakers: Vec<Attendee>,
}

/// Names a row within its meeting. Opaque to clients.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
pub struct RowId(pub String);

/// One stretch of the timeline.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct Row {
    pub id: RowId,
    pub start_ms: Millis,
    pub end_ms: Millis,
    #[serde(flatten)]
    pub kind: RowKind,
}

/// What a row stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RowKind {
    Speech {
        text: String,
        /// Null until the voice is known. It may change until the meeting's labelling is done.
        #[schema(required)]
        speaker: Option<SpeakerId>,
    },
    /// On the timeline, with no audio.
    Unrecorded { cause: UnrecordedCause },
    /// Audio that has no text.
    Untranscribed {
        /// Its text will not come by itself.
        failed: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        cause: Option<UntranscribedCause>,
        /// Of an unclear row: whether it can still be played.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        audio: Option<AudioState>,
        /// Of an unclear row: when its audio goes, once that is settled.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        audio_until: Option<Timestamp>,
    },
    /// Between captures, or from an interruption to the meeting's end. It takes no room on the timeline.
    Pause { cause: PauseCause, duration_ms: Millis },
}

/// Why a stretch of the timeline has no audio.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum UnrecordedCause {
    Sleep,
    Microphone,
    /// A device recorded this and has not sent it. The row goes when it arrives.
    NotUploaded,
    /// Part of a file, or a stored chunk, cannot be read.
    Damaged,
    /// The device was too busy, and dropped sound.
    Overloaded,
    /// An imported file's time goes on here, and its sound does not.
    NotInFile,
}

/// Why audio has no text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum UntranscribedCause {
    /// Somebody spoke, and no words could be made out.
    Unclear,
}

/// Whether somebody asked for a pause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PauseCause {
    Paused,
    Interrupted,
}

/// Each moment counts once, as the first that applies of speech, untranscribed, silence and
/// unrecorded, so those four add up to `duration_ms`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Totals {
    pub duration_ms: Millis,
    pub speech_ms: Millis,
    pub untranscribed_ms: Millis,
    pub silence_ms: Millis,
    pub unrecorded_ms: Millis,
    /// The pause rows' durations, which are not part of `duration_ms`.
    pub paused_ms: Millis,
}

impl Timeline {
    /// Whether anybody's words are on it.
    pub fn has_speech(&self) -> bool {
        self.rows.iter().any(|row| row.text().is_some())
    }
}

impl RowId {
    /// The id of the speech row with this number.
    pub fn speech(number: i64) -> Self {
        Self(format!("speech-{number}"))
    }

    /// The row's number, if this is the id of a speech row.
    pub fn speech_number(&self) -> Option<i64> {
        self.0.strip_prefix("speech-")?.parse().ok().filter(|&number| *self == Self::speech(number))
    }

    /// The id of the unclear row with this number.
    pub fn unclear(number: i64) -> Self {
        Self(format!("unclear-{number}"))
    }
}

impl RowKind {
    /// The kind of words whose speaker is not known.
    pub fn speech(text: impl Into<String>) -> Self {
        Self::Speech { text: text.into(), speaker: None }
    }

    /// The kind of audio that waits for its text or, if that `failed`, for a retry.
    pub const fn untranscribed(failed: bool) -> Self {
        Self::Untranscribed { failed, cause: None, audio: None, audio_until: None }
    }

    /// The kind of voice in which no words could be made out.
    pub const fn unclear(audio: Option<AudioState>, audio_until: Option<Timestamp>) -> Self {
        let cause = Some(UntranscribedCause::Unclear);
        Self::Untranscribed { failed: true, cause, audio, audio_until }
    }

    /// Whether it is voice in which no words could be made out.
    pub fn is_unclear(&self) -> bool {
        matches!(self, Self::Untranscribed { cause: Some(UntranscribedCause::Unclear), .. })
    }
}

impl Row {
    /// What was said, if it is a speech row.
    pub fn text(&self) -> Option<&str> {
        match &self.kind {
            RowKind::Speech { text, .. } => Some(text),
            _ => None,
        }
    }

    /// Who said it, if it is a speech row and that is known.
    pub fn speaker(&self) -> Option<SpeakerId> {
        match self.kind {
            RowKind::Speech { speaker, .. } => speaker,
            _ => None,
        }
    }

    /// Whether the meeting may have gone on here without being recorded.
    pub fn is_missing(&self) -> bool {
        matches!(
            self.kind,
            RowKind::Unrecorded { .. } | RowKind::Pause { cause: PauseCause::Interrupted, .. }
        )
    }
}
