//! A first guess at a sentence that is still being spoken. It is shown, and is never part of the record.

use crate::{CaptureId, Meeting, Refusal};

impl Meeting {
    /// The guess at what has been said since the last row, or nothing.
    pub fn provisional_words(&self) -> &str {
        self.open_capture().map_or("", |capture| &capture.track.provisional)
    }

    /// Takes a guess at the audio that waits for its pause. It lasts until that audio is transcribed.
    pub fn guessed(&mut self, id: CaptureId, words: String) -> Result<(), Refusal> {
        let capture = self.capture_mut(id)?;
        if capture.is_open() {
            capture.track.provisional = words;
        }
        Ok(())
    }
}
