//! The file that a meeting is made from, and how far its import has come.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Refusal;

/// Under the 1 MB that proxies allow a request by default.
pub const PART_BYTES: u64 = 960_000;
pub const MAX_FILE_BYTES: u64 = 8 << 30;

/// Its JSON form is stored in the database.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Import {
    pub name: String,
    pub bytes: u64,
    pub stage: ImportStage,
    #[schema(required)]
    pub failure: Option<ImportFailure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ImportStage {
    Uploading,
    Decoding,
    Decoded,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ImportFailure {
    NoAudio,
    /// Damaged, or not audio or video.
    Unreadable,
    /// The recorder never wrote the index, without which the audio cannot be read.
    Unfinished,
    TooManyTracks,
    /// Longer than a meeting may be.
    TooLong,
    /// The server lacks ffmpeg. The file is kept for a retry.
    NoFfmpeg,
    /// The server ran out of time, room or attempts, or ffmpeg was stopped. The file is kept for a retry.
    ServerFailed,
}

impl ImportFailure {
    pub fn keeps_the_file(self) -> bool {
        matches!(self, Self::NoFfmpeg | Self::ServerFailed)
    }
}

impl Import {
    pub fn part_count(&self) -> u32 {
        self.bytes.div_ceil(PART_BYTES) as u32
    }

    pub fn check_part(&self, index: u32, bytes: usize) -> Result<(), Refusal> {
        let left = self.bytes.saturating_sub(u64::from(index) * PART_BYTES);
        if left == 0 || bytes as u64 != left.min(PART_BYTES) {
            return Err(Refusal::BadPart);
        }
        Ok(())
    }
}
