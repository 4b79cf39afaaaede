//! Transcript files in, exports out. These are pure functions of bytes and rows, with no I/O.

mod export;
mod labels;
mod read;
mod text;

pub use export::{
    Chat, Document, Format, MeetingDate, chat_message, export, heading_language, rttm,
};
pub use read::{MAX_TRANSCRIPT_BYTES, ReadError, TranscriptFile, is_transcript, read_transcript};
