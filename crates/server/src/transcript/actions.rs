//! Reading and correcting the transcript, and asking for a new one.

use std::slice;

use ieum_core::{
    Changes, Cursor, Language, Layout, MeetingId, Right, RowId, SpeakerId, Speech, Timeline, UserId,
};

use super::rows;
use crate::{
    App,
    access::read_meeting,
    change::{Change, Snapshot},
    error::{Rejection, Result},
    speakers::actions::are_labelled,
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
        return Err(Rejection::Invalid(format!("`model` is one of: {}.", models.join(", "))).into());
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
    let mut change = Change::begin(app, caller, id).await?;
    edit.text.as_deref().map_or(Ok(()), |text| check_text("text", text, MAX_TEXT_CHARS))?;
    let text = edit.text.as_deref().map(str::trim);
    let mut speech = match (row.speech_number(), text) {
        (None, Some(text)) => change.meeting.settle_unclear(&row, text)?,
        (Some(number), text) if text.is_some() || edit.speaker.is_some() => {
            let known = change.meeting.speech_discarded();
            let stored = change.tx.speech_numbered(id, known, &[number]).await?.pop();
            let stored = stored.ok_or(Rejection::NotFound)?;
            match text {
                Some(text) => correct(&mut change, stored, edit.base_text, text).await?,
                None => stored,
            }
        }
        _ => {
            return Err(
                Rejection::Invalid("Give `text`, or a speech row's `speaker`.".into()).into()
            );
        }
    };
    if let Some(speaker) = edit.speaker {
        change.meeting.assign(slice::from_mut(&mut speech), speaker)?;
    }
    rows::save_row(&change.tx, &change.meeting, &speech).await?;
    change.commit().await.map(drop)
}

async fn correct(
    change: &mut Change<'_>,
    stored: Speech,
    base: Option<String>,
    text: &str,
) -> Result<Speech> {
    let speech = change.meeting.correct(stored, base, text)?;
    if speech.text.is_empty()
        && let Some(current) = change.tx.minutes(change.meeting.id(), None).await?
        && current.minutes.items().any(|item| item.rows.contains(&RowId::speech(speech.number)))
    {
        change.meeting.cited_row_removed();
    }
    Ok(speech)
}
