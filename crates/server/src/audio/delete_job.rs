//! Deleting a meeting's audio, once no step needs it or the meeting is deleted. Unclear stretches
//! are first copied into the next generation, without the audio around them.

use std::collections::BTreeMap;

use bytes::Bytes;
use ieum_core::{BYTES_PER_SAMPLE, CaptureId, Checksum, Claim, Deletion, MeetingId, Samples};
use ieum_store::{Form, ObjectKey, StoredChunk};

use super::{objects, reader::ChunkReader};
use crate::{
    App,
    change::Change,
    error::{Fault, Result},
};

pub async fn run(app: &App, claim: &Claim) -> Result<()> {
    let id = claim.meeting;
    let tx = app.db.read().await?;
    let plan = tx.meeting(id).await?.ok_or(Fault::MissingMeeting)?.plan_deletion(tx.clock().await?);
    drop(tx);
    let Some(plan) = plan else {
        return Change::finish_job(app, claim).await?.commit().await.map(drop);
    };
    let mut copies = Vec::new();
    if let Err(error) = copy_unclear(app, id, &plan, &mut copies).await {
        discard(app, copies).await;
        return Err(error);
    }

    let mut change = Change::lock(app, id).await?;
    let began = change.clock;
    // Late audio or the owner may have changed what has to stay. Then the job is queued anew.
    if change.meeting.plan_deletion(began).as_ref() != Some(&plan) {
        drop(change);
        discard(app, copies).await;
        return Change::finish_job(app, claim).await?.commit().await.map(drop);
    }
    change.tx.forget_objects(id, plan.generation).await?;
    for (capture, copy) in &copies {
        change.tx.replace_object(id, *capture, plan.generation, copy).await?;
    }
    change.meeting.begin_deletion(&plan, began);
    change.commit().await?;

    // Going by the store's listing also finds what a crash left between a write and its commit.
    let mut keys = app.objects.list(id).await?;
    keys.retain(|key| key.generation().is_some_and(|generation| generation < plan.generation));
    app.objects.delete(keys).await?;

    let mut change = Change::finish_job(app, claim).await?;
    change.meeting.audio_deleted(began);
    change.commit().await.map(drop)
}

async fn discard(app: &App, copies: Vec<(CaptureId, StoredChunk)>) {
    for object in copies.into_iter().filter_map(|(_, copy)| copy.object) {
        objects::discard(app, object.key).await;
    }
}

/// Copies each chunk that has some of the audio to keep, with zeros for the rest of it.
async fn copy_unclear(
    app: &App,
    id: MeetingId,
    plan: &Deletion,
    copies: &mut Vec<(CaptureId, StoredChunk)>,
) -> Result<()> {
    let (tx, mut chunks) = (app.db.read().await?, BTreeMap::new());
    for (capture, range) in &plan.keep {
        for stored in tx.chunks(id, *capture, range.clone()).await? {
            chunks.insert((*capture, stored.chunk.seq), stored);
        }
    }
    drop(tx);

    let mut reader = ChunkReader::new(app, id);
    for ((capture, _), stored) in chunks {
        let Some(audio) = reader.read(capture, &stored).await? else { continue };
        let chunk = stored.chunk;
        let byte = |at: Samples| {
            (at.clamp(chunk.start, chunk.end()) - chunk.start).0 as usize * BYTES_PER_SAMPLE
        };
        let mut trimmed = vec![0; audio.len()];
        for (_, range) in plan.keep.iter().filter(|kept| kept.0 == capture) {
            let bytes = byte(range.start)..byte(range.end);
            trimmed[bytes.clone()].copy_from_slice(&audio[bytes]);
        }
        let sha256 = Checksum::of(&trimmed);
        let key = ObjectKey::new(id, plan.generation, sha256);
        let object = app.objects.put(&key, Bytes::from(trimmed)).await?;
        copies.push((
            capture,
            StoredChunk { chunk, object: Some(object), form: Form::Trimmed(sha256) },
        ));
    }
    Ok(())
}
