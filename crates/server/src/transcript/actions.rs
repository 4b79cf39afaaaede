//! Reading and correcting the transcript, and asking for a new one.

use ieum_core::{Changes, Cursor, Language, Layout, MeetingId, Right, RowId, Timeline, UserId};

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
        .timeline(tx.speech(id, meeting.speech_discarded()).await?))
}

pub async fn changes(app: &App, caller: UserId, id: MeetingId, cursor: Cursor) -> Result<Changes> {
    let (tx, meeting) = read_meeting(app, caller, id, Right::View).await?;
    let layout = Layout::of(&meeting, &app.durations);
    let corrected = match layout.corrections_known(&cursor) {
        Some(known) => tx.corrected_speech(id, known).await?,
        None => Vec::new(),
    };
    let speech = tx.speech(id, layout.speech_known(&cursor, &corrected)).await?;
    Ok(layout.changes(&cursor, &corrected, speech))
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
            let current = stored.filter(|_| number > change.meeting.speech_discarded());
            let speech =
                change.meeting.correct(current.ok_or(Rejection::NotFound)?, base, text.trim())?;
            if speech.text.is_empty()
                && let Some(current) = change.tx.minutes(id, None).await?
                && current.minutes.items().any(|item| item.rows.contains(&row))
            {
                change.meeting.cited_row_removed();
            }
            speech
        }
    };
    rows::save_row(&change.tx, &change.meeting, &speech).await?;
    change.commit().await.map(drop)
}
