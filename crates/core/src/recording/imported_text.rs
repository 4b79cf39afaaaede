//! A meeting that is made from a transcript file. Its one capture has rows and no audio.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::track::MAX_RUNS;
use crate::{
    Held, ImportFailure, Language, Meeting, Millis, Pass, PauseCause, Refusal, Row, RowKind,
    Samples, Speech, Timeline, Timestamp, UnrecordedCause, text::one_line,
};

/// What a transcript file holds.
#[derive(Clone, Debug, Default)]
pub struct ImportedText {
    pub timeline: Timeline,
    pub title: Option<String>,
    pub held: Option<Held>,
    /// That of its words, if it can be told.
    pub language: Option<Language>,
}

/// What a transcript file says of its meeting's time, besides the speech. Its JSON form is stored,
/// inside the track's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FileOutline {
    pub length: Millis,
    pub unrecorded: Vec<(Range<Millis>, UnrecordedCause)>,
    pub untranscribed: Vec<Range<Millis>>,
    /// Each with its place and its duration.
    pub pauses: Vec<(Millis, PauseCause, Millis)>,
}

impl ImportedText {
    /// Checks that a meeting can be made of it.
    pub fn check(&self) -> Result<(), ImportFailure> {
        let rows = &self.timeline.rows;
        if rows.iter().filter(|row| row.text().is_none()).count() > MAX_RUNS {
            return Err(ImportFailure::TranscriptTooLarge);
        }
        let has_words = rows.iter().filter_map(Row::text).any(|text| !one_line(text).is_empty());
        if has_words { Ok(()) } else { Err(ImportFailure::NoText) }
    }
}

impl Meeting {
    /// Whether it was made from a transcript file, and so has never had audio.
    pub fn is_text_only(&self) -> bool {
        self.facts.import.as_ref().is_some_and(|import| import.transcript)
    }

    /// Takes its file's text, speakers, title and date, and returns the rows to store. None has more
    /// than `max_row_chars`, so that each can be corrected.
    pub fn import_text(
        &mut self,
        ImportedText { timeline, title, held, language }: ImportedText,
        max_row_chars: usize,
        clock: Timestamp,
    ) -> Result<Vec<Speech>, Refusal> {
        let capture = self.import_capture();
        self.capture_mut(capture)?.track.from_file = Some(FileOutline::of(&timeline));
        self.import_decoded(0, clock)?;
        if let Some((import, ending)) = self.facts.import.as_mut().zip(self.facts.ending.as_mut()) {
            import.transcript = true;
            // There is no audio to keep. The deletion still looks for parts that a crash has left.
            ending.keep_until = Some(clock);
        }
        self.take_speakers_of_file(timeline.speakers);
        self.language_detected(Pass::First, language);
        if let Some(title) = title.filter(|_| self.has_no_title_of_its_own()) {
            self.set_title(title);
        }
        if let Some(held) = held {
            self.suggest_held(held);
        }

        let mut speech = Vec::new();
        for row in &timeline.rows {
            let speaker = row.speaker().and_then(|id| self.resolve_speaker(id));
            for (range, text) in pieces(row, max_row_chars) {
                self.facts.speech_count += 1;
                let piece = Speech::new(self.facts.speech_count, capture, range, text);
                speech.push(Speech { speaker, assigned: true, ..piece });
            }
        }
        Ok(speech)
    }

    /// Whether its title is empty, or only its file's name, with or without the extension.
    fn has_no_title_of_its_own(&self) -> bool {
        let name = self.import().map_or("", |import| &import.name);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        // A Mac gives Korean names with each syllable taken apart.
        ["", name, stem].iter().any(|it| it.nfc().eq(self.title().nfc()))
    }
}

impl FileOutline {
    fn of(Timeline { rows, totals, .. }: &Timeline) -> Self {
        let end = rows.iter().map(|row| row.end_ms).max().unwrap_or_default();
        // Only the totals tell of silence at the end. Nothing has checked them, so a day is the most.
        let length =
            Some(totals.duration_ms).filter(|it| (end..end + Millis::days(1)).contains(it));
        let mut outline = Self { length: length.unwrap_or(end), ..Self::default() };
        for &Row { start_ms, end_ms, ref kind, .. } in rows {
            match *kind {
                RowKind::Pause { cause, duration_ms } => {
                    outline.pauses.push((start_ms, cause, duration_ms));
                }
                _ if start_ms >= end_ms => {}
                RowKind::Speech { .. } => {}
                // No device is going to send it to this meeting.
                RowKind::Unrecorded { cause: UnrecordedCause::NotUploaded } => {
                    outline.unrecorded.push((start_ms..end_ms, UnrecordedCause::NotInFile));
                }
                RowKind::Unrecorded { cause } => outline.unrecorded.push((start_ms..end_ms, cause)),
                RowKind::Untranscribed { .. } => outline.untranscribed.push(start_ms..end_ms),
            }
        }
        outline
    }
}

/// A row's words, cut at spaces where they are too many. The pieces share its time by their length.
fn pieces(row: &Row, max_chars: usize) -> Vec<(Range<Samples>, String)> {
    let text = one_line(row.text().unwrap_or_default());
    let at = |rest: &str| {
        let (passed, all) = ((text.len() - rest.len()) as i64, text.len() as i64);
        (row.start_ms + Millis((row.end_ms - row.start_ms).0 * passed / all)).samples()
    };
    let (mut pieces, mut rest) = (Vec::new(), &*text);
    while !rest.is_empty() {
        let full = rest.char_indices().nth(max_chars).map(|(full, _)| full);
        let cut = full.map_or(rest.len(), |full| rest[..full].rfind(' ').unwrap_or(full));
        let (piece, after) = (&rest[..cut], rest[cut..].trim_start());
        pieces.push((at(rest)..at(after), piece.to_owned()));
        rest = after;
    }
    pieces
}
