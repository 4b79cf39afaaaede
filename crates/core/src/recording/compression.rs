//! The step that compresses kept audio, once no other step needs the original.
//!
//! It takes a pack at a time: the chunks of about a minute, which then share one object. The
//! originals go at the end.

use std::ops::Range;

use rangemap::RangeSet;

use crate::{CaptureId, Generation, Meeting, Refusal, Samples, Timestamp, Track};

/// Long enough for several chunks, and short enough that playback starts at once.
const LONGEST_PACK: Samples = Samples::seconds(60);

impl Meeting {
    /// Whether its kept audio is, or is to be, compressed.
    pub fn compresses_audio(&self) -> bool {
        self.facts.compresses_audio
    }

    /// Takes the workspace's choice. Call it before [`Meeting::settle_retention`]: audio that has
    /// its date already stays as it was promised.
    pub fn settle_compression(&mut self, lossless: bool) {
        if self.facts.ending.is_some_and(|ending| ending.keep_until.is_none()) {
            self.facts.compresses_audio = !lossless && !self.facts.stays_lossless;
        }
    }

    /// The audio for the next pack, if there is any to compress now. It starts with a chunk, and
    /// may end within one, which is then left for the pack after.
    pub fn next_to_compress(&self, clock: Timestamp) -> Option<(CaptureId, Range<Samples>)> {
        if !self.compresses_audio() || self.audio_until(clock).is_none() || self.is_audio_needed() {
            return None;
        }
        self.facts.captures.iter().find_map(|capture| {
            let Range { start, end } = *uncompressed(&capture.track).first()?;
            Some((capture.id, start..end.min(start + LONGEST_PACK)))
        })
    }

    /// Records that a pack has taken the place of these chunks' objects.
    pub fn compressed(&mut self, id: CaptureId, range: Range<Samples>) -> Result<(), Refusal> {
        self.leave_uncompressed(id, range)?;
        self.capture_mut(id)?.track.has_originals = true;
        Ok(())
    }

    /// Passes over audio that cannot be read, or whose copy was not faithful.
    pub fn leave_uncompressed(
        &mut self,
        id: CaptureId,
        range: Range<Samples>,
    ) -> Result<(), Refusal> {
        self.capture_mut(id)?.track.compressed.insert(range);
        Ok(())
    }

    /// Leaves the rest of its present audio as it is.
    pub fn stop_compressing(&mut self) {
        self.tracks_mut().for_each(|track| track.compressed = track.audio().collect());
    }

    /// Moves the meeting to a new generation, and returns it. Once that is committed, no row can
    /// come to name an older object, so those that none names may be deleted.
    pub fn begin_deleting_originals(&mut self) -> Generation {
        self.facts.generation.0 += 1;
        self.facts.generation
    }

    /// Records that the store no longer has the objects that packs have replaced.
    pub fn originals_deleted(&mut self) {
        self.tracks_mut().for_each(|track| track.has_originals = false);
    }

    pub(crate) fn is_compression_due(&self, clock: Timestamp) -> bool {
        self.tracks().any(|track| track.has_originals) || self.next_to_compress(clock).is_some()
    }
}

fn uncompressed(track: &Track) -> RangeSet<Samples> {
    let mut left: RangeSet<_> = track.audio().collect();
    for done in track.compressed.iter().chain(track.deleted.iter()).chain(track.damaged.iter()) {
        left.remove(done.clone());
    }
    left
}
