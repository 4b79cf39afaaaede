//! The timeline's rows as lines of text, and as subtitles.

use ieum_core::{Millis, Row, text::one_line};

use super::{document::Document, escape};
use crate::labels::Labels;

/// Players skip a cue with no length, and a pause takes no room on the timeline.
const INSTANT_CUE_MS: Millis = Millis::seconds(2);

/// A row with something to show, as one line of text that is not yet escaped.
pub struct Entry {
    pub start_ms: Millis,
    end_ms: Millis,
    pub text: String,
    pub is_gap: bool,
}

pub fn srt(document: &Document) -> String {
    let cue = |(entry, number): (Entry, usize)| {
        format!("{number}\n{}\n{}\n\n", entry.timing(','), escape::srt(&entry.caption()))
    };
    entries(document).zip(1..).map(cue).collect()
}

pub fn vtt(document: &Document) -> String {
    let cue =
        |entry: Entry| format!("{}\n{}\n\n", entry.timing('.'), escape::vtt(&entry.caption()));
    entries(document).fold("WEBVTT\n\n".to_owned(), |file, entry| file + &cue(entry))
}

pub fn entries(document: &Document) -> impl Iterator<Item = Entry> {
    let labels = Labels::of(document.language);
    document.timeline.rows.iter().filter_map(|row| Entry::new(row, labels))
}

pub fn clock(at_ms: Millis) -> String {
    let seconds = at_ms.0.max(0) / 1000;
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

impl Entry {
    pub fn new(row: &Row, labels: &Labels) -> Option<Self> {
        let text = row.text().map(one_line).or_else(|| labels.gap(row))?;
        let start_ms = row.start_ms.max(Millis::ZERO);
        let end_ms = if row.end_ms > start_ms {
            row.end_ms
        } else {
            Millis(start_ms.0.saturating_add(INSTANT_CUE_MS.0))
        };
        (!text.is_empty()).then(|| Self { start_ms, end_ms, text, is_gap: row.text().is_none() })
    }

    fn caption(&self) -> String {
        if self.is_gap { format!("[{}]", self.text) } else { self.text.clone() }
    }

    fn timing(&self, decimal_mark: char) -> String {
        let time = |at_ms: Millis| format!("{}{decimal_mark}{:03}", clock(at_ms), at_ms.0 % 1000);
        format!("{} --> {}", time(self.start_ms), time(self.end_ms))
    }
}
