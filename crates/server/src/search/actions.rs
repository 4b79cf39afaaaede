//! Finding what was said or written.

use std::{cmp::Reverse, collections::HashMap};

use ieum_core::{Credits, MeetingId, UserId, WorkspaceId, text::one_line};
use ieum_search::{Part, Query};
use ieum_store::{Candidate, Term};

use crate::{
    App,
    error::Result,
    listing,
    validation::{MAX_NAME_CHARS, check_text},
};

const CANDIDATES_PER_READ: u64 = 200;
/// Bounds a query whose terms are everywhere and whose words are nowhere.
const MAX_READS: usize = 50;

#[derive(Default)]
pub struct Found {
    /// Newest meeting first, and in the order of writing within it.
    pub hits: Vec<Match>,
    pub more: bool,
    pub credits: HashMap<MeetingId, Credits>,
}

pub struct Match {
    pub entry: Candidate,
    pub parts: Vec<Part>,
    /// The name of whoever said it.
    pub speaker: Option<String>,
}

/// Of more than `limit` hits, those that were written last. With a `speaker`, only their rows.
pub async fn search(
    app: &App,
    caller: UserId,
    within: Option<WorkspaceId>,
    words: &str,
    speaker: Option<&str>,
    days: [Option<String>; 2],
    limit: usize,
) -> Result<Found> {
    check_text("q", words, MAX_NAME_CHARS)?;
    check_text("speaker", speaker.unwrap_or_default(), MAX_NAME_CHARS)?;
    let wanted = speaker.map(|name| one_line(name).to_lowercase()).filter(|name| !name.is_empty());
    let Some(query) = Query::parse(words) else { return Ok(Found::default()) };
    let terms = query.terms().into_iter().map(|term| Term { text: term.text, prefix: term.prefix });
    let terms = Vec::from_iter(terms);

    let tx = app.db.read().await?;
    let days = listing::days(&tx, caller, days, None).await?;
    let workspaces = tx.workspaces_of(caller).await?.into_iter().map(|(id, _)| id);
    let workspaces = Vec::from_iter(workspaces.filter(|&id| within.is_none_or(|it| it == id)));
    let (mut hits, mut before, mut unread) = (Vec::new(), i64::MAX, true);
    for _ in 0..MAX_READS {
        let candidates =
            tx.search(caller, &workspaces, &days, &terms, before, CANDIDATES_PER_READ).await?;
        unread = candidates.len() as u64 == CANDIDATES_PER_READ;
        before = candidates.last().map_or(before, |last| last.id);
        let rows = Vec::from_iter(candidates.iter().filter_map(Candidate::speech_row));
        let mut names = tx.speaker_names(&rows).await?;
        let matching = candidates.into_iter().filter_map(|entry| {
            let speaker = entry.speech_row().and_then(|row| names.remove(&row));
            let is_theirs = wanted.is_none() || wanted == speaker.as_deref().map(str::to_lowercase);
            let parts = is_theirs.then(|| query.highlight(&entry.text))??;
            Some(Match { entry, parts, speaker })
        });
        hits.extend(matching.take(limit + 1 - hits.len()));
        if !unread || hits.len() > limit {
            break;
        }
    }
    let more = unread || hits.len() > limit;
    hits.truncate(limit);
    hits.sort_by_key(|Match { entry: it, .. }| (Reverse(it.held_at), it.meeting, it.kind, it.id));
    let credits = tx.credits(&Vec::from_iter(hits.iter().map(|hit| hit.entry.meeting))).await?;
    Ok(Found { hits, more, credits })
}
