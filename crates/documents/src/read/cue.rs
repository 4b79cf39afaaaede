//! A timed piece of a file's text, whatever the file's layout.

use ieum_core::{Millis, text::one_line};
use unicode_normalization::UnicodeNormalization;

pub struct Cue {
    pub start_ms: Millis,
    pub end_ms: Millis,
    pub lines: Vec<Line>,
}

pub struct Line {
    /// As the file calls them.
    pub speaker: Option<String>,
    pub text: String,
}

impl Cue {
    pub fn new(start_ms: Millis, end_ms: Millis) -> Self {
        Self { start_ms, end_ms, lines: Vec::new() }
    }

    /// Adds a line, unless it is blank.
    pub fn push(&mut self, speaker: Option<&str>, text: &str) {
        let text = clean(text);
        if !text.is_empty() {
            self.lines.push(Line { speaker: speaker.map(str::to_owned), text });
        }
    }
}

pub fn joined(lines: &[Line]) -> String {
    Vec::from_iter(lines.iter().map(|line| &*line.text)).join(" ")
}

/// On one line, and composed: macOS writes Korean letter by letter.
pub fn clean(text: &str) -> String {
    one_line(text).nfc().collect()
}

/// Cleaned, and cut to a length.
pub fn short(text: &str, max_chars: usize) -> String {
    clean(text).chars().take(max_chars).collect::<String>().trim_end().to_owned()
}
