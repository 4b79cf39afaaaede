//! A row that was split between speakers loses its words to new rows. Somebody who read it whole may
//! still correct it.

use crate::{Conflict, Meeting, Speech};

impl Speech {
    /// Whether a job has taken its words away, and written other rows in its place.
    pub fn gave_way(&self) -> bool {
        self.text.is_empty() && !self.corrected
    }

    /// Those of `rows` that this one was split into, in order. None, unless it was.
    pub fn parts(&self, mut rows: Vec<Self>) -> Option<Vec<Self>> {
        rows.retain(|row| {
            let is_inside = self.range.start <= row.range.start && row.range.end <= self.range.end;
            row.capture == self.capture && row.number > self.number && is_inside && !row.gave_way()
        });
        rows.sort_by_key(|row| row.range.start);
        let whole = rows.first()?.range.start..rows.last()?.range.end;
        (self.gave_way() && rows.len() > 1 && whole == self.range).then_some(rows)
    }
}

impl Meeting {
    /// Makes a `row` whole again, with the text that a person typed, and empties its `parts`. `base`
    /// is the whole text as they read it.
    pub fn correct_whole(
        &mut self,
        row: Speech,
        parts: &mut [Speech],
        base: Option<&str>,
        text: &str,
    ) -> Result<Speech, Conflict> {
        // A split takes the space between two parts away, and some scripts have none.
        let letters = |text: &str| text.replace(char::is_whitespace, "");
        let current = String::from_iter(parts.iter().map(|part| letters(&part.text)));
        if parts.iter().any(|part| part.corrected || part.assigned)
            || base.is_some_and(|base| letters(base) != current)
        {
            return Err(Conflict);
        }
        let longest = parts.iter().max_by_key(|part| part.range.end - part.range.start);
        let speaker = longest.and_then(|part| part.speaker);
        parts.iter_mut().for_each(|part| part.text.clear());
        self.report_rows(&*parts);
        Ok(self.count_correction(Speech { text: text.to_owned(), speaker, ..row }))
    }
}
