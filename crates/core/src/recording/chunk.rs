//! A chunk: a few seconds of one capture's audio, as it is uploaded.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use crate::{BYTES_PER_SAMPLE, Refusal, Samples};

/// The size of the longest chunk, which is 30 s.
pub const MAX_CHUNK_BYTES: usize = Samples::seconds(30).0 as usize * BYTES_PER_SAMPLE;

/// Where a piece of uploaded audio lies in its capture, and its hash. The audio itself is in the
/// object store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chunk {
    /// Counts from 0 within the capture, so that a missing chunk can be told from a hole.
    pub seq: u32,
    pub start: Samples,
    pub length: Samples,
    pub sha256: Checksum,
    /// Why there is a hole before it, if there is one.
    pub gap: Option<Gap>,
}

/// A SHA-256, as 64 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(value_type = String, pattern = "^[0-9a-fA-F]{64}$")]
pub struct Checksum(#[serde(with = "hex")] pub [u8; 32]);

/// The cause of a hole before a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Gap {
    Sleep,
    Microphone,
    /// Part of a file, or a stored chunk, cannot be read.
    Damaged,
    /// The device was too busy, and dropped sound.
    Overloaded,
    /// An imported file's time goes on here, and its sound does not.
    NotInFile,
}

/// Whether audio is still stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum AudioState {
    Kept,
    Deleted,
}

impl Checksum {
    /// The SHA-256 of `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }
}

impl std::fmt::Display for Checksum {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl Chunk {
    /// The position just past its last sample.
    pub fn end(&self) -> Samples {
        self.start + self.length
    }

    /// The size of its audio.
    pub fn bytes(&self) -> usize {
        self.length.0 as usize * BYTES_PER_SAMPLE
    }

    /// Checks an uploaded body's size and hash, and returns the length of its audio.
    pub fn measure(body: &[u8], sha256: Checksum) -> Result<Samples, Refusal> {
        let length = Self::length_of(body.len())?;
        if Checksum::of(body) != sha256 {
            return Err(Refusal::ChecksumMismatch);
        }
        Ok(length)
    }

    /// The length of this many bytes of audio, if a chunk may have that size.
    pub fn length_of(bytes: usize) -> Result<Samples, Refusal> {
        if bytes == 0 || !bytes.is_multiple_of(BYTES_PER_SAMPLE) {
            return Err(Refusal::BadAudio);
        }
        if bytes > MAX_CHUNK_BYTES {
            return Err(Refusal::ChunkTooLarge);
        }
        Ok(Samples((bytes / BYTES_PER_SAMPLE) as i64))
    }
}
