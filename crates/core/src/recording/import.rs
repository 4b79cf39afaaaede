//! The file that a meeting is made from, and how far its import has come.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Refusal;

/// The size of each part of a file but the last. It is under the 1 MB that proxies allow a request
/// by default.
pub const PART_BYTES: u64 = 960_000;
/// The size of the largest file that can be imported.
pub const MAX_FILE_BYTES: u64 = 8 << 30;

/// Its JSON form is stored in the database.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Import {
    pub name: String,
    pub bytes: u64,
    pub stage: ImportStage,
    #[schema(required)]
    pub failure: Option<ImportFailure>,
    /// The line of a transcript file at which it failed, if that is known.
    #[serde(default)]
    #[schema(required)]
    pub failure_line: Option<usize>,
    /// The file was read as a transcript, so the meeting has never had audio.
    #[serde(default)]
    #[schema(required)]
    pub transcript: bool,
}

/// How far an import has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ImportStage {
    Uploading,
    Decoding,
    Decoded,
    Failed,
}

/// Why a file could not be imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ImportFailure {
    NoAudio,
    /// Damaged, or not audio, video or a transcript with times.
    Unreadable,
    /// The recorder never wrote the index, without which the audio cannot be read.
    Unfinished,
    TooManyTracks,
    /// Longer than a meeting may be.
    TooLong,
    /// A transcript file has more bytes, lines or rows than it may.
    TranscriptTooLarge,
    /// A transcript file has nothing that was said.
    NoText,
    /// Text that is not UTF-8, and has no mark that names its encoding.
    Encoding,
    /// A ZIP archive that is no whole Word document.
    NotWord,
    /// JSON that is no timeline.
    BadJson,
    /// A transcript's times cannot be read, or a row ends before it starts.
    BadTimes,
    /// The server lacks ffmpeg. The file is kept for a retry.
    NoFfmpeg,
    /// The server ran out of time, room or attempts, or ffmpeg was stopped. The file is kept for a retry.
    ServerFailed,
}

impl ImportFailure {
    /// Whether the fault is the server's, so that the file is kept for a retry.
    pub fn keeps_the_file(self) -> bool {
        matches!(self, Self::NoFfmpeg | Self::ServerFailed)
    }
}

impl Import {
    /// How many parts the file is uploaded in.
    pub fn part_count(&self) -> u32 {
        self.bytes.div_ceil(PART_BYTES) as u32
    }

    /// Checks that the file has a part of this index and size.
    pub fn check_part(&self, index: u32, bytes: usize) -> Result<(), Refusal> {
        let left = self.bytes.saturating_sub(u64::from(index) * PART_BYTES);
        if left == 0 || bytes as u64 != left.min(PART_BYTES) {
            return Err(Refusal::BadPart);
        }
        Ok(())
    }
}
