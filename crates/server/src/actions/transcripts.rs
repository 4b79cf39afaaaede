//! Changing a transcript: one row by hand, or all of it from the kept audio.

use ieum_core::{Language, MeetingId, RowId, UserId};
use ieum_store::EntryKind;

use super::{MAX_TEXT_CHARS, check_filled, meetings::Seen};
use crate::{
    App,
    error::{Error, Result},
};

impl App {
    pub(crate) async fn correct_row(
        &self,
        caller: UserId,
        id: MeetingId,
        row: RowId,
        text: &str,
    ) -> Result<()> {
        let mut change = self.change(caller, id).await?;
        check_filled("text", text, MAX_TEXT_CHARS)?;
        let (number, text) = (row.speech_number().ok_or(Error::NotFound)?, text.trim());
        if !change.tx.correct_speech(id, number, text).await? {
            return Err(Error::NotFound);
        }
        change.reindex(EntryKind::Speech, Some(row.0), text).await?;
        change.meeting.edition += 1;
        change.commit().await.map(drop)
    }

    pub(crate) async fn transcribe_again(
        &self,
        caller: UserId,
        id: MeetingId,
        language: Option<Language>,
        model: Option<String>,
    ) -> Result<Seen> {
        let mut change = self.change(caller, id).await?;
        let models = &self.options.models;
        if model.as_ref().is_some_and(|model| !models.contains(model)) {
            return Err(Error::Invalid(format!("`model` is one of: {}.", models.join(", "))));
        }
        let other = model.filter(|model| Some(model) != models.first());
        change.meeting.transcribe_again(language, other, change.clock)?;
        change.seen().await
    }
}
