//! Reading chunks as PCM, in whichever form the store has them.

use bytes::Bytes;
use ieum_core::{BYTES_PER_SAMPLE, CaptureId, MeetingId};
use ieum_media::opus;
use ieum_store::{Form, StoredChunk};

use super::objects;
use crate::{App, error::Result};

/// Reads one meeting's chunks. Those of a pack cost one decoding if they are read in a row.
pub struct ChunkReader {
    app: App,
    meeting: MeetingId,
    /// The last pack that was read, and its audio.
    decoded: Option<(Form, Bytes)>,
    /// The audio was compressed after the caller read its rows, as it may be during playback.
    rows_are_old: bool,
}

impl ChunkReader {
    pub fn new(app: &App, meeting: MeetingId) -> Self {
        Self { app: app.clone(), meeting, decoded: None, rows_are_old: false }
    }

    /// None if its audio is deleted or lost.
    pub async fn read(
        &mut self,
        capture: CaptureId,
        stored: &StoredChunk,
    ) -> Result<Option<Bytes>> {
        if !self.rows_are_old
            && let Some(audio) = self.read_as_named(stored).await?
        {
            return Ok(Some(audio));
        }
        let now = self.app.db.read().await?.chunk(self.meeting, capture, stored.chunk.seq).await?;
        let Some(now) = now else { return Ok(None) };
        self.rows_are_old |= now != *stored && matches!(now.form, Form::Packed { .. });
        if self.rows_are_old { self.read_as_named(&now).await } else { Ok(None) }
    }

    async fn read_as_named(&mut self, stored: &StoredChunk) -> Result<Option<Bytes>> {
        let (Form::Packed { start, .. }, Some(_)) = (stored.form, &stored.object) else {
            return objects::read_object_of(&self.app, stored).await;
        };
        let pack = match self.decoded.take().filter(|(form, _)| *form == stored.form) {
            Some((_, pack)) => pack,
            None => match objects::read_object_of(&self.app, stored).await? {
                Some(compressed) => Bytes::from(opus::decode(&compressed).await?),
                None => return Ok(None),
            },
        };
        let before = (stored.chunk.start - start).0 as usize * BYTES_PER_SAMPLE;
        let [from, to] = [before, before + stored.chunk.bytes()].map(|at| at.min(pack.len()));
        let mut audio = pack[from..to].to_vec();
        // Another version of ffmpeg may end a pack a few samples earlier.
        audio.resize(stored.chunk.bytes(), 0);
        self.decoded = Some((stored.form, pack));
        Ok(Some(audio.into()))
    }
}
