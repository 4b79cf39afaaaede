//! Reading and correcting the transcript, and asking for a new one.

use ieum_core::{
    Changes, Cursor, Durations, Language, Layout, Meeting, MeetingId, Right, RowId, Speech,
    Timeline, UserId, merge_value,
};
use ieum_store::Read;

use super::rows;
use crate::{
    App,
    access::read_meeting,
    change::{Change, Snapshot},
    error::{Rejection, Result},
    validation::{MAX_TEXT_CHARS, check_text},
};

pub async fn timeline(app: &App, caller: UserId, id: MeetingId) -> Result<Timeline> {
    let (tx, meeting) = read_meeting(app, caller, id, Right::View).await?;
    Ok(Layout::of(&meeting, &app.durations)
        .timeline(tx.speech(id, meeting.speech_discarded).await?))
}

pub async fn changes(app: &App, caller: UserId, id: MeetingId, cursor: Cursor) -> Result<Changes> {
    let (tx, meeting) = read_meeting(app, caller, id, Right::View).await?;
    changes_since(&tx, &meeting, cursor, &app.durations).await
}

pub async fn changes_since(
    tx: &Read,
    meeting: &Meeting,
    cursor: Cursor,
    durations: &Durations,
) -> Result<Changes> {
    let layout = Layout::of(meeting, durations);
    let speech =
        tx.speech(meeting.id, layout.speech_known(&cursor).max(meeting.speech_discarded)).await?;
    Ok(layout.changes(&cursor, speech))
}

pub async fn transcribe_again(
    app: &App,
    caller: UserId,
    id: MeetingId,
    language: Option<Language>,
    model: Option<String>,
) -> Result<Snapshot> {
    let mut change = Change::begin(app, caller, id).await?;
    let models = &app.options.models;
    if model.as_ref().is_some_and(|model| !models.contains(model)) {
        return Err(Rejection::Invalid(format!("`model` is one of: {}.", models.join(", "))).into());
    }
    let other = model.filter(|model| Some(model) != models.first());
    change.meeting.transcribe_again(language, other, change.clock)?;
    change.commit_snapshot().await
}

pub async fn cancel_retranscription(app: &App, caller: UserId, id: MeetingId) -> Result<Snapshot> {
    let mut change = Change::begin(app, caller, id).await?;
    change.meeting.cancel_retranscription();
    change.commit_snapshot().await
}

/// Corrects a speech row, or gives an unclear one its words. An empty `text` removes either.
pub async fn write_row(
    app: &App,
    caller: UserId,
    id: MeetingId,
    row: RowId,
    base: Option<String>,
    text: &str,
) -> Result<()> {
    let mut change = Change::begin(app, caller, id).await?;
    check_text("text", text, MAX_TEXT_CHARS)?;
    let speech = match row.speech_number() {
        None => change.meeting.settle_unclear(&row, text.trim())?,
        Some(number) => {
            let stored = change.tx.speech_row(id, number).await?;
            let current = stored.filter(|_| number > change.meeting.speech_discarded);
            let mut speech = current.ok_or(Rejection::NotFound)?;
            merge_value(base, &mut speech.text, text.trim().into())?;
            change.meeting.edition += 1;
            if speech.text.is_empty()
                && let Some(current) = change.tx.minutes(id, None).await?
                && current.minutes.items().any(|item| item.rows.contains(&row))
            {
                change.meeting.cited_row_removed();
            }
            Speech { corrected: true, ..speech }
        }
    };
    rows::save_row(&change.tx, &change.meeting, &speech).await?;
    change.commit().await.map(drop)
}
