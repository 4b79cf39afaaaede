//! Turning an imported file into chunks, which are transcribed like any others. A transcript file
//! becomes rows at once.

use std::{ops::Range, time::Duration};

use bytes::Bytes;
use ieum_core::{
    Checksum, Chunk, Claim, ImportFailure, ImportStage, ImportedText, Meeting, Samples,
};
use ieum_media::{Input, MediaError, MediaFile, Source, Unrecorded, pcm};
use ieum_store::Part;
use tokio::{fs::File, io::AsyncWriteExt, time::timeout};

use super::{
    actions,
    transcript_file::{self, Unusable},
};
use crate::{
    App,
    audio::objects,
    change::Change,
    error::{Error, Fault, Result},
    transcript::rows,
    validation::MAX_TEXT_CHARS,
};

const CHUNK: Samples = Samples::seconds(30);
/// A hole is known by the chunk after it, so one at the end is followed by this much silence.
const LAST_CHUNK: Samples = Samples(16);
/// For looking the file over and reading it once. Four hours take up to a minute for each track.
const TIME_LIMIT: Duration = Duration::from_secs(30 * 60);

enum Content {
    /// This many are stored.
    Chunks(u32),
    Text(ImportedText),
}

pub async fn run(app: &App, claim: &Claim) -> Result<()> {
    let tx = app.db.read().await?;
    let meeting = tx.meeting(claim.meeting).await?.ok_or(Fault::MissingMeeting)?;
    let parts = tx.parts(meeting.id()).await?;
    drop(tx);

    let outcome = if claim.is_exhausted() || !is_decoding(&meeting) {
        Err(ImportFailure::ServerFailed.into())
    } else {
        read(app, claim, &meeting, &parts).await?
    };

    let mut change = Change::finish_job(app, claim).await?;
    match outcome {
        _ if !is_decoding(&change.meeting) => return change.commit().await.map(drop),
        Ok(Content::Chunks(count)) => change.meeting.import_decoded(count, change.clock)?,
        Ok(Content::Text(text)) => {
            let speech = change.meeting.import_text(text, MAX_TEXT_CHARS, change.clock)?;
            rows::add_speech(&change.tx, &change.meeting, &speech).await?;
        }
        Err(Unusable(failure, line)) => {
            change.meeting.import_failed(failure, line);
            if failure.keeps_the_file() {
                return change.commit().await.map(drop);
            }
        }
    }
    change.tx.remove_parts(meeting.id()).await?;
    change.commit().await?;
    // What a crash leaves here goes with the rest of the meeting's audio.
    Ok(app.objects.delete(parts.into_iter().map(|part| part.object.key).collect()).await?)
}

async fn read(
    app: &App,
    claim: &Claim,
    meeting: &Meeting,
    parts: &[Part],
) -> Result<Result<Content, Unusable>> {
    let as_text = match transcript_file::read(app, meeting, parts).await? {
        None => None,
        // Short audio may happen to have no NUL byte, and then looks like text in another encoding.
        Some(Err(unusable @ Unusable(ImportFailure::Encoding, _))) => Some(unusable),
        Some(read) => return Ok(read.map(Content::Text)),
    };
    let decoded = match decode(app, meeting, parts).await {
        Ok(outcome) => outcome,
        // One more try needs nobody's help, as when ffmpeg was stopped along with the server.
        Err(error @ Error::Failed(Fault::Media(MediaError::Interrupted { .. })))
            if claim.attempts == 1 =>
        {
            return Err(error);
        }
        Err(Error::Failed(Fault::Media(error))) => Err(failure(&error)),
        Err(error) => return Err(error),
    };
    Ok(decoded.map(Content::Chunks).map_err(|failure| as_text.unwrap_or(failure.into())))
}

fn is_decoding(meeting: &Meeting) -> bool {
    meeting.import_stage() == Some(ImportStage::Decoding)
}

