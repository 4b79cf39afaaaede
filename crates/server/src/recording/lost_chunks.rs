//! A chunk that is sent again may be one that the store has lost. It is acknowledged only once it
//! is safe again, since the acknowledgement lets the sender delete the last copy.

use bytes::Bytes;
use ieum_core::{Meeting, Right, Samples};
use ieum_store::{Form, ObjectKey, StoredChunk};

use super::upload::Upload;
use crate::{
    App,
    audio::objects,
    change::Change,
    error::{Rejection, Result},
};

/// Audio that was deleted in its turn is not lost.
pub async fn is_lost(app: &App, upload: &Upload) -> Result<bool> {
    let tx = app.db.read().await?;
    let meeting = tx.meeting(upload.meeting).await?.ok_or(Rejection::NotFound)?;
    let stored = tx.chunk(upload.meeting, upload.capture, upload.chunk.seq).await?;
    drop(tx);
    Ok(match stored.filter(is_whole) {
        _ if meeting.capture(upload.capture)?.track.is_damaged(&upload.chunk) => true,
        Some(stored) => objects::read_object_of(app, &stored).await?.is_none(),
        None => false,
    })
}

/// Returns false if a deletion has begun since `before` was read, which removes the new object too.
pub async fn restore(app: &App, upload: &Upload, before: &Meeting, audio: Bytes) -> Result<bool> {
    let Upload { caller, meeting, capture, chunk } = *upload;
    let key = ObjectKey::new(meeting, before.generation(), chunk.sha256);
    let object = app.objects.put(&key, audio).await?;

    let mut change = Change::begin_as(app, caller, meeting, Right::Deliver).await?;
    if change.meeting.generation() != before.generation() {
        drop(change);
        objects::discard(app, key).await;
        return Ok(false);
    }
    let old = change.tx.chunk(meeting, capture, chunk.seq).await?.ok_or(Rejection::NotFound)?;
    let regained = if is_whole(&old) { Samples::ZERO } else { chunk.length };
    change.meeting.chunk_restored(capture, &chunk, regained, change.clock, &app.durations)?;
    let restored = StoredChunk::whole(old.chunk, object);
    change.tx.replace_object(meeting, capture, before.generation(), &restored).await?;
    change.commit().await?;
    // A pack is also its neighbours' object.
    if let Some(damaged) = old.object.filter(|_| !matches!(old.form, Form::Packed { .. })) {
        objects::discard(app, damaged.key).await;
    }
    Ok(true)
}

/// Whether its row says that the store has all of it.
fn is_whole(stored: &StoredChunk) -> bool {
    stored.object.is_some() && !matches!(stored.form, Form::Trimmed(_))
}
