//! A meeting as a file.

mod docx;
pub(crate) mod escape;
pub(crate) mod labels;
mod outline;
mod plain;
mod transcript;

use ieum_core::{Language, Minutes, MinutesSource, Note, Row, Timeline, Timestamp};
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use self::outline::outline;
use crate::text::lexicon;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Plain text, one row a line.
    Txt,
    /// SubRip subtitles.
    Srt,
    /// WebVTT subtitles.
    Vtt,
    /// Markdown, one timed paragraph a row.
    Md,
    /// The timeline, with the title, minutes and notes.
    Json,
    /// A Word document.
    Docx,
}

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

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Txt => "txt",
            Self::Srt => "srt",
            Self::Vtt => "vtt",
            Self::Md => "md",
            Self::Json => "json",
            Self::Docx => "docx",
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Txt => "text/plain; charset=utf-8",
            Self::Srt => "application/x-subrip; charset=utf-8",
            Self::Vtt => "text/vtt; charset=utf-8",
            Self::Md => "text/markdown; charset=utf-8",
            Self::Json => "application/json",
            Self::Docx => "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
        }
    }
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
    fn shown_notes(&self) -> &'a [Note] {
        if self.with_transcript { self.notes } else { &[] }
    }
}

/// Writes the document, with its gaps.
pub fn export(format: Format, document: &Document) -> Vec<u8> {
    match format {
        Format::Txt => plain::txt(&outline(document)).into(),
        Format::Md => plain::md(&outline(document)).into(),
        Format::Srt => transcript::srt(document).into(),
        Format::Vtt => transcript::vtt(document).into(),
        Format::Json => json(document).into(),
        Format::Docx => docx::docx(&outline(document), document.language),
    }
}

/// For rows whose language is not known: Korean if a third of the words are, and else English.
pub fn heading_language(rows: &[Row]) -> Language {
    let words = rows.iter().filter_map(Row::text).flat_map(str::split_whitespace);
    let korean = words.clone().filter(|word| lexicon::is_korean(word)).count();
    if korean * 3 > words.count() { Language::KOREAN } else { Language::ENGLISH }
}

fn json(document: &Document) -> String {
    #[derive(Serialize)]
    struct File<'a> {
        #[serde(skip_serializing_if = "str::is_empty")]
        title: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        date: Option<Timestamp>,
        #[serde(skip_serializing_if = "Option::is_none")]
        minutes: Option<Sourced<'a>>,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        notes: &'a [Note],
        #[serde(flatten)]
        timeline: &'a Timeline,
    }

    #[derive(Serialize)]
    struct Sourced<'a> {
        source: MinutesSource,
        #[serde(flatten)]
        minutes: &'a Minutes,
    }

    let Document { title, date, timeline, minutes, .. } = *document;
    let notes = document.shown_notes();
    let minutes = minutes.map(|(minutes, source)| Sourced { source, minutes });
    let file = File { title, date, minutes, notes, timeline };
    serde_json::to_string_pretty(&file).expect("every key is a string") + "\n"
}