fn failure(error: &MediaError) -> ImportFailure {
    match error {
        MediaError::FileTooLong(_) => ImportFailure::TooLong,
        MediaError::TooManyTracks(_) => ImportFailure::TooManyTracks,
        MediaError::NoAudio(_) => ImportFailure::NoAudio,
        MediaError::BadMedia { .. } => ImportFailure::Unreadable,
        MediaError::Unfinished(_) => ImportFailure::Unfinished,
        MediaError::NoFfmpeg(_) => ImportFailure::NoFfmpeg,
        MediaError::Interrupted { .. } | MediaError::Io { .. } => {
            tracing::warn!(%error, "cannot decode an imported file");
            ImportFailure::ServerFailed
        }
    }
}

/// Returns the number of chunks.
async fn decode(
    app: &App,
    meeting: &Meeting,
    parts: &[Part],
) -> Result<Result<u32, ImportFailure>> {
    let source = join(app, parts).await?;
    // A first pass finds the holes, and keeps an unusable file from leaving half a transcript.
    let first_pass = read_through(source, app.durations.max_recording_ms.samples());
    let Ok(read) = timeout(TIME_LIMIT, first_pass).await else {
        return Ok(Err(ImportFailure::ServerFailed));
    };
    let (file, length) = read?;
    let mut holes = file.unrecorded().to_vec();
    if let Some(last) = holes.last_mut() {
        last.range.end = last.range.end.min(length - LAST_CHUNK);
    }
    Ok(Ok(store_chunks(app, meeting, file.rewind()?, length, &holes).await?))
}

async fn join(app: &App, parts: &[Part]) -> Result<Source> {
    // Not an outage: waiting does not make a temporary folder larger.
    let no_room = |error| Fault::Internal(format!("cannot write a temporary file: {error}"));
    let joined = Source::temporary().map_err(no_room)?;
    let mut file = File::from_std(joined.file().map_err(no_room)?);
    for part in parts {
        file.write_all(&objects::read_verified(app, &part.object, part.sha256).await?)
            .await
            .map_err(no_room)?;
    }
    file.flush().await.map_err(no_room)?;
    Ok(joined)
}

async fn read_through(source: Source, longest: Samples) -> Result<(MediaFile, Samples)> {
    let (mut file, mut length) = (MediaFile::read(source, longest).await?, Samples::ZERO);
    loop {
        let mut audio = Vec::new();
        let input = file.fill(&mut audio, CHUNK.0 as usize).await?;
        length += Samples(audio.len() as i64);
        if input == Input::Ends {
            return Ok((file, length));
        }
    }
}

/// Goes on after the chunks that an earlier attempt stored, and returns how many there are in all.
async fn store_chunks(
    app: &App,
    meeting: &Meeting,
    mut file: MediaFile,
    length: Samples,
    holes: &[Unrecorded],
) -> Result<u32> {
    let track = &meeting.capture(meeting.import_capture())?.track;
    let mut seq = (0..u32::MAX).take_while(|&seq| track.has_chunk(seq)).count() as u32;
    let edges = holes.iter().flat_map(|hole| [hole.range.start, hole.range.end]);
    for Range { start, end } in pieces(length, edges.chain([track.end()])) {
        let mut audio = Vec::new();
        if file.fill(&mut audio, (end - start).0 as usize).await? == Input::Ends {
            return Err(
                Fault::Internal("the file was shorter when it was read again".into()).into()
            );
        }
        if start < track.end() || holes.iter().any(|hole| hole.range.contains(&start)) {
            continue;
        }
        let bytes = Bytes::from(pcm::bytes(&audio));
        let gap = holes.iter().find(|hole| hole.range.end == start).map(|hole| hole.cause);
        let chunk = Chunk { seq, start, length: end - start, sha256: Checksum::of(&bytes), gap };
        actions::store_decoded(app, meeting, chunk, bytes).await?;
        seq += 1;
    }
    Ok(seq)
}

/// Cuts `length` at each of `edges`, and wherever a chunk is full.
fn pieces(length: Samples, edges: impl Iterator<Item = Samples>) -> Vec<Range<Samples>> {
    let full = (0..length.0).step_by(CHUNK.0 as usize).map(Samples);
    let mut cuts: Vec<_> =
        full.chain(edges.filter(|&edge| edge < length)).chain([length]).collect();
    cuts.sort();
    cuts.dedup();
    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}
