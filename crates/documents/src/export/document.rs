//! The parts of a meeting that go into an export.

use ieum_core::{
    Credits, Language, Minutes, MinutesSource, Note, Row, Timeline, Timestamp,
    text::{is_korean, one_line},
};
use jiff::{
    ZonedDateTime,
    civil::Date,
    tz::{Offset, TimeZone},
};

use crate::labels::Labels;

/// What to export. Subtitles hold the timeline alone.
#[derive(Clone, Copy, Debug)]
pub struct Document<'a> {
    /// May be empty.
    pub title: &'a str,
    pub date: Option<MeetingDate>,
    /// The reader's, for the date. UTC without one.
    pub time_zone: Option<&'a TimeZone>,
    /// SubRip and RTTM have no place for them.
    pub credits: Option<&'a Credits>,
    pub timeline: &'a Timeline,
    pub minutes: Option<(&'a Minutes, MinutesSource)>,
    pub notes: &'a [Note],
    /// Subtitles and JSON have the transcript in any case.
    pub with_transcript: bool,
    /// Headings and gaps are in Korean for `ko`, and else in English.
    pub language: Language,
}

/// When a meeting was held, as exactly as it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeetingDate {
    Instant(Timestamp),
    /// The same day in every time zone.
    Day(Date),
}

impl<'a> Document<'a> {
    /// A transcript and nothing else.
    pub fn transcript(timeline: &'a Timeline, language: Language) -> Self {
        Self {
            title: "",
            date: None,
            time_zone: None,
            credits: None,
            timeline,
            minutes: None,
            notes: &[],
            with_transcript: true,
            language,
        }
    }

    /// When it began, for the reader, if the time of day is known.
    pub(crate) fn local_start(&self) -> Option<ZonedDateTime> {
        let MeetingDate::Instant(Timestamp(at_ms)) = self.date? else { return None };
        let at = jiff::Timestamp::from_millisecond(at_ms).ok()?;
        let offset = self.time_zone.map_or(Offset::UTC, |zone| zone.to_offset(at));
        Some(ZonedDateTime::new(at, TimeZone::fixed(offset)))
    }

    pub(crate) fn local_day(&self) -> Option<Date> {
        match self.date? {
            MeetingDate::Instant(_) => self.local_start().map(|start| start.date()),
            MeetingDate::Day(day) => Some(day),
        }
    }

    /// The line that says who recorded it.
    pub(crate) fn recorded_by(&self) -> Option<String> {
        let label = Labels::of(self.language).recorded_by;
        self.credits.map(|credits| format!("{label}: {}", one_line(&credits.recorder)))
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
