//! Writing rows, and keeping the search index in step with them.

use std::slice;

use ieum_core::{MeetingId, RowId, Speech, UserId, merge_value};
use ieum_store::EntryKind;

use crate::{
    App,
    actions::{MAX_TEXT_CHARS, check_text, search::entry},
    change::Change,
    error::{Error, Result},
};

impl App {
    /// Corrects a speech row, or gives an unclear one its words. An empty `text` removes either.
    pub(super) async fn write_row(
        &self,
        caller: UserId,
        id: MeetingId,
        row: RowId,
        base: Option<String>,
        text: &str,
    ) -> Result<()> {
        let mut change = self.change(caller, id).await?;
        check_text("text", text, MAX_TEXT_CHARS)?;
        let speech = match row.speech_number() {
            None => change.meeting.settle_unclear(&row, text.trim())?,
            Some(number) => {
                let stored = change.tx.speech_row(id, number).await?;
                let current = stored.filter(|_| number > change.meeting.speech_discarded);
                let mut speech = current.ok_or(Error::NotFound)?;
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
        change.save_row(&speech).await?;
        change.commit().await.map(drop)
    }
}

impl Change<'_> {
    /// Rows with new numbers.
    pub(super) async fn add_speech(&self, speech: &[Speech]) -> Result<()> {
        let spoken = speech.iter().filter(|row| !row.text.is_empty());
        let entries = spoken.map(|row| entry(Some(RowId::speech(row.number).0), &row.text));
        self.tx.index(&self.meeting, EntryKind::Speech, &Vec::from_iter(entries)).await?;
        Ok(self.tx.save_speech(self.meeting.id, speech).await?)
    }

    /// A row that may be there already.
    pub(crate) async fn save_row(&self, row: &Speech) -> Result<()> {
        self.reindex(EntryKind::Speech, Some(RowId::speech(row.number).0), &row.text).await?;
        Ok(self.tx.save_speech(self.meeting.id, slice::from_ref(row)).await?)
    }
}
