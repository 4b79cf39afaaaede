//! Reading and correcting the transcript, and asking for a new one.

use ieum_core::{
    Changes, Cursor, Language, Layout, MeetingId, Right, RowId, SpeakerId, Timeline, UserId,
};

use super::{replacement, rows};
use crate::{
    App,
    access::read_meeting,
    change::{Change, Snapshot},
    error::{Rejection, Result},
    speakers::actions::{are_labelled, assign_rows},
    validation::{MAX_TEXT_CHARS, check_text},
};

/// What is not given stays as it is.
pub struct RowEdit {
    /// Empty, it removes a speech row or dismisses an unclear one.
    pub text: Option<String>,
    /// The text as the caller read it.
    pub base_text: Option<String>,
    pub speaker: Option<Option<SpeakerId>>,
}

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
        return Err(Rejection::field(
            "model",
            format!("`model` is one of: {}.", models.join(", ")),
        )
        .into());
    }
    let other = model.filter(|model| Some(model) != models.first());
    change.meeting.transcribe_again(language, other, change.clock)?;
    if are_labelled(app, &change.tx, change.meeting.workspace()).await? {
        change.meeting.start_hearing();
    }
    change.commit_snapshot().await
}

pub async fn cancel_retranscription(app: &App, caller: UserId, id: MeetingId) -> Result<Snapshot> {
    let mut change = Change::begin(app, caller, id).await?;
    change.meeting.cancel_retranscription();
    change.commit_snapshot().await
}

/// Corrects a speech row's text or speaker, or gives an unclear row its words.
pub async fn edit_row(
    app: &App,
    caller: UserId,
    id: MeetingId,
    row: RowId,
    edit: RowEdit,
) -> Result<()> {
    let mut change = Change::begin_as(app, caller, id, Right::Edit).await?;
    let row = match edit.text.as_deref() {
        Some(text) => {
            check_text("text", text, MAX_TEXT_CHARS)?;
            write_text(&mut change, row, edit.base_text, text.trim()).await?
        }
        None if edit.speaker.is_some() => row,
        None => return Err(Rejection::field("text", "Give `text` or `speaker`.").into()),
    };
    if let Some(speaker) = edit.speaker {
        assign_rows(&mut change, &[row], speaker).await?;
    }
    change.commit().await.map(drop)
}

/// Returns the id of the speech row that has the text.
async fn write_text(
    change: &mut Change<'_>,
    row: RowId,
    base: Option<String>,
    text: &str,
) -> Result<RowId> {
    let (tx, meeting) = (&change.tx, &mut change.meeting);
    let Some(number) = row.speech_number() else {
        let speech = meeting.settle_unclear(&row, text)?;
        rows::save_row(tx, meeting, &speech).await?;
        return Ok(RowId::speech(speech.number));
    };
    let stored = tx.speech_numbered(meeting.id(), meeting.speech_discarded(), &[number]).await?;
    let stored = stored.into_iter().next().ok_or(Rejection::NotFound)?;
    if let Some(mut parts) = rows::parts_of(tx, meeting, &stored).await? {
        let whole = meeting.correct_whole(stored, &mut parts, base.as_deref(), text)?;
        for speech in parts.iter().chain([&whole]) {
            rows::save_row(tx, meeting, speech).await?;
        }
        replacement::move_stored_citations(tx, meeting).await?;
    } else {
        let speech = meeting.correct(stored, base, text)?;
        rows::save_row(tx, meeting, &speech).await?;
    }
    if text.is_empty()
        && let Some(current) = tx.minutes(meeting.id(), None).await?
        && current.minutes.items().any(|item| item.rows.contains(&row))
    {
        meeting.cited_row_removed();
    }
    Ok(row)
}
