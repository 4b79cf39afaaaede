//! A sentence of the meeting, with all that is known of it.

use std::{collections::BTreeSet, ops::Range};

use ieum_core::{Millis, SpeakerId};

use super::{cues::Reading, fluency::Fluency};
use crate::{
    dates::Due,
    text::{
        split::Word,
        terms::{Term, Terms},
    },
};

/// From this many sentences on, a meeting has an agenda, recaps and chat, and more is asked of an item.
pub const LONG_MEETING: usize = 100;
/// An answer may begin this long before the question's end.
const OVERLAP_MS: i64 = 2000;
/// An "Okay" that comes later than this is said to something else.
const ASSENT_MS: i64 = 3000;

pub struct Sentence {
    /// Ready to be quoted.
    pub text: String,
    /// With all that tidying takes out, such as an opening "Actually".
    pub spoken: String,
    /// Those of `text`.
    pub words: Vec<Word>,
    pub speaker: Option<SpeakerId>,
    /// Indexes into the rows.
    pub rows: Vec<usize>,
    /// From the start of its first row to the end of its last.
    pub rows_ms: Range<Millis>,
    /// The sentences, this one among them, that no gap or long silence parts from it.
    pub passage: Range<usize>,
    /// In English words, or what amounts to as much in another script.
    pub length: f64,
    pub fluency: Fluency,
    /// The share of its words that mark chat, such as "I" and "just".
    pub chattiness: f64,
    pub has_figure: bool,
    pub terms: Terms,
    /// Its terms, but for those of its deadline.
    pub undated: BTreeSet<Term>,
    pub due: Option<Due>,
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

impl Sentence {
    /// Whether one speaker is known to have said both.
    pub fn shares_speaker(&self, other: &Self) -> bool {
        self.speaker.is_some() && self.speaker == other.speaker
    }

    /// Whether it was begun once `earlier` had been said, and not while that row went on.
    pub fn comes_after(&self, earlier: &Self) -> bool {
        self.speaker == earlier.speaker
            || self.rows_ms.start.0.saturating_add(OVERLAP_MS) >= earlier.rows_ms.end.0
    }

    pub fn follows_closely(&self, earlier: &Self) -> bool {
        self.rows_ms.start.0.saturating_sub(earlier.rows_ms.end.0) <= ASSENT_MS
    }

    /// How many of its terms `earlier` lacks, apart from a deadline.
    pub fn news_to(&self, earlier: &Self) -> usize {
        self.undated.difference(&earlier.terms.all).count()
    }

    /// Whether it is an afterthought to `earlier` that only says by when: "By Friday, please."
    pub fn adds_due_to(&self, earlier: &Self) -> bool {
        let reading = &self.reading;
        self.speaker == earlier.speaker
            && !reading.declines
            && !reading.is_procedure
            && self.due.as_ref().is_some_and(|due| {
                self.news_to(earlier) <= usize::from(due.is_marked)
                    && (due.is_marked || !reading.settles())
            })
    }
}
