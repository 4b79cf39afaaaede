//! Audio and video files in, as 16 kHz mono; WAV out.

mod error;
mod file;
pub mod pcm;

pub use error::MediaError;
pub use file::{Input, MAX_FILE_LENGTH, MediaFile};
pub use pcm::wav_header;
