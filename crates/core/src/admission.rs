//! Which chunks are let in.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use crate::{
    BYTES_PER_SAMPLE, CaptureId, Durations, Gap, Layout, Meeting, Pass, Refusal, Samples,
    Timestamp, Written, slack,
};

pub const MAX_CHUNK_BYTES: usize = Samples::seconds(30).0 as usize * BYTES_PER_SAMPLE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chunk {
    pub seq: u32,
    pub start: Samples,
    pub length: Samples,
    pub sha256: Checksum,
    pub gap: Option<Gap>,
}

/// A SHA-256, as 64 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(value_type = String, pattern = "^[0-9a-fA-F]{64}$")]
pub struct Checksum(#[serde(with = "hex")] pub [u8; 32]);

impl Checksum {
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
    pub fn end(&self) -> Samples {
        self.start + self.length
    }

    pub fn bytes(&self) -> usize {
        self.length.0 as usize * BYTES_PER_SAMPLE
    }

    /// Holds a body against what its sender says of it, and returns its length.
    pub fn measure(body: &[u8], sha256: Checksum) -> Result<Samples, Refusal> {
        let length = Self::length_of(body.len())?;
        if Checksum::of(body) != sha256 {
            return Err(Refusal::ChecksumMismatch);
        }
        Ok(length)
    }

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

impl Meeting {
    /// Adds a chunk to its capture's track. `stored` is the chunk that already has its sequence
    /// number, if any.
    ///
    /// A closed capture takes chunks too, since its window may have been offline, but they do not
    /// bring its lease back.
    pub fn admit(
        &mut self,
        id: CaptureId,
        chunk: &Chunk,
        stored: Option<&Chunk>,
        clock: Timestamp,
        durations: &Durations,
    ) -> Result<Written, Refusal> {
        let capture = self.capture(id)?;
        if let Some(stored) = stored {
            let same = Chunk { gap: stored.gap, ..*chunk } == *stored;
            return if same { Ok(Written::Repeated) } else { Err(Refusal::ChunkConflict) };
        }
        if capture.track.overlaps(chunk) {
            return Err(Refusal::ChunkConflict);
        }
        let recorded_at = capture.started_at + chunk.start.millis();
        if self.ended_at().is_some_and(|end| recorded_at > end + slack(chunk.start)) {
            return Err(Refusal::MeetingEnded);
        }
        // Overlapping captures take no room on the timeline, so storage has a limit of its own.
        let limit = durations.max_recording_ms.samples();
        let end = Layout::of(self, durations).offset(id).samples() + chunk.end();
        if end > limit || self.stored + chunk.length > limit + limit {
            return Err(Refusal::LengthLimit);
        }

        let capture = self.capture_mut(id)?;
        capture.track.add(chunk)?;
        capture.chunk_at = clock;
        if capture.is_open() {
            capture.signalled_at = clock;
        }
        self.stored += chunk.length;
        self.reopen_processing(clock, durations);
        Ok(Written::Created)
    }

    /// The store no longer has the chunk as it was acknowledged. The audio around it goes on.
    pub fn chunk_damaged(&mut self, id: CaptureId, chunk: &Chunk) -> Result<(), Refusal> {
        self.capture_mut(id)?.track.damaged.insert(chunk.start..chunk.end());
        Ok(())
    }

    /// The chunk was sent again, and the store has it anew. `regained` is its length if its
    /// audio had been deleted, and else nothing.
    pub fn chunk_restored(
        &mut self,
        id: CaptureId,
        chunk: &Chunk,
        regained: Samples,
        clock: Timestamp,
        durations: &Durations,
    ) -> Result<(), Refusal> {
        self.capture_mut(id)?.track.damaged.remove(chunk.start..chunk.end());
        self.stored += regained;
        if self.has_pending_audio(Pass::First) {
            self.reopen_processing(clock, durations);
        }
        self.delete_audio_again();
        Ok(())
    }
}
