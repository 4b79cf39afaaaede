//! Checking that the store has all the audio that the database names, and copying it for a backup
//! or a restore.

use std::collections::BTreeSet;

use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, stream};
use ieum_core::{Checksum, MeetingId, Samples};
use ieum_store::{Object, ObjectStore};
use uuid::Uuid;

use crate::{
    App,
    audio::objects,
    error::{Fault, Rejection, Result},
};

/// Enough to hide a distant bucket's delay.
const COPIES_AT_ONCE: usize = 8;

#[derive(Default)]
pub struct Inventory {
    pub meetings: usize,
    pub objects: usize,
    /// One line each, with nothing that was said.
    pub problems: Vec<String>,
}

/// Reads and hashes every object that a row names. Safe while the server runs.
pub async fn check(app: &App) -> Result<Inventory> {
    let tx = app.db.read().await?;
    let (ids, problems) = (tx.meeting_ids().await?, tx.damage().await?);
    drop(tx);
    let mut inventory = Inventory { meetings: ids.len(), objects: 0, problems };
    for id in ids {
        inventory.problems.extend(check_rows(app, id).await?);
        for named in objects_of(app, id).await? {
            inventory.objects += 1;
            // It may have been deleted, rightly, since the rows were read.
            if intact(app, &named).await?.is_none() && objects_of(app, id).await?.contains(&named) {
                inventory.problems.push(missing(&named.0));
            }
        }
    }
    Ok(inventory)
}

/// Makes `target` hold the objects that the rows name, and no others of their meetings. Those that
/// it has already are taken to be whole.
pub async fn copy_audio(app: &App, target: &dyn ObjectStore) -> Result<Inventory> {
    let mut inventory = Inventory::default();
    let ids = app.db.read().await?.meeting_ids().await?;
    for id in ids {
        let mut unnamed = BTreeSet::from_iter(target.list(id).await?);
        let mut wanted = objects_of(app, id).await?;
        inventory.meetings += 1;
        inventory.objects += wanted.len();
        wanted.retain(|named| !unnamed.remove(&named.0.key));
        let copies = wanted.iter().map(|named| copy(app, named, target));
        let mut copies = stream::iter(copies).buffered(COPIES_AT_ONCE);
        while let Some(problem) = copies.try_next().await? {
            inventory.problems.extend(problem);
        }
        target.delete(unnamed.into_iter().collect()).await?;
    }
    Ok(inventory)
}

/// Whether the store holds any object of the database's meetings.
pub async fn has_audio(app: &App) -> Result<bool> {
    let ids = app.db.read().await?.meeting_ids().await?;
    for id in ids {
        if !app.objects.list(id).await?.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Deletes the objects that are not what their rows say, so that they can be copied again.
pub async fn delete_damaged_audio(app: &App) -> Result<()> {
    let ids = app.db.read().await?.meeting_ids().await?;
    for id in ids {
        let stored = BTreeSet::from_iter(app.objects.list(id).await?);
        for named in objects_of(app, id).await? {
            if stored.contains(&named.0.key) && intact(app, &named).await?.is_none() {
                app.objects.delete(vec![named.0.key]).await?;
            }
        }
    }
    Ok(())
}

/// Writes an object, reads it back and deletes it.
pub async fn try_store(app: &App) -> Result<()> {
    let (bytes, nobodys) = (Bytes::from_static(b"ieum"), MeetingId(Uuid::new_v4()));
    let sha256 = Checksum::of(&bytes);
    let key = ieum_store::ObjectKey::new(nobodys, Default::default(), sha256);
    let read = objects::read_verified(app, &app.objects.put(&key, bytes).await?, sha256).await;
    app.objects.delete(vec![key]).await?;
    read.map(drop)
}

async fn check_rows(app: &App, id: MeetingId) -> Result<Option<String>> {
    let tx = app.db.read().await?;
    let meeting = tx.meeting(id).await?.ok_or(Rejection::NotFound)?;
    for capture in meeting.captures() {
        let chunks = tx.chunks(id, capture.id, Samples::ZERO..capture.track.end()).await?;
        let in_rows: Samples = chunks.iter().map(|stored| stored.chunk.length).sum();
        if in_rows != capture.track.audio().map(|run| run.end - run.start).sum() {
            return Ok(Some(format!(
                "meeting {id}: the track of {} has audio that no row names",
                capture.id
            )));
        }
    }
    Ok(None)
}

async fn objects_of(app: &App, id: MeetingId) -> Result<Vec<(Object, Checksum)>> {
    let tx = app.db.read().await?;
    Ok(tx.objects(&tx.meeting(id).await?.ok_or(Rejection::NotFound)?).await?)
}

/// Returns the problem, if the object cannot be read.
async fn copy(
    app: &App,
    named: &(Object, Checksum),
    target: &dyn ObjectStore,
) -> Result<Option<String>> {
    let Some(bytes) = intact(app, named).await? else { return Ok(Some(missing(&named.0))) };
    target.put(&named.0.key, bytes).await?;
    Ok(None)
}

async fn intact(app: &App, (object, sha256): &(Object, Checksum)) -> Result<Option<Bytes>> {
    objects::read_if_intact(app, object, *sha256).await
}

fn missing(object: &Object) -> String {
    Fault::DamagedAudio(object.key.as_str().into()).to_string()
}
