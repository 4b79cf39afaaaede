//! The parts of a meeting that go into an export.

use ieum_core::{
    Language, Minutes, MinutesSource, Note, Row, Timeline, Timestamp, text::is_korean,
};
use jiff::tz::TimeZone;

/// What to export. Subtitles hold the timeline alone.
#[derive(Clone, Copy, Debug)]
pub struct Document<'a> {
    /// May be empty.
    pub title: &'a str,
    pub date: Option<Timestamp>,
    /// The reader's, for the date. UTC without one.
    pub time_zone: Option<&'a TimeZone>,
    pub timeline: &'a Timeline,
    pub minutes: Option<(&'a Minutes, MinutesSource)>,
    pub notes: &'a [Note],
    /// Subtitles and JSON have the transcript in any case.
    pub with_transcript: bool,
    /// Headings and gaps are in Korean for `ko`, and else in English.
    pub language: Language,
}

impl<'a> Document<'a> {
    /// A transcript and nothing else.
    pub fn transcript(timeline: &'a Timeline, language: Language) -> Self {
        Self {
            title: "",
            date: None,
            time_zone: None,
            timeline,
            minutes: None,
            notes: &[],
            with_transcript: true,
            language,
        }
    }

    /// Minutes alone are for passing on, and notes were not written for that.
    pub(crate) fn shown_notes(&self) -> &'a [Note] {
        if self.with_transcript { self.notes } else { &[] }
    }
}

/// The language for the headings over rows whose own is not known: Korean if a third of the words
/// are, and else English.
pub fn heading_language(rows: &[Row]) -> Language {
    let words = rows.iter().filter_map(Row::text).flat_map(str::split_whitespace);
    let korean = words.clone().filter(|word| is_korean(word)).count();
    if korean * 3 > words.count() { Language::KOREAN } else { Language::ENGLISH }
}
