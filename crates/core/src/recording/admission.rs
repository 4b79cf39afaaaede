//! Which chunks are let in.

use crate::{
    CaptureId, Chunk, Durations, Layout, Meeting, Pass, Refusal, Samples, Timestamp, Written, slack,
};

impl Meeting {
    /// Adds a chunk to its capture's track. `stored` is the chunk that already has its sequence
    /// number, if any.
    ///
    /// A closed capture takes chunks too, since its recorder may have been offline, but they do not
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
        if end > limit || self.facts.stored_samples + chunk.length > limit + limit {
            return Err(Refusal::LengthLimit);
        }

        let capture = self.capture_mut(id)?;
        capture.track.add(chunk)?;
        capture.chunk_at = clock;
        if capture.is_open() {
            capture.signalled_at = clock;
        }
        self.facts.stored_samples += chunk.length;
        self.reopen_processing(clock, durations);
        Ok(Written::Created)
    }

    /// Records that a recorder was given a URL that can put a chunk in the store `until` then. The
    /// audio's deletion looks for such objects once more after that time.
    pub fn upload_url_issued(&mut self, until: Timestamp) {
        self.facts.uploads_until = self.facts.uploads_until.max(Some(until));
    }

    /// Records that the store no longer has a chunk as it was acknowledged. The audio around it is
    /// still transcribed.
    pub fn chunk_damaged(&mut self, id: CaptureId, chunk: &Chunk) -> Result<(), Refusal> {
        self.capture_mut(id)?.track.damaged.insert(chunk.start..chunk.end());
        Ok(())
    }

    /// Records that a damaged chunk was sent again and is stored. `regained` is its length if its
    /// audio had been deleted, and otherwise zero.
    pub fn chunk_restored(
        &mut self,
        id: CaptureId,
        chunk: &Chunk,
        regained: Samples,
        clock: Timestamp,
        durations: &Durations,
    ) -> Result<(), Refusal> {
        self.capture_mut(id)?.track.damaged.remove(chunk.start..chunk.end());
        self.facts.stored_samples += regained;
        self.restart_final_wait(clock);
        if self.has_pending_audio(Pass::First) {
            self.reopen_processing(clock, durations);
        }
        self.delete_audio_again();
        Ok(())
    }
}
