//! The text that Whisper has written for some audio, before it is judged.

use std::ops::Range;

/// What the model made of a window.
#[derive(Debug, Default)]
pub struct Reading {
    pub phrases: Vec<Phrase>,
    /// The mean log probability of its tokens.
    pub confidence: f32,
    /// How likely the model was to start by describing a sound.
    pub annotation: f32,
    /// Whether it was stopped for repeating itself. The repeats are not in `phrases`.
    pub looped: bool,
}

impl Reading {
    pub fn text(&self) -> String {
        self.phrases.iter().map(|phrase| phrase.text.as_str()).collect()
    }
}

/// The text between two time tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub range: Range<usize>,
    pub text: String,
}
