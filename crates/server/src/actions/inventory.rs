//! Holding the rows against the stored audio, and copying that audio.

use std::collections::BTreeSet;

use bytes::Bytes;
use ieum_core::{Checksum, MeetingId, Samples};
use ieum_store::{Object, ObjectStore};
use uuid::Uuid;

use crate::{
    App,
    error::{Error, Result},
};

#[derive(Default)]
pub struct Inventory {
    pub meetings: usize,
    pub objects: usize,
    /// One line each, with nothing that was said.
    pub problems: Vec<String>,
}

impl App {
    /// Reads and hashes every object that a row names. Safe while the server runs.
    pub async fn check(&self) -> Result<Inventory> {
        let tx = self.db.read().await?;
        let (ids, problems) = (tx.meeting_ids().await?, tx.damage().await?);
        drop(tx);
        let mut inventory = Inventory { meetings: ids.len(), objects: 0, problems };
        for id in ids {
            inventory.problems.extend(self.check_rows(id).await?);
            for named in self.objects_of(id).await? {
                inventory.objects += 1;
                // It may have been deleted, rightly, since the rows were read.
                if self.intact(&named).await?.is_none()
                    && self.objects_of(id).await?.contains(&named)
                {
                    inventory.problems.push(missing(&named.0));
                }
            }
        }
        Ok(inventory)
    }

    /// Makes `target` hold the objects that the rows name, and no others of their meetings.
    pub async fn copy_audio(&self, target: &dyn ObjectStore) -> Result<Inventory> {
        let mut inventory = Inventory::default();
        let ids = self.db.read().await?.meeting_ids().await?;
        for id in ids {
            inventory.meetings += 1;
            let mut unnamed = BTreeSet::from_iter(target.list(id).await?);
            for named in self.objects_of(id).await? {
                inventory.objects += 1;
                if unnamed.remove(&named.0.key) {
                    continue;
                }
                match self.intact(&named).await? {
                    Some(bytes) => drop(target.put(&named.0.key, bytes).await?),
                    None => inventory.problems.push(missing(&named.0)),
                }
            }
            target.delete(unnamed.into_iter().collect()).await?;
        }
        Ok(inventory)
    }

    /// Writes an object, reads it back and deletes it.
    pub async fn try_store(&self) -> Result<()> {
        let (bytes, nobodys) = (Bytes::from_static(b"ieum"), MeetingId(Uuid::new_v4()));
        let sha256 = Checksum::of(&bytes);
        let key = ieum_store::ObjectKey::new(nobodys, Default::default(), sha256);
        let read = self.verified(&self.objects.put(&key, bytes).await?, sha256).await;
        self.objects.delete(vec![key]).await?;
        read.map(drop)
    }

    async fn check_rows(&self, id: MeetingId) -> Result<Option<String>> {
        let tx = self.db.read().await?;
        let meeting = tx.meeting(id).await?.ok_or(Error::NotFound)?;
        for capture in &meeting.captures {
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

    async fn objects_of(&self, id: MeetingId) -> Result<Vec<(Object, Checksum)>> {
        let tx = self.db.read().await?;
        Ok(tx.objects(&tx.meeting(id).await?.ok_or(Error::NotFound)?).await?)
    }

    async fn intact(&self, (object, sha256): &(Object, Checksum)) -> Result<Option<Bytes>> {
        match self.verified(object, *sha256).await {
            Err(Error::DamagedAudio(_)) => Ok(None),
            read => read.map(Some),
        }
    }
}

fn missing(object: &Object) -> String {
    Error::DamagedAudio(object.key.as_str().into()).to_string()
}
