//! Why a rule says no. A refusal changes nothing.

use crate::CaptureId;

/// Why a rule turned a request down. Its message is for the caller to read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The meeting has no such capture.")]
    UnknownCapture,
    #[error("The meeting has no such row.")]
    UnknownRow,
    #[error("The meeting has no such speaker.")]
    UnknownSpeaker,
    #[error("A meeting has at most 100 speakers.")]
    TooManySpeakers,
    #[error("This speaker is named as somebody else; the meeting's owner can change that.")]
    SpeakerTaken,
    #[error("That is less than 8 s of one person's voice, or its voiceprints have been deleted.")]
    TooLittleVoice,
    #[error("The meeting has ended.")]
    MeetingEnded,
    #[error("Another tab or device is recording this meeting.")]
    LeaseHeld { capture: CaptureId, device: String },
    #[error("Another tab or device has taken over.")]
    TakenOver,
    #[error("The capture is closed; open a new one.")]
    CaptureClosed,
    #[error("Recording went on after the time of this request to end.")]
    ResumedSince,
    #[error("A chunk is one or more 16-bit samples.")]
    BadAudio,
    #[error("A chunk holds at most 30 s of audio.")]
    ChunkTooLarge,
    #[error("The audio does not have the given SHA-256.")]
    ChecksumMismatch,
    #[error("Other audio is stored under this sequence number or at this position.")]
    ChunkConflict,
    #[error("The meeting has reached its length limit.")]
    LengthLimit,
    #[error("A meeting has at most 1,000 captures, and a capture at most 5,000 holes.")]
    TooManyPieces,
    #[error("Nothing in this meeting has failed.")]
    NotFailed,
    #[error("The meeting has not finished yet.")]
    NotFinished,
    #[error("Pause or end the recording, or let the file arrive, before handing the meeting over.")]
    StillArriving,
    #[error("The audio has been deleted.")]
    AudioDeleted,
    #[error("A meeting is either recorded or made from one file.")]
    ImportConflict,
    #[error("The file is empty.")]
    EmptyFile,
    #[error("A file has at most 8 GiB.")]
    FileTooLarge,
    #[error("The file has no part of this number and size.")]
    BadPart,
    #[error("Some of the file's parts have not arrived.")]
    PartsMissing,
}
