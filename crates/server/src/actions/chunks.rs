//! Taking in a chunk: prepare, store, commit. An acknowledgement means that both the audio and its
//! row would survive a power cut.

use bytes::Bytes;
use ieum_core::{CaptureId, Chunk, Generation, Meeting, MeetingId, Right, Stop, UserId, Written};
use ieum_store::{Object, ObjectKey, Read};

use crate::{
    App,
    error::{Error, Result},
};

/// A chunk, and where it goes.
pub struct Upload {
    pub caller: UserId,
    pub meeting: MeetingId,
    pub capture: CaptureId,
    pub chunk: Chunk,
}

impl App {
    /// Returns the capture's stop code, for the acknowledgement.
    pub(crate) async fn receive_chunk(&self, upload: Upload, audio: Bytes) -> Result<Option<Stop>> {
        loop {
            // A dry run, so that a retry or a refusal costs no write.
            let (tx, mut meeting) = self.view(upload.caller, upload.meeting, Right::Change).await?;
            if self.admit(&tx, &mut meeting, &upload).await? == Written::Repeated {
                drop(tx);
                if self.is_lost(&upload).await?
                    && !self.restore(&upload, &meeting, audio.clone()).await?
                {
                    continue;
                }
                return Ok(meeting.capture(upload.capture)?.stop());
            }
            drop(tx);

            let key = ObjectKey::new(meeting.id, meeting.generation, upload.chunk.sha256);
            let object = self.objects.put(&key, audio.clone()).await?;

            match self.commit_chunk(&upload, meeting.generation, &object).await {
                Ok(Some(meeting)) => return Ok(meeting.capture(upload.capture)?.stop()),
                // The commit may have gone through, so the object has to stay.
                Err(error @ Error::Database(_)) => return Err(error),
                Ok(None) => self.discard(key).await,
                Err(refusal) => {
                    self.discard(key).await;
                    return Err(refusal);
                }
            }
        }
    }

    /// Checks everything again, since anything may have happened while the store was busy. None
    /// means start over: a twin of this request got in first, or deletion took the object.
    async fn commit_chunk(
        &self,
        upload: &Upload,
        generation: Generation,
        object: &Object,
    ) -> Result<Option<Meeting>> {
        let mut change = self.change_in_batch(upload.caller, upload.meeting).await?;
        let written = self.admit(&change.tx, &mut change.meeting, upload).await?;
        if written == Written::Repeated || change.meeting.generation != generation {
            return Ok(None);
        }
        change
            .tx
            .add_chunk(upload.meeting, upload.capture, &upload.chunk, generation, object)
            .await?;
        let meeting = change.commit().await?;
        self.metrics.chunk_stored("server", &upload.chunk);
        Ok(Some(meeting))
    }

    pub(super) async fn admit(
        &self,
        tx: &Read,
        meeting: &mut Meeting,
        upload: &Upload,
    ) -> Result<Written> {
        let Upload { capture, chunk, .. } = upload;
        let mut stored = None;
        if meeting.capture(*capture)?.track.has_chunk(chunk.seq) {
            stored = tx.chunk(meeting.id, *capture, chunk.seq).await?.map(|stored| stored.chunk);
        }
        Ok(meeting.admit(*capture, chunk, stored.as_ref(), tx.clock().await?, &self.durations)?)
    }

    /// An object that is left behind goes with the rest of the meeting's audio.
    pub(crate) async fn discard(&self, key: ObjectKey) {
        if let Err(error) = self.objects.delete(vec![key]).await {
            tracing::warn!(%error, "cannot delete an unused object");
        }
    }
}
