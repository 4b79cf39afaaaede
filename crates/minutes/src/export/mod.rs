//! The transcript as a file.

mod escape;
mod labels;

use ieum_core::{Language, Millis, Row, RowKind, Timeline};

use self::labels::Labels;

/// Players skip a cue with no length, and a pause takes no room on the timeline.
const INSTANT_CUE_MS: Millis = Millis::seconds(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One row a line, with no times but those of gaps.
    Txt,
    /// SubRip subtitles.
    Srt,
    /// WebVTT subtitles.
    Vtt,
    /// Markdown, one timed paragraph a row.
    Md,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Txt => "txt",
            Self::Srt => "srt",
            Self::Vtt => "vtt",
            Self::Md => "md",
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Txt => "text/plain; charset=utf-8",
            Self::Srt => "application/x-subrip; charset=utf-8",
            Self::Vtt => "text/vtt; charset=utf-8",
            Self::Md => "text/markdown; charset=utf-8",
        }
    }
}

/// Writes the transcript with its gaps, which are labelled in Korean for `ko` and else in English.
pub fn export(format: Format, timeline: &Timeline, language: Language) -> String {
    let labels = Labels::of(language);
    let entries = timeline.rows.iter().filter_map(|row| Entry::new(row, labels));
    let (header, body): (String, String) = match format {
        Format::Txt => (String::new(), entries.map(Entry::txt).collect()),
        Format::Srt => (String::new(), entries.zip(1..).map(|(entry, n)| entry.srt(n)).collect()),
        Format::Vtt => ("WEBVTT\n\n".to_owned(), entries.map(Entry::vtt).collect()),
        Format::Md => (format!("# {}\n", labels.transcript), entries.map(Entry::md).collect()),
    };
    header + &body
}

/// A row with something to show, as one line of text that is not yet escaped.
struct Entry {
    start_ms: Millis,
    end_ms: Millis,
    text: String,
    is_gap: bool,
}

impl Entry {
    fn new(row: &Row, labels: &Labels) -> Option<Self> {
        let length_ms = Millis(row.end_ms.0.saturating_sub(row.start_ms.0));
        let text = match row.kind {
            RowKind::Speech { ref text } => escape::one_line(text),
            RowKind::Unrecorded { cause } => labels.unrecorded(cause, length_ms),
            RowKind::Untranscribed { failed } => labels.untranscribed(failed, length_ms),
            RowKind::Pause { cause, duration_ms } => labels.pause(cause, duration_ms),
        };
        let start_ms = row.start_ms.max(Millis::ZERO);
        let end_ms = if row.end_ms > start_ms {
            row.end_ms
        } else {
            Millis(start_ms.0.saturating_add(INSTANT_CUE_MS.0))
        };
        (!text.is_empty()).then(|| Self { start_ms, end_ms, text, is_gap: row.text().is_none() })
    }

    fn txt(self) -> String {
        if self.is_gap {
            return format!("[{} {}]\n", clock(self.start_ms), self.text);
        }
        self.text + "\n"
    }

    fn srt(self, number: usize) -> String {
        format!("{number}\n{}\n{}\n\n", self.timing(','), escape::srt(&self.caption()))
    }

    fn vtt(self) -> String {
        format!("{}\n{}\n\n", self.timing('.'), escape::vtt(&self.caption()))
    }

    fn md(self) -> String {
        let quote = if self.is_gap { "> " } else { "" };
        format!("\n{quote}**{}** {}\n", clock(self.start_ms), escape::markdown(&self.text))
    }

    fn caption(&self) -> String {
        if self.is_gap { format!("[{}]", self.text) } else { self.text.clone() }
    }

    fn timing(&self, decimal_mark: char) -> String {
        let time = |at_ms: Millis| format!("{}{decimal_mark}{:03}", clock(at_ms), at_ms.0 % 1000);
        format!("{} --> {}", time(self.start_ms), time(self.end_ms))
    }
}

fn clock(at_ms: Millis) -> String {
    let seconds = at_ms.0 / 1000;
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
