//! Reading and storing revisions of the minutes, with the search index kept in step.

use ieum_core::{Durations, Layout, Meeting, Minutes, MinutesSource, Row};
use ieum_store::{EntryKind, Read, StoredMinutes, Write};

use crate::{error::Result, search::index::entry};

/// A revision of the minutes, with the facts about the meeting that a reader needs beside it.
pub struct AnnotatedMinutes {
    pub stored: StoredMinutes,
    /// A later revision that was stored but not made current, so as to keep a person's edits.
    pub newer_revision: Option<i32>,
    /// The timeline's rows other than speech, as they are now.
    pub gaps: Vec<Row>,
    pub nothing_heard: bool,
}

pub async fn read_minutes(
    tx: &Read,
    meeting: &Meeting,
    revision: Option<i32>,
    durations: &Durations,
) -> Result<Option<AnnotatedMinutes>> {
    let Some(stored) = tx.minutes(meeting.id(), revision).await? else { return Ok(None) };
    let newest = tx.revisions(meeting.id()).await?.first().map(|newest| newest.0);
    Ok(Some(AnnotatedMinutes {
        newer_revision: newest.filter(|&newest| revision.is_none() && newest > stored.revision),
        gaps: Layout::of(meeting, durations).gaps(),
        nothing_heard: meeting.nothing_heard(),
        stored,
    }))
}

/// Makes these the current minutes, and returns their revision.
pub async fn publish(
    tx: &Write,
    meeting: &Meeting,
    minutes: &Minutes,
    source: MinutesSource,
) -> Result<i32> {
    index(tx, meeting, minutes).await?;
    Ok(tx.add_minutes(meeting.id(), minutes, source, false).await?)
}

/// Changes every revision in place. `amend` returns whether it has changed one.
pub async fn amend_all(
    tx: &Write,
    meeting: &Meeting,
    amend: impl Fn(&mut Minutes) -> bool,
) -> Result<()> {
    let id = meeting.id();
    let Some(current) = tx.minutes(id, None).await? else { return Ok(()) };
    for (revision, ..) in tx.revisions(id).await? {
        let Some(mut stored) = tx.minutes(id, Some(revision)).await? else { continue };
        if amend(&mut stored.minutes) {
            tx.amend_minutes(id, &stored).await?;
            if revision == current.revision {
                index(tx, meeting, &stored.minutes).await?;
            }
        }
    }
    Ok(())
}

/// Has every revision follow what has been done to the speakers since `before`.
pub async fn follow_speakers(tx: &Write, before: &Meeting, meeting: &Meeting) -> Result<()> {
    let rows = match before.speakers().any(|speaker| speaker.name.is_some()) {
        true => tx.speech(meeting.id(), meeting.speech_discarded()).await?,
        false => Vec::new(),
    };
    amend_all(tx, meeting, |minutes| {
        let is_reworded = meeting.follow_renaming(before, &rows, minutes);
        meeting.name_owners(minutes) || is_reworded
    })
    .await
}

/// Puts them in the place of what the search index has of the minutes.
pub async fn index(tx: &Write, meeting: &Meeting, minutes: &Minutes) -> Result<()> {
    let items = minutes.items().map(|item| {
        let parts = [item.topic.as_ref(), Some(&item.text), item.owner.as_ref(), item.due.as_ref()];
        let text = Vec::from_iter(parts.into_iter().flatten().map(String::as_str)).join(" · ");
        entry(item.rows.first().map(|row| row.0.clone()), &text)
    });
    let title = minutes.title.iter().filter(|&title| *title != meeting.title());
    let entries = title.map(|title| entry(None, title)).chain(items);
    tx.unindex(meeting.id(), EntryKind::Minutes, None).await?;
    Ok(tx.index(meeting, EntryKind::Minutes, &Vec::from_iter(entries)).await?)
}
