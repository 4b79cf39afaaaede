//! Taking in a file, in parts that can be sent in any order and any number of times.

use std::collections::BTreeSet;

use bytes::Bytes;
use ieum_core::{Checksum, Chunk, ImportStage, Meeting, MeetingId, Refusal, Right, UserId};
use ieum_store::{ObjectKey, Part, Read};

use crate::{
    App,
    access::read_meeting,
    audio::objects,
    change::{Change, Snapshot},
    error::{Error, Fault, Result},
    validation::check_filled,
};

const MAX_FILE_NAME_CHARS: usize = 255;

/// Returns the parts that have yet to arrive.
pub async fn begin(
    app: &App,
    caller: UserId,
    id: MeetingId,
    name: String,
    bytes: u64,
) -> Result<Vec<u32>> {
    let mut change = Change::begin(app, caller, id).await?;
    check_filled("name", &name, MAX_FILE_NAME_CHARS)?;
    change.meeting.begin_import(name, bytes)?;
    let arrived: BTreeSet<_> = change.tx.parts(id).await?.iter().map(|part| part.index).collect();
    let uploading =
        change.commit().await?.import().cloned().filter(|it| it.stage == ImportStage::Uploading);
    let count = uploading.map_or(0, |import| import.part_count());
    Ok((0..count).filter(|index| !arrived.contains(index)).collect())
}

pub async fn receive_part(
    app: &App,
    caller: UserId,
    id: MeetingId,
    (index, sha256): (u32, Checksum),
    bytes: Bytes,
) -> Result<()> {
    let (tx, meeting) = read_meeting(app, caller, id, Right::Change).await?;
    meeting.import().ok_or(Refusal::ImportConflict)?.check_part(index, bytes.len())?;
    if Checksum::of(&bytes) != sha256 {
        return Err(Refusal::ChecksumMismatch.into());
    }
    if !is_wanted(&tx, &meeting, index, sha256).await? {
        return Ok(());
    }
    drop(tx);

    let key = ObjectKey::new(id, meeting.generation(), sha256);
    let object = app.objects.put(&key, bytes).await?;
    let commit = async {
        let change = Change::begin(app, caller, id).await?;
        let wanted = is_wanted(&change.tx, &change.meeting, index, sha256).await?;
        if wanted {
            change.tx.add_part(id, Part { index, sha256, object }).await?;
        }
        change.commit().await.map(|_| wanted)
    };
    let kept = commit.await;
    // After an error of the database, the commit may have gone through.
    if !matches!(kept, Ok(true) | Err(Error::Failed(Fault::Database(_)))) {
        objects::discard(app, key).await;
    }
    kept.map(drop)
}

pub async fn complete(app: &App, caller: UserId, id: MeetingId) -> Result<Snapshot> {
    let mut change = Change::begin(app, caller, id).await?;
    let parts = change.tx.parts(id).await?.len() as u32;
    change.meeting.complete_import(parts, change.clock, &app.durations)?;
    change.commit_snapshot().await
}

/// Stores a chunk of the decoded file. Nobody's rights are checked: the file was accepted
/// whole, and its owner may have left the workspace since.
pub async fn store_decoded(app: &App, meeting: &Meeting, chunk: Chunk, audio: Bytes) -> Result<()> {
    let (id, capture, generation) = (meeting.id(), meeting.import_capture(), meeting.generation());
    let key = ObjectKey::new(id, generation, chunk.sha256);
    let object = app.objects.put(&key, audio).await?;
    let commit = async {
        let mut change = Change::lock(app, id).await?;
        // The meeting was deleted meanwhile, or another worker has come further.
        if change.meeting.generation() != generation
            || change.meeting.capture(capture)?.track.has_chunk(chunk.seq)
        {
            return Err(Fault::LateResult.into());
        }
        change.meeting.admit(capture, &chunk, None, change.clock, &app.durations)?;
        change.tx.add_chunk(id, capture, &chunk, generation, &object).await?;
        change.commit().await
    };
    let stored = commit.await;
    match stored {
        Ok(_) => app.metrics.chunk_stored("server", &chunk),
        // The commit may have gone through, so the object has to stay.
        Err(Error::Failed(Fault::Database(_))) => {}
        Err(_) => objects::discard(app, key).await,
    }
    stored.map(drop)
}

async fn is_wanted(tx: &Read, meeting: &Meeting, index: u32, sha256: Checksum) -> Result<bool> {
    match tx.part(meeting.id(), index).await? {
        Some(stored) if stored.sha256 != sha256 => Err(Refusal::ImportConflict.into()),
        stored => Ok(stored.is_none() && meeting.import_stage() == Some(ImportStage::Uploading)),
    }
}
