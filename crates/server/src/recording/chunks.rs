//! Taking in a chunk: prepare, store, commit. An acknowledgement means that both the audio and its
//! row would survive a power cut.

use bytes::Bytes;
use ieum_core::{Generation, Meeting, Right, Stop, Written};
use ieum_store::{Object, ObjectKey};

use super::{
    lost_chunks,
    upload::{Upload, admit},
};
use crate::{
    App,
    access::read_meeting,
    audio::objects,
    change::Change,
    error::{Error, Fault, Result},
};

/// Returns the capture's stop code, for the acknowledgement.
pub async fn receive(app: &App, upload: Upload, audio: Bytes) -> Result<Option<Stop>> {
    loop {
        // A dry run, so that a retry or a refusal costs no write.
        let (tx, mut meeting) =
            read_meeting(app, upload.caller, upload.meeting, Right::Deliver).await?;
        if admit(app, &tx, &mut meeting, &upload).await? == Written::Repeated {
            drop(tx);
            if lost_chunks::is_lost(app, &upload).await?
                && !lost_chunks::restore(app, &upload, &meeting, audio.clone()).await?
            {
                continue;
            }
            return Ok(meeting.capture(upload.capture)?.stop());
        }
        drop(tx);

        let key = ObjectKey::new(meeting.id(), meeting.generation(), upload.chunk.sha256);
        let object = app.objects.put(&key, audio.clone()).await?;

        match commit(app, &upload, meeting.generation(), &object).await {
            Ok(Some(meeting)) => return Ok(meeting.capture(upload.capture)?.stop()),
            // The commit may have gone through, so the object has to stay.
            Err(error @ Error::Failed(Fault::Database(_))) => return Err(error),
            Ok(None) => objects::discard(app, key).await,
            Err(refusal) => {
                objects::discard(app, key).await;
                return Err(refusal);
            }
        }
    }
}

/// Checks everything again, since anything may have happened while the store was busy. None
/// means start over: a twin of this request got in first, or deletion took the object.
async fn commit(
    app: &App,
    upload: &Upload,
    generation: Generation,
    object: &Object,
) -> Result<Option<Meeting>> {
    let mut change = Change::begin_in_batch(app, upload.caller, upload.meeting).await?;
    let written = admit(app, &change.tx, &mut change.meeting, upload).await?;
    if written == Written::Repeated || change.meeting.generation() != generation {
        return Ok(None);
    }
    change.tx.add_chunk(upload.meeting, upload.capture, &upload.chunk, generation, object).await?;
    let meeting = change.commit().await?;
    app.metrics.chunk_stored("server", &upload.chunk);
    Ok(Some(meeting))
}
