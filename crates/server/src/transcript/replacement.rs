//! Transcribing a meeting again, and putting the new transcript in the old one's place.

use ieum_core::{Language, MeetingId, Minutes, Speech, UserId, move_citations};
use ieum_store::EntryKind;

use crate::{
    App,
    actions::meetings::Seen,
    change::Change,
    error::{Error, Result},
};

impl App {
    pub(super) async fn transcribe_again(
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

    pub(super) async fn cancel_retranscription(
        &self,
        caller: UserId,
        id: MeetingId,
    ) -> Result<Seen> {
        let mut change = self.change(caller, id).await?;
        change.meeting.cancel_retranscription();
        change.seen().await
    }
}

impl Change<'_> {
    /// The new transcript is complete. Rows, index and citations all change in this transaction.
    pub(crate) async fn replace_transcript(&mut self) -> Result<()> {
        let id = self.meeting.id;
        let old = self.tx.speech(id, self.meeting.speech_discarded).await?;
        let new = self.tx.next_speech(id).await?;
        let Some(rows) = self.meeting.replace_transcript(old, new) else { return Ok(()) };

        self.tx.discard_speech(id).await?;
        self.tx.unindex(id, EntryKind::Speech, None).await?;
        self.add_speech(&rows).await?;
        // A model's work in progress cites the old rows.
        self.tx.remove_draft(id).await?;
        self.move_stored_citations().await
    }

    /// In every revision of the minutes.
    pub(super) async fn move_stored_citations(&self) -> Result<()> {
        let id = self.meeting.id;
        let (replaced, current) = self.replaced_and_current().await?;
        for (revision, ..) in self.tx.revisions(id).await? {
            let Some(mut stored) = self.tx.minutes(id, Some(revision)).await? else { continue };
            if move_citations(&mut stored.minutes, &replaced, &current) {
                self.tx.amend_minutes(id, &stored).await?;
            }
        }
        if let Some(stored) = self.tx.minutes(id, None).await? {
            self.index_minutes(&stored.minutes).await?;
        }
        Ok(())
    }

    /// For minutes that a person began to edit before the transcript was replaced.
    pub(crate) async fn move_citations(&self, minutes: &mut Minutes) -> Result<()> {
        if self.meeting.edition > 0 {
            let (replaced, current) = self.replaced_and_current().await?;
            move_citations(minutes, &replaced, &current);
        }
        Ok(())
    }

    async fn replaced_and_current(&self) -> Result<(Vec<Speech>, Vec<Speech>)> {
        let rows = self.tx.speech(self.meeting.id, 0).await?;
        let gave_way_to_a_check = |row: &Speech| row.text.is_empty() && !row.corrected;
        let discarded = self.meeting.speech_discarded;
        Ok(rows.into_iter().partition(|row| row.number <= discarded || gave_way_to_a_check(row)))
    }
}
