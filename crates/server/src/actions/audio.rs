//! Reading stored audio back.

use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use ieum_core::{AudioState, BYTES_PER_SAMPLE, CaptureId, Checksum, MeetingId, Samples, UserId};
use ieum_store::StoredChunk;

use crate::{
    App,
    change::Right,
    error::{Error, Result},
};

static ZEROS: [u8; 64 * 1024] = [0; _];

impl App {
    /// A capture's length, and its samples with zeros for holes, read a chunk at a time.
    pub(crate) async fn track(
        &self,
        caller: UserId,
        meeting: MeetingId,
        capture: CaptureId,
    ) -> Result<(Samples, impl Stream<Item = Result<Bytes>> + use<>)> {
        let (tx, meeting) = self.view(caller, meeting, Right::View).await?;
        let length = meeting.capture(capture)?.track.end();
        let mut chunks = tx.chunks(meeting.id, capture, Samples::ZERO..length).await?;
        chunks.retain(|chunk| chunk.object.is_some());
        if meeting.audio() == AudioState::Deleted || (chunks.is_empty() && length > Samples::ZERO) {
            return Err(Error::AudioDeleted);
        }

        let end = chunks.last().map_or(Samples::ZERO, |last| last.chunk.end());
        let (app, mut position) = (self.clone(), Samples::ZERO);
        let audio = stream::iter(chunks).flat_map(move |stored| {
            let hole = stored.chunk.start - position;
            position = stored.chunk.end();
            let app = app.clone();
            zeros(hole).chain(stream::once(async move { app.chunk_audio(&stored).await }))
        });
        Ok((length, audio.chain(zeros(length - end))))
    }

    /// Exactly the bytes that were acknowledged, or an error.
    pub(crate) async fn chunk_audio(&self, stored: &StoredChunk) -> Result<Bytes> {
        let object = stored.object.as_ref().ok_or(Error::AudioDeleted)?;
        let audio = self.objects.get(object).await?;
        let intact = audio.filter(|audio| Checksum::of(audio) == stored.chunk.sha256);
        intact.ok_or_else(|| Error::DamagedAudio(object.key.as_str().into()))
    }
}

fn zeros(length: Samples) -> impl Stream<Item = Result<Bytes>> {
    let total = length.0 as usize * BYTES_PER_SAMPLE;
    let block =
        move |start: usize| Ok(Bytes::from_static(&ZEROS[..ZEROS.len().min(total - start)]));
    stream::iter((0..total).step_by(ZEROS.len()).map(block))
}
