//! Checking that the store has all the audio that the database names, and copying it for a backup.

use std::collections::BTreeSet;

use bytes::Bytes;
use ieum_core::{Checksum, MeetingId, Samples};
use ieum_store::{Object, ObjectStore};
use uuid::Uuid;

use crate::{
    App,
    audio::objects,
    error::{Error, Fault, Rejection, Result},
};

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

/// Makes `target` hold the objects that the rows name, and no others of their meetings.
pub async fn copy_audio(app: &App, target: &dyn ObjectStore) -> Result<Inventory> {
    let mut inventory = Inventory::default();
    let ids = app.db.read().await?.meeting_ids().await?;
    for id in ids {
        inventory.meetings += 1;
        let mut unnamed = BTreeSet::from_iter(target.list(id).await?);
        for named in objects_of(app, id).await? {
            inventory.objects += 1;
            if unnamed.remove(&named.0.key) {
                continue;
            }
            match intact(app, &named).await? {
                Some(bytes) => drop(target.put(&named.0.key, bytes).await?),
                None => inventory.problems.push(missing(&named.0)),
            }
        }
        target.delete(unnamed.into_iter().collect()).await?;
    }
    Ok(inventory)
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

async fn intact(app: &App, (object, sha256): &(Object, Checksum)) -> Result<Option<Bytes>> {
    match objects::read_verified(app, object, *sha256).await {
        Err(Error::Failed(Fault::DamagedAudio(_))) => Ok(None),
        read => read.map(Some),
    }
}

fn missing(object: &Object) -> String {
    Fault::DamagedAudio(object.key.as_str().into()).to_string()
}
