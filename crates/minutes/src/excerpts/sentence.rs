//! A sentence of the meeting, with all that is known of it.

use std::ops::Range;

use super::cues::Reading;
use crate::text::terms::Terms;

pub struct Sentence {
    /// Ready to be quoted.
    pub text: String,
    /// With all that tidying takes out, such as an opening "Actually".
    pub spoken: String,
    /// Indexes into the rows.
    pub rows: Vec<usize>,
    /// The sentences, this one among them, that no gap or long silence parts from it.
    pub passage: Range<usize>,
    /// In English words, or what amounts to as much in another script.
    pub length: f64,
    /// From 0 to 1: how well it reads alone.
    pub fluency: f64,
    /// The share of its words that mark chat, such as "I" and "just".
    pub chattiness: f64,
    pub has_figure: bool,
    pub terms: Terms,
    pub reading: Reading,
    pub mark: Option<Mark>,
}

/// The note or bookmark that points at a sentence.
#[derive(Clone, Copy)]
pub struct Mark {
    /// An index into the notes.
    pub note: usize,
    /// How likely the sentence is to be meant: up to 1 by time, and more if it has the note's words.
    pub strength: f64,
}
