//! Who said each row, and RTTM: who spoke when, without the words.

use std::{
    collections::{BTreeSet, HashMap},
    ops::Range,
};

use ieum_core::{Millis, Row, RowId};

/// The speaker of each row that has one. The default is to name nobody.
#[derive(Clone, Debug, Default)]
pub struct Speakers(HashMap<RowId, Speaker>);

/// A person who is known only by a number. It counts from 0, and is shown counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speaker(pub usize);

impl Speakers {
    /// With only one speaker, a name on every row would say nothing. Then nobody is named.
    pub fn new(of_rows: HashMap<RowId, Speaker>) -> Self {
        let speakers = Self(of_rows);
        if speakers.all().len() < 2 { Self::default() } else { speakers }
    }

    pub(crate) fn of(&self, row: &Row) -> Option<Speaker> {
        self.0.get(&row.id).copied()
    }

    pub(crate) fn all(&self) -> BTreeSet<Speaker> {
        self.0.values().copied().collect()
    }
}

impl Speaker {
    /// What files for programs call this person.
    pub(crate) fn id(self) -> String {
        self.after("speaker-")
    }

    pub(crate) fn after(self, word: &str) -> String {
        format!("{word}{}", self.0 + 1)
    }
}

/// A line for each turn, as diarization's scoring tools read it. Turns may overlap.
pub fn rttm(recording: &str, turns: impl IntoIterator<Item = (Range<Millis>, Speaker)>) -> String {
    // Fields are parted by spaces, and there are no escapes.
    let recording = recording.replace(|c: char| c.is_whitespace() || c.is_control(), "_");
    let seconds = |Millis(ms)| format!("{}.{:03}", ms / 1000, ms % 1000);
    let line = |(range, speaker): (Range<Millis>, Speaker)| {
        let (start, length, id) =
            (seconds(range.start), seconds(range.end - range.start), speaker.id());
        format!("SPEAKER {recording} 1 {start} {length} <NA> <NA> {id} <NA> <NA>\n")
    };
    turns.into_iter().map(line).collect()
}
