//! Audio and video files in, as 16 kHz mono; WAV and Opus out.
//!
//! [`MediaFile`] first looks the file over (`repair`, `probe`, `skipped`). Then one ffmpeg decodes
//! each audio track, whose sound is laid out by its timestamps (`track`). Tracks that repeat each
//! other are lined up (`align`), and all channels become one (`mixer`).

mod adts;
mod align;
mod bytes;
mod error;
mod ffmpeg;
mod file;
mod frame;
mod limits;
mod matroska;
mod mixer;
pub mod opus;
pub mod pcm;
mod probe;
mod repair;
mod skipped;
mod source;
mod track;

pub use error::MediaError;
pub use file::{Input, MediaFile, Unrecorded};
pub use limits::{MAX_FILE_LENGTH, MAX_TRACKS};
pub use pcm::wav_header;
pub use source::Source;
