//! A person's corrections to the transcript.

use crate::{Conflict, Event, Meeting, Speech, merge_value};

impl Meeting {
    /// Returns `row` with the text that a person typed, which removes the row if it is empty. `base`
    /// is the text as they read it, so that they do not overwrite a change that they never saw.
    pub fn correct(
        &mut self,
        mut row: Speech,
        base: Option<String>,
        text: &str,
    ) -> Result<Speech, Conflict> {
        merge_value(base, &mut row.text, text.to_owned())?;
        Ok(self.count_correction(row))
    }

    pub(super) fn count_correction(&mut self, row: Speech) -> Speech {
        self.report_rows([&row]);
        Speech { corrected: true, ..row }
    }

    /// Has polls send these rows again.
    pub(crate) fn report_rows<'a>(&mut self, rows: impl IntoIterator<Item = &'a Speech>) {
        let correction = self.facts.correction_count + 1;
        for row in rows {
            self.facts.correction_count = correction;
            self.report(Event::RowCorrected { number: row.number, correction });
        }
    }
}
