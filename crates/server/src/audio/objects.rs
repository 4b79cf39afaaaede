//! Reading a stored object with its hash checked, and deleting one that no row names.

use std::io::ErrorKind;

use bytes::Bytes;
use ieum_core::Checksum;
use ieum_store::{Object, ObjectKey, StoredChunk};

use crate::{
    App,
    error::{Error, Fault, Result},
};

/// A chunk's object as it is stored, which may be compressed. None if it is deleted or lost.
pub async fn read_object_of(app: &App, stored: &StoredChunk) -> Result<Option<Bytes>> {
    let Some(object) = &stored.object else { return Ok(None) };
    read_if_intact(app, object, stored.object_sha256()).await
}

/// None if the store has lost or changed it.
pub async fn read_if_intact(app: &App, object: &Object, sha256: Checksum) -> Result<Option<Bytes>> {
    match read_verified(app, object, sha256).await {
        Err(Error::Failed(error @ Fault::DamagedAudio(_))) => {
            tracing::warn!(%error, "a chunk cannot be read");
            Ok(None)
        }
        // The store works, and this one file cannot be read.
        Err(Error::Failed(Fault::Objects(error))) if error.kind() == ErrorKind::InvalidData => {
            tracing::warn!(%error, "a chunk cannot be read");
            Ok(None)
        }
        read => read.map(Some),
    }
}

/// Exactly the bytes that were acknowledged, or an error.
pub async fn read_verified(app: &App, object: &Object, sha256: Checksum) -> Result<Bytes> {
    let intact = app.objects.get(object).await?.filter(|bytes| Checksum::of(bytes) == sha256);
    intact.ok_or_else(|| Fault::DamagedAudio(object.key.as_str().into()).into())
}

/// An object that is left behind goes with the rest of the meeting's audio.
pub async fn discard(app: &App, key: ObjectKey) {
    if let Err(error) = app.objects.delete(vec![key]).await {
        tracing::warn!(%error, "cannot delete an unused object");
    }
}
