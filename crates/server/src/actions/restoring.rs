//! A chunk that is sent again may be one that the store has lost. It is acknowledged only once it
//! is safe again, since the acknowledgement lets the sender delete the last copy.

use bytes::Bytes;
use ieum_core::{Meeting, Samples};
use ieum_store::{ObjectKey, StoredChunk};

use super::chunks::Upload;
use crate::{
    App,
    error::{Error, Result},
};

impl App {
    /// Audio that was deleted in its turn is not lost.
    pub(super) async fn is_lost(&self, upload: &Upload) -> Result<bool> {
        let tx = self.db.read().await?;
        let meeting = tx.meeting(upload.meeting).await?.ok_or(Error::NotFound)?;
        let stored = tx.chunk(upload.meeting, upload.capture, upload.chunk.seq).await?;
        drop(tx);
        Ok(match stored.filter(is_whole) {
            _ if meeting.capture(upload.capture)?.track.is_damaged(&upload.chunk) => true,
            Some(stored) => self.intact_audio(&stored).await?.is_none(),
            None => false,
        })
    }

    /// Returns false if a deletion has begun since the meeting was `seen`, and takes the new object.
    pub(super) async fn restore(
        &self,
        upload: &Upload,
        seen: &Meeting,
        audio: Bytes,
    ) -> Result<bool> {
        let Upload { caller, meeting, capture, chunk } = *upload;
        let key = ObjectKey::new(meeting, seen.generation, chunk.sha256);
        let object = self.objects.put(&key, audio).await?;

        let mut change = self.change(caller, meeting).await?;
        if change.meeting.generation != seen.generation {
            drop(change);
            self.discard(key).await;
            return Ok(false);
        }
        let old = change.tx.chunk(meeting, capture, chunk.seq).await?.ok_or(Error::NotFound)?;
        let regained = if is_whole(&old) { Samples::ZERO } else { chunk.length };
        change.meeting.chunk_restored(capture, &chunk, regained, change.clock, &self.durations)?;
        let restored = StoredChunk::whole(old.chunk, object);
        change.tx.replace_object(meeting, capture, seen.generation, &restored).await?;
        change.commit().await?;
        if let Some(damaged) = old.object {
            self.discard(damaged.key).await;
        }
        Ok(true)
    }
}

/// Whether its row says that the store has all of it.
fn is_whole(stored: &StoredChunk) -> bool {
    stored.object.is_some() && stored.trimmed.is_none()
}
