//! Turning an imported file into chunks, which are transcribed like any others.

use std::{path::Path, time::Duration};

use bytes::Bytes;
use ieum_core::{Checksum, Chunk, Claim, ImportFailure, ImportStage, Meeting, Samples};
use ieum_media::{Input, MediaError, MediaFile};
use ieum_store::Part;
use tempfile::NamedTempFile;
use tokio::{fs::File, io::AsyncWriteExt, time::timeout};

use crate::{
    App,
    actions::chunks::Upload,
    error::{Error, Result},
};

const CHUNK: Samples = Samples::seconds(30);
/// For one pass of ffmpeg. Four hours of audio take well under a minute.
const TIME_LIMIT: Duration = Duration::from_secs(5 * 60);

pub async fn run(app: &App, claim: &Claim) -> Result<()> {
    let tx = app.db.read().await?;
    let meeting = tx.meeting(claim.meeting).await?.ok_or(Error::NotFound)?;
    let parts = tx.parts(meeting.id).await?;
    drop(tx);

    let outcome = if claim.is_exhausted() || !is_decoding(&meeting) {
        Err(ImportFailure::ServerFailed)
    } else {
        let file = join(app, &parts).await?;
        // A first pass, since a file that cannot be used should not leave half a transcript.
        match check(file.path(), app.durations.max_recording_ms.samples()).await? {
            Some(failure) => Err(failure),
            None => Ok(store_chunks(app, &meeting, file.path()).await?),
        }
    };

    let mut change = app.finish(claim).await?;
    match outcome {
        _ if !is_decoding(&change.meeting) => return change.commit().await.map(drop),
        Ok(chunks) => change.meeting.import_decoded(chunks, change.clock)?,
        Err(failure) => change.meeting.import_failed(failure),
    }
    if outcome.is_err_and(ImportFailure::keeps_the_file) {
        return change.commit().await.map(drop);
    }
    change.tx.remove_parts(meeting.id).await?;
    change.commit().await?;
    // What a crash leaves here goes with the rest of the meeting's audio.
    Ok(app.objects.delete(parts.into_iter().map(|part| part.object.key).collect()).await?)
}

fn is_decoding(meeting: &Meeting) -> bool {
    meeting.import_stage() == Some(ImportStage::Decoding)
}

/// ffmpeg has to seek, as many files keep their index at the end.
async fn join(app: &App, parts: &[Part]) -> Result<NamedTempFile> {
    // Not an outage: waiting does not make a temporary folder larger.
    let no_room = |error| Error::Internal(format!("cannot write a temporary file: {error}"));
    let joined = NamedTempFile::with_prefix("ieum-import-").map_err(no_room)?;
    let mut file = File::from_std(joined.reopen().map_err(no_room)?);
    for part in parts {
        file.write_all(&app.verified(&part.object, part.sha256).await?).await.map_err(no_room)?;
    }
    file.flush().await.map_err(no_room)?;
    Ok(joined)
}

async fn check(path: &Path, longest: Samples) -> Result<Option<ImportFailure>> {
    let fits = async {
        let (mut file, mut audio, mut length) =
            (MediaFile::open(path).await?, Vec::new(), Samples::ZERO);
        loop {
            let input = file.fill(&mut audio, CHUNK.0 as usize).await?;
            length += Samples(audio.drain(..).len() as i64);
            if length > longest || input == Input::Ends {
                return Ok(length <= longest);
            }
        }
    };
    Ok(match timeout(TIME_LIMIT, fits).await {
        Ok(Ok(true)) => None,
        Ok(Ok(false) | Err(MediaError::FileTooLong(_))) => Some(ImportFailure::TooLong),
        Ok(Err(MediaError::NoAudio(_))) => Some(ImportFailure::NoAudio),
        Ok(Err(MediaError::NoFfmpeg(_))) => Some(ImportFailure::NoFfmpeg),
        Ok(Err(MediaError::BadMedia { .. })) => Some(ImportFailure::Unreadable),
        Err(_) => Some(ImportFailure::ServerFailed),
        Ok(Err(error)) => return Err(error.into()),
    })
}

/// Returns how many there are. Those that an earlier attempt stored are passed over.
async fn store_chunks(app: &App, meeting: &Meeting, path: &Path) -> Result<u32> {
    let capture = meeting.import_capture();
    let stored = meeting.capture(capture)?.track.end();
    let (mut file, mut seq) = (MediaFile::open(path).await?, 0);
    loop {
        let mut audio = Vec::new();
        file.fill(&mut audio, CHUNK.0 as usize).await?;
        if audio.is_empty() {
            return Ok(seq);
        }
        let (start, length) = (Samples(CHUNK.0 * i64::from(seq)), Samples(audio.len() as i64));
        if start >= stored {
            let bytes = Bytes::from_iter(audio.into_iter().flat_map(i16::to_le_bytes));
            let chunk = Chunk { seq, start, length, sha256: Checksum::of(&bytes), gap: None };
            let upload = Upload { caller: meeting.owner, meeting: meeting.id, capture, chunk };
            app.receive_chunk(upload, bytes).await?;
        }
        seq += 1;
    }
}
