//! Reading stored audio back.

use std::{io::ErrorKind, ops::Range};

use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use ieum_core::{
    AudioState, BYTES_PER_SAMPLE, CaptureId, Checksum, Layout, MeetingId, Refusal, Right, RowId,
    Samples, UserId,
};
use ieum_media::wav_header;
use ieum_store::{Object, StoredChunk};

use crate::{
    App,
    error::{Error, Result},
};

static ZEROS: [u8; 64 * 1024] = [0; _];

/// A WAV file that is never put together. Any range of it is read a chunk at a time.
pub struct Wav {
    pub title: String,
    pub bytes: u64,
    /// Each at its place in the file, one after the other.
    pieces: Vec<(Range<u64>, Piece)>,
}

/// What of a meeting is played.
pub enum Sound {
    Timeline,
    Capture(CaptureId),
    Unclear(RowId),
}

enum Piece {
    Header(Bytes),
    Zeros,
    /// From this byte of the chunk on.
    Audio(StoredChunk, u64),
}

impl App {
    /// Holes are zeros, and so is a chunk that the store has lost.
    pub(crate) async fn wav(&self, caller: UserId, id: MeetingId, sound: Sound) -> Result<Wav> {
        let (tx, meeting) = self.view(caller, id, Right::View).await?;
        let layout = Layout::of(&meeting, &self.durations);
        let (sources, length) = match sound {
            Sound::Timeline => (layout.sources(), layout.duration().samples()),
            Sound::Capture(id) => {
                (meeting.capture(id)?.sources(), meeting.capture(id)?.track.end())
            }
            Sound::Unclear(row) => {
                let source = meeting.unclear_source(&row)?;
                let length = source.range.end - source.range.start;
                (vec![source], length)
            }
        };
        let mut heard = Vec::new();
        for source in &sources {
            let chunks = tx.chunks(id, source.capture, source.range.clone()).await?;
            for stored in chunks.into_iter().filter(|stored| stored.object.is_some()) {
                let start = source.range.start.max(stored.chunk.start);
                let end = source.range.end.min(stored.chunk.end());
                let at = |position| source.at + (position - source.range.start);
                heard.push((at(start)..at(end), start - stored.chunk.start, stored));
            }
        }
        if meeting.audio() == AudioState::Deleted || (heard.is_empty() && !sources.is_empty()) {
            return Err(Refusal::AudioDeleted.into());
        }

        let length = heard.last().map_or(length, |(at, ..)| length.max(at.end));
        // Only a length that was declared and never sent can be more than a WAV file holds.
        let bytes = u32::try_from(in_bytes(length)).ok().filter(|&bytes| bytes < u32::MAX - 44);
        let header = Bytes::from(wav_header(bytes.ok_or(Refusal::LengthLimit)?));
        let in_file = |position| header.len() as u64 + in_bytes(position);
        let mut pieces = vec![(0..header.len() as u64, Piece::Header(header.clone()))];
        let mut position = Samples::ZERO;
        for (at, skipped, stored) in heard {
            pieces.push((in_file(position)..in_file(at.start), Piece::Zeros));
            pieces.push((
                in_file(at.start)..in_file(at.end),
                Piece::Audio(stored, in_bytes(skipped)),
            ));
            position = at.end;
        }
        pieces.push((in_file(position)..in_file(length), Piece::Zeros));
        Ok(Wav { title: meeting.title.clone(), bytes: in_file(length), pieces })
    }

    pub(crate) fn read_wav(
        self,
        wav: Wav,
        wanted: Range<u64>,
    ) -> impl Stream<Item = Result<Bytes>> {
        let overlapping = wav.pieces.into_iter().filter_map(move |(at, piece)| {
            let (start, end) = (wanted.start.max(at.start), wanted.end.min(at.end));
            (start < end).then(|| ((start - at.start) as usize..(end - at.start) as usize, piece))
        });
        stream::iter(overlapping).flat_map(move |(within, piece)| match piece {
            Piece::Header(header) => stream::iter([Ok(header.slice(within))]).boxed(),
            Piece::Zeros => zeros(within.len()).boxed(),
            Piece::Audio(stored, skipped) => {
                let app = self.clone();
                let read = async move {
                    let audio = app.intact_audio(&stored).await?;
                    let audio = audio.unwrap_or_else(|| vec![0; stored.chunk.bytes()].into());
                    Ok(audio.slice(skipped as usize..).slice(within))
                };
                stream::once(read).boxed()
            }
        })
    }

    /// None if the store has lost or changed it.
    pub(crate) async fn intact_audio(&self, stored: &StoredChunk) -> Result<Option<Bytes>> {
        let Some(object) = &stored.object else { return Ok(None) };
        match self.verified(object, stored.object_sha256()).await {
            Err(error @ Error::DamagedAudio(_)) => {
                tracing::warn!(%error, "a chunk cannot be read");
                Ok(None)
            }
            // The store works, and this one file cannot be read.
            Err(Error::Objects(error)) if error.kind() == ErrorKind::InvalidData => {
                tracing::warn!(%error, "a chunk cannot be read");
                Ok(None)
            }
            read => read.map(Some),
        }
    }

    /// Exactly the bytes that were acknowledged, or an error.
    pub(crate) async fn verified(&self, object: &Object, sha256: Checksum) -> Result<Bytes> {
        let intact = self.objects.get(object).await?.filter(|bytes| Checksum::of(bytes) == sha256);
        intact.ok_or_else(|| Error::DamagedAudio(object.key.as_str().into()))
    }
}

fn in_bytes(samples: Samples) -> u64 {
    samples.0 as u64 * BYTES_PER_SAMPLE as u64
}

fn zeros(total: usize) -> impl Stream<Item = Result<Bytes>> {
    let block =
        move |start: usize| Ok(Bytes::from_static(&ZEROS[..ZEROS.len().min(total - start)]));
    stream::iter((0..total).step_by(ZEROS.len()).map(block))
}
