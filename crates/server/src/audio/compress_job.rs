//! Compressing kept audio. Each job makes one pack, and the last deletes the originals.

use std::{collections::BTreeSet, ops::Range};

use ieum_core::{CaptureId, Checksum, Claim, Generation, Samples};
use ieum_media::{MediaError, opus};
use ieum_store::{Form, Object, ObjectKey, StoredChunk};

use super::objects;
use crate::{
    App,
    change::Change,
    error::{Error, Fault, Result},
};

/// Chunks that follow each other in a capture, as their rows were read.
struct Pack {
    capture: CaptureId,
    chunks: Vec<StoredChunk>,
    range: Range<Samples>,
    generation: Generation,
}

pub async fn run(app: &App, claim: &Claim) -> Result<()> {
    let tx = app.db.read().await?;
    let meeting = tx.meeting(claim.meeting).await?.ok_or(Fault::MissingMeeting)?;
    let Some((capture, range)) = meeting.next_to_compress(tx.clock().await?) else {
        drop(tx);
        return delete_originals(app, claim).await;
    };
    let is_lossless = tx.preferences(meeting.workspace()).await?.lossless_audio;
    let chunks = tx.chunks(claim.meeting, capture, range.clone()).await?;
    drop(tx);
    if is_lossless || claim.is_exhausted() {
        return stop(app, claim).await;
    }

    let mut pack = Pack { capture, chunks, range, generation: meeting.generation() };
    let Some(audio) = read_originals(app, &mut pack).await? else {
        return pass_over(app, claim, pack).await;
    };
    match opus::compress(&audio).await {
        Ok(Some(compressed)) => store(app, claim, &pack, compressed).await,
        Ok(None) => pass_over(app, claim, pack).await,
        Err(MediaError::NoFfmpeg(_)) => {
            tracing::warn!(meeting = %claim.meeting, "without ffmpeg, kept audio is not compressed");
            stop(app, claim).await
        }
        Err(error) => Err(error.into()),
    }
}

/// Cuts the pack down to whole chunks, up to the first that cannot be read. If it starts with such a
/// chunk, there is no audio, and the pack is that chunk alone.
async fn read_originals(app: &App, pack: &mut Pack) -> Result<Option<Vec<u8>>> {
    let (mut audio, mut count) = (Vec::new(), 0);
    let is_whole =
        |it: &&StoredChunk| it.form == Form::Original && it.chunk.end() <= pack.range.end;
    let whole = pack.chunks.iter().take_while(is_whole).count();
    for stored in &pack.chunks[..whole] {
        let Some(original) = objects::read_object_of(app, stored).await? else { break };
        audio.extend_from_slice(&original);
        count += 1;
    }
    pack.chunks.truncate(count.max(1));
    pack.range.end = pack.chunks.last().map_or(pack.range.end, |last| last.chunk.end());
    Ok((count > 0).then_some(audio))
}

async fn store(app: &App, claim: &Claim, pack: &Pack, compressed: Vec<u8>) -> Result<()> {
    let sha256 = Checksum::of(&compressed);
    let key = ObjectKey::opus(claim.meeting, pack.generation, sha256);
    let object = app.objects.put(&key, compressed.into()).await?;
    let outcome = commit(app, claim, pack, object, sha256).await;
    // After an error of the database the commit may have gone through, so the object has to stay.
    if !matches!(outcome, Ok(true) | Err(Error::Failed(Fault::Database(_)))) {
        objects::discard(app, key).await;
    }
    outcome.map(drop)
}

/// Returns false if a deletion, late audio, a new transcript or an owner's choice has come between.
async fn commit(
    app: &App,
    claim: &Claim,
    pack: &Pack,
    object: Object,
    sha256: Checksum,
) -> Result<bool> {
    let (id, Pack { capture, chunks, range, generation }) = (claim.meeting, pack);
    let mut change = Change::finish_job(app, claim).await?;
    let holds = change.meeting.generation() == *generation
        && change.meeting.next_to_compress(change.clock).is_some()
        && change.tx.chunks(id, *capture, range.clone()).await? == *chunks
        && !change.tx.preferences(change.meeting.workspace()).await?.lossless_audio;
    if holds {
        let form = Form::Packed { sha256, start: range.start };
        for original in chunks {
            let packed = StoredChunk { chunk: original.chunk, object: Some(object.clone()), form };
            change.tx.replace_object(id, *capture, *generation, &packed).await?;
        }
        change.meeting.compressed(*capture, range.clone())?;
    }
    change.commit().await?;
    Ok(holds)
}

async fn pass_over(app: &App, claim: &Claim, pack: Pack) -> Result<()> {
    tracing::info!(meeting = %claim.meeting, "some kept audio stays uncompressed");
    let mut change = Change::finish_job(app, claim).await?;
    // The meeting may have been deleted meanwhile.
    change.meeting.leave_uncompressed(pack.capture, pack.range).ok();
    change.commit().await.map(drop)
}

async fn stop(app: &App, claim: &Claim) -> Result<()> {
    let mut change = Change::finish_job(app, claim).await?;
    change.meeting.stop_compressing();
    change.commit().await.map(drop)
}

/// Going by the store's listing also finds the pack of an attempt that died before its commit. If
/// this is given up, the originals go with the rest of the audio.
async fn delete_originals(app: &App, claim: &Claim) -> Result<()> {
    if !claim.is_exhausted() {
        let mut change = Change::lock(app, claim.meeting).await?;
        let named = change.tx.objects(&change.meeting).await?;
        let named = BTreeSet::from_iter(named.into_iter().map(|(object, _)| object.key));
        let generation = change.meeting.begin_deleting_originals();
        change.commit().await?;

        let mut keys = app.objects.list(claim.meeting).await?;
        keys.retain(|key| {
            key.generation().is_some_and(|it| it < generation) && !named.contains(key)
        });
        app.objects.delete(keys).await?;
    }
    let mut change = Change::finish_job(app, claim).await?;
    change.meeting.originals_deleted();
    change.commit().await.map(drop)
}
