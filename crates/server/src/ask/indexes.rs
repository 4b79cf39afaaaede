//! The indexes that a question scans. Each is of its meeting's present text, or is not used.

use std::{
    cmp::Reverse,
    collections::HashMap,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use ieum_core::MeetingId;
use ieum_search::{Index, Passage};
use ieum_store::{IndexVersion, Read, Searchable};
use tokio::task::spawn_blocking;

use crate::{
    App,
    error::Result,
    meetings::contents::{Contents, read_contents},
};

/// How many meetings a question indexes for itself, of those that the job has not caught up with.
const MAX_INDEXED_ON_THE_SPOT: usize = 16;
/// Some 3,000 hours of meetings. The indexes that do not fit are read for each question.
const CACHE_BYTES: usize = 256 << 20;
/// In a cache that is full, an index that no question has used for this long makes room.
const UNUSED_FOR: Duration = Duration::from_secs(10 * 60);
/// Bounds the memory that their stored form takes.
const READ_AT_ONCE: usize = 100;

/// The indexes that this process has read. It saves reading them again, and decides nothing: which
/// meetings a person sees, and which index is the present one, come from the database each time.
#[derive(Default)]
pub struct IndexCache(Mutex<HashMap<MeetingId, Cached>>);

struct Cached {
    of: (i64, Option<IndexVersion>),
    index: Arc<Index>,
    used_at: Instant,
}

pub fn passages_of(Contents { meeting, timeline, notes, minutes, .. }: &Contents) -> Vec<Passage> {
    let minutes = minutes.as_ref().map(|it| &it.stored.minutes);
    ieum_search::passages(meeting.title(), timeline, notes, minutes)
}

pub async fn stored_index(tx: &Read, id: MeetingId) -> Result<Option<Index>> {
    Ok(tx.passage_indexes(&[id]).await?.pop().and_then(|(_, bytes)| Index::from_bytes(&bytes)))
}

/// Of those of the meetings that have one now, in their order. An index that is newer than the list
/// does no harm: its passages are looked up in the text again before they are shown.
pub async fn indexes_of(
    app: &App,
    meetings: &[Searchable],
) -> Result<Vec<(MeetingId, Arc<Index>)>> {
    let mut indexes = app.indexes.get(meetings);
    let missing = meetings.iter().filter(|meeting| !indexes.contains_key(&meeting.id));
    let (stored, mut stale): (Vec<&Searchable>, _) = missing
        .partition(|it| it.index.is_some_and(|index| index.text_revision == it.text_revision));

    for meetings in stored.chunks(READ_AT_ONCE) {
        let ids = Vec::from_iter(meetings.iter().map(|meeting| meeting.id));
        let read = app.db.read().await?.passage_indexes(&ids).await?;
        let parse = |(id, bytes): (_, Vec<u8>)| Some((id, Arc::new(Index::from_bytes(&bytes)?)));
        indexes.extend(
            spawn_blocking(move || Vec::from_iter(read.into_iter().filter_map(parse))).await?,
        );
    }
    stale.sort_by_key(|meeting| Reverse(meeting.due_since));
    for meeting in stale.into_iter().take(MAX_INDEXED_ON_THE_SPOT) {
        indexes.extend(on_the_spot(app, meeting.id).await?.map(|it| (meeting.id, Arc::new(it))));
    }
    app.indexes.keep(meetings, &indexes);
    Ok(meetings.iter().filter_map(|it| Some((it.id, indexes.remove(&it.id)?))).collect())
}

/// Passages that have not changed keep their vectors.
async fn on_the_spot(app: &App, id: MeetingId) -> Result<Option<Index>> {
    let tx = app.db.read().await?;
    let Some(meeting) = tx.meeting(id).await? else { return Ok(None) };
    let contents = read_contents(&tx, meeting, &app.durations).await?;
    let gists = stored_index(&tx, id).await?.as_ref().map(Index::gists).unwrap_or_default();
    drop(tx);
    Ok(Some(spawn_blocking(move || Index::of(&passages_of(&contents), &gists)).await?))
}

impl IndexCache {
    fn get(&self, meetings: &[Searchable]) -> HashMap<MeetingId, Arc<Index>> {
        let (mut cache, now) = (self.0.lock().unwrap(), Instant::now());
        let present = |meeting: &Searchable| {
            let cached = cache.get_mut(&meeting.id).filter(|it| it.of == version(meeting))?;
            cached.used_at = now;
            Some((meeting.id, cached.index.clone()))
        };
        meetings.iter().filter_map(present).collect()
    }

    fn keep(&self, meetings: &[Searchable], indexes: &HashMap<MeetingId, Arc<Index>>) {
        let (mut cache, used_at) = (self.0.lock().unwrap(), Instant::now());
        let size = |cache: &HashMap<_, Cached>| cache.values().map(|it| it.index.bytes()).sum();
        let mut bytes: usize = size(&cache);
        if bytes >= CACHE_BYTES {
            cache.retain(|_, cached| cached.used_at.elapsed() < UNUSED_FOR);
            bytes = size(&cache);
        }
        for meeting in meetings {
            let (Some(index), of) = (indexes.get(&meeting.id), version(meeting)) else { continue };
            bytes -= cache.remove(&meeting.id).map_or(0, |old| old.index.bytes());
            if bytes < CACHE_BYTES {
                bytes += index.bytes();
                cache.insert(meeting.id, Cached { of, index: index.clone(), used_at });
            }
        }
    }
}

fn version(meeting: &Searchable) -> (i64, Option<IndexVersion>) {
    (meeting.text_revision, meeting.index)
}
