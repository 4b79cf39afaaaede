//! Chunks that go straight to the bucket: reserve, upload, complete.

use ieum_core::{CaptureId, Checksum, MeetingId, Right, Stop, UserId, Written};
use ieum_store::{Found, ObjectKey, Reservation, StoredChunk, UploadUrl};

use super::{
    lost_chunks,
    upload::{Upload, admit},
};
use crate::{
    App,
    access::read_meeting,
    audio::objects,
    change::Change,
    error::{Rejection, Result},
};

/// Reserved audio is not yet counted against the length limit, so it has a limit of its own.
const MAX_RESERVATIONS: u64 = 200;
const CANCELLED_PER_SWEEP: u64 = 10_000;

pub enum Reserved {
    At(UploadUrl),
    /// With the capture's stop code.
    Stored(Option<Stop>),
}

pub async fn reserve(app: &App, upload: Upload) -> Result<Reserved> {
    let Upload { caller, meeting, capture, chunk } = upload;
    let mut change = Change::begin_as(app, caller, meeting, Right::Deliver).await?;
    if admit(app, &change.tx, &mut change.meeting.clone(), &upload).await? == Written::Repeated {
        let stop = change.meeting.capture(capture)?.stop();
        drop(change);
        // Only the server's own route restores a chunk.
        if lost_chunks::is_lost(app, &upload).await? {
            return Err(Rejection::DirectUploadUnavailable.into());
        }
        return Ok(Reserved::Stored(stop));
    }
    let direct = app.objects.direct().ok_or(Rejection::DirectUploadUnavailable)?;
    let mut replaced = change.tx.take_reservation(meeting, capture, chunk.seq).await?;
    if change.tx.reservation_count(meeting).await? >= MAX_RESERVATIONS {
        return Err(Rejection::DirectUploadUnavailable.into());
    }

    // A retry keeps its key, so an upload that did get through is not wasted.
    let generation = change.meeting.generation();
    let same =
        |old: &mut Reservation| old.chunk == chunk && old.key.generation() == Some(generation);
    let key = replaced.take_if(same).map(|old| old.key);
    let key = key.unwrap_or_else(|| ObjectKey::new(meeting, generation, chunk.sha256));
    let url = direct.upload_url(&key, &chunk);
    // An upload that starts at the URL's last moment is given as long again to finish.
    let expires_at = change.clock + url.lifetime + url.lifetime;
    change.tx.add_reservation(&Reservation { meeting, capture, chunk, key, expires_at }).await?;
    change.meeting.upload_url_issued(expires_at);
    change.commit().await?;

    if let Some(replaced) = replaced {
        objects::discard(app, replaced.key).await;
    }
    Ok(Reserved::At(url))
}

/// Prepare, look at the store, commit. Returns what the acknowledgement says.
pub async fn complete(
    app: &App,
    caller: UserId,
    meeting: MeetingId,
    capture: CaptureId,
    seq: u32,
) -> Result<(Checksum, Option<Stop>)> {
    let (tx, before) = read_meeting(app, caller, meeting, Right::Deliver).await?;
    let stop = before.capture(capture)?.stop();
    if let Some(StoredChunk { chunk, .. }) = tx.chunk(meeting, capture, seq).await? {
        drop(tx);
        let is_lost =
            lost_chunks::is_lost(app, &Upload { caller, meeting, capture, chunk }).await?;
        return if is_lost {
            Err(Rejection::ObjectMissing.into())
        } else {
            Ok((chunk.sha256, stop))
        };
    }
    let reserved = tx.reservation(meeting, capture, seq).await?;
    let Reservation { chunk, key, .. } = reserved.ok_or(Rejection::ObjectMissing)?;
    drop(tx);

    let direct = app.objects.direct().ok_or(Rejection::ObjectMissing)?;
    let object = match direct.inspect(&key, chunk.bytes(), chunk.sha256).await? {
        Found::Expected(object) => object,
        Found::Other => return Err(Rejection::ObjectMismatch.into()),
        Found::Nothing => return Err(Rejection::ObjectMissing.into()),
    };

    // The caller's rights, the meeting's state and the reservation may all have changed.
    let mut change = Change::begin_as(app, caller, meeting, Right::Deliver).await?;
    let upload = Upload { caller, meeting, capture, chunk };
    let written = admit(app, &change.tx, &mut change.meeting, &upload).await?;
    let stop = change.meeting.capture(capture)?.stop();
    if written == Written::Created {
        let reserved = change.tx.take_reservation(meeting, capture, seq).await?;
        let generation = change.meeting.generation();
        // Whatever cancelled it, or retired its generation, is deleting the object.
        if reserved.is_none_or(|now| now.key != key) || key.generation() != Some(generation) {
            return Err(Rejection::ObjectMissing.into());
        }
        change.tx.add_chunk(meeting, capture, &chunk, generation, &object).await?;
        change.commit().await?;
        app.metrics.chunk_stored("direct", &chunk);
    }
    Ok((chunk.sha256, stop))
}

/// An object goes only after its reservation was cancelled, so no confirmation can name it.
pub async fn cancel_abandoned_reservations(app: &App) -> Result<()> {
    let expired = app.db.read().await?.expired_reservations(CANCELLED_PER_SWEEP).await?;
    for old in expired {
        let change = Change::lock(app, old.meeting).await?;
        let now = change.tx.take_reservation(old.meeting, old.capture, old.chunk.seq).await?;
        if now.as_ref() == Some(&old) {
            change.commit().await?;
            objects::discard(app, old.key).await;
        }
    }
    Ok(())
}
