//! A meeting's audio: who may record, which chunks are let in, how it ends, and when the audio goes.

mod admission;
mod capture;
mod chunk;
mod compression;
mod deletion;
mod ending;
mod import;
mod imported_text;
mod importing;
mod lease;
mod track;

pub use capture::{Capture, CloseReason, Closed, DeclaredLength, Stop};
pub use chunk::{AudioState, Checksum, Chunk, Gap, MAX_CHUNK_BYTES};
pub use deletion::{Deletion, MAX_KEEP_AUDIO_DAYS};
pub use import::{Import, ImportFailure, ImportStage, MAX_FILE_BYTES, PART_BYTES};
pub(crate) use imported_text::FileOutline;
pub use imported_text::ImportedText;
pub use lease::{Open, OpenMode, Written};
pub use track::Track;
