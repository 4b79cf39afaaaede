//! A meeting's audio as a WAV file.

use std::{ops::Range, sync::Arc};

use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use ieum_core::{
    AudioState, BYTES_PER_SAMPLE, CaptureId, Layout, MeetingId, Refusal, Right, RowId, Samples,
    UserId,
};
use ieum_media::{MediaError, wav_header};
use ieum_store::{Form, StoredChunk};
use tokio::sync::Mutex;

use super::reader::ChunkReader;
use crate::{
    App,
    access::read_meeting,
    error::{Error, Fault, Rejection, Result},
};

static ZEROS: [u8; 64 * 1024] = [0; _];

/// A WAV file that is never put together. Any range of it is read a chunk at a time.
pub struct Wav {
    pub title: String,
    pub bytes: u64,
    meeting: MeetingId,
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
    Audio(CaptureId, StoredChunk, u64),
}

/// Holes are zeros, and so is a chunk that the store has lost.
pub async fn open(app: &App, caller: UserId, id: MeetingId, sound: Sound) -> Result<Wav> {
    let (tx, meeting) = read_meeting(app, caller, id, Right::View).await?;
    let layout = Layout::of(&meeting, &app.durations);
    let (sources, length) = match sound {
        Sound::Timeline => (layout.sources(), layout.duration().samples()),
        Sound::Capture(id) => (meeting.capture(id)?.sources(), meeting.capture(id)?.track.end()),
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
            heard.push((at(start)..at(end), start - stored.chunk.start, source.capture, stored));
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
    for (at, skipped, capture, stored) in heard {
        pieces.push((in_file(position)..in_file(at.start), Piece::Zeros));
        let audio = Piece::Audio(capture, stored, in_bytes(skipped));
        pieces.push((in_file(at.start)..in_file(at.end), audio));
        position = at.end;
    }
    pieces.push((in_file(position)..in_file(length), Piece::Zeros));
    Ok(Wav { title: meeting.title().to_owned(), bytes: in_file(length), meeting: id, pieces })
}

/// The first pack is decoded ahead, while a failure can still be answered with its cause.
pub async fn read(
    app: App,
    wav: Wav,
    wanted: Range<u64>,
) -> Result<impl Stream<Item = Result<Bytes>>> {
    let overlapping = wav.pieces.into_iter().filter_map(move |(at, piece)| {
        let (start, end) = (wanted.start.max(at.start), wanted.end.min(at.end));
        (start < end).then(|| ((start - at.start) as usize..(end - at.start) as usize, piece))
    });
    let overlapping = Vec::from_iter(overlapping);
    let first_packed = overlapping.iter().find_map(|(_, piece)| match piece {
        Piece::Audio(capture, stored @ StoredChunk { form: Form::Packed { .. }, .. }, _) => {
            Some((*capture, stored))
        }
        _ => None,
    });
    let mut reader = ChunkReader::new(&app, wav.meeting);
    if let Some((capture, stored)) = first_packed {
        reader.read(capture, stored).await.map_err(|error| match error {
            Error::Failed(Fault::Media(MediaError::NoFfmpeg(_))) => Rejection::NoFfmpeg.into(),
            error => error,
        })?;
    }

    let reader = Arc::new(Mutex::new(reader));
    Ok(stream::iter(overlapping).flat_map(move |(within, piece)| match piece {
        Piece::Header(header) => stream::iter([Ok(header.slice(within))]).boxed(),
        Piece::Zeros => zeros(within.len()).boxed(),
        Piece::Audio(capture, stored, skipped) => {
            let reader = reader.clone();
            let read = async move {
                let audio = reader.lock().await.read(capture, &stored).await?;
                let audio = audio.unwrap_or_else(|| vec![0; stored.chunk.bytes()].into());
                Ok(audio.slice(skipped as usize..).slice(within))
            };
            stream::once(read).boxed()
        }
    }))
}

fn in_bytes(samples: Samples) -> u64 {
    samples.0 as u64 * BYTES_PER_SAMPLE as u64
}

fn zeros(total: usize) -> impl Stream<Item = Result<Bytes>> {
    let block =
        move |start: usize| Ok(Bytes::from_static(&ZEROS[..ZEROS.len().min(total - start)]));
    stream::iter((0..total).step_by(ZEROS.len()).map(block))
}
