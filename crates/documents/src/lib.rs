//! Transcript files in, exports out. These are pure functions of bytes and rows, with no I/O.

mod export;
mod labels;
mod read;

pub use export::{Document, Format, export, heading_language, rttm};
pub use read::{MAX_TRANSCRIPT_BYTES, ReadError, read_transcript};
