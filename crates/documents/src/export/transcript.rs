//! The timeline's rows as lines of text.

use ieum_core::{Millis, Row, text::one_line};

use super::{document::Document, speakers::row_names};
use crate::labels::Labels;

/// Players skip a cue with no length, and a pause takes no room on the timeline.
const INSTANT_CUE_MS: Millis = Millis::seconds(2);

/// A row with something to show, as one line of text that is not yet escaped.
pub struct Entry {
    pub start_ms: Millis,
    pub end_ms: Millis,
    pub text: String,
    pub is_gap: bool,
    pub speaker: Option<String>,
}

pub fn entries(document: &Document) -> impl Iterator<Item = Entry> {
    let labels = Labels::of(document.language);
    let names = row_names(document);
    document.timeline.rows.iter().filter_map(move |row| {
        let speaker = row.speaker().and_then(|id| names.get(&id)).cloned();
        Entry::new(row, speaker, labels)
    })
}

pub fn clock(at_ms: Millis) -> String {
    let seconds = at_ms.0.max(0) / 1000;
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

impl Entry {
    fn new(row: &Row, speaker: Option<String>, labels: &Labels) -> Option<Self> {
        let text = row.text().map(one_line).or_else(|| labels.gap(row))?;
        let start_ms = row.start_ms.max(Millis::ZERO);
        let end_ms = if row.end_ms > start_ms {
            row.end_ms
        } else {
            Millis(start_ms.0.saturating_add(INSTANT_CUE_MS.0))
        };
        let is_gap = row.text().is_none();
        (!text.is_empty()).then_some(Self { start_ms, end_ms, text, is_gap, speaker })
    }

    /// The text, after the speaker's name if there is one.
    pub fn line(&self) -> String {
        self.speaker
            .as_ref()
            .map_or_else(|| self.text.clone(), |name| format!("{name}: {}", self.text))
    }
}
