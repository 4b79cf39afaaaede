//! The search for exact words. Its terms are made here, so that every database finds the same rows.
//!
//! Korean attaches particles to its words, and Chinese and Japanese have no spaces, so those
//! scripts are indexed as overlapping pairs of letters. The index narrows a search down, and
//! [`Query::highlight`] settles it.

use std::{collections::BTreeSet, ops::Range};

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;

use crate::letters::{Class, Letter, fold, pairs_across_spaces, runs, spell};

/// More would not narrow a search any further.
const MAX_QUERY_TERMS: usize = 32;

/// The text's index terms, each once, parted by spaces. They hold no ASCII but `a-z` and `0-9`.
pub fn terms(text: &str) -> String {
    let letters = fold(&text.nfc().collect::<String>());
    let mut terms = BTreeSet::from_iter(pairs_across_spaces(&letters).map(|pair| spell(&pair)));
    for run in runs(&letters) {
        if run[0].class == Class::Paired {
            // The last letter stands alone, so that every letter begins a term.
            terms.extend((0..run.len()).map(|at| spell(&run[at..run.len().min(at + 2)])));
        } else {
            terms.insert(spell(run));
        }
    }
    Vec::from_iter(terms).join(" ")
}

/// What a person typed into the search box. Nothing in it is an operator.
#[derive(Clone, Debug)]
pub struct Query {
    words: Vec<Vec<Letter>>,
}

/// To be looked up among a text's [`terms`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Term {
    pub text: String,
    /// Any term that begins with `text` matches.
    pub prefix: bool,
}

/// A stretch of a text that was found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Part {
    pub text: String,
    /// Whether it matches a word of the query.
    pub hit: bool,
}

impl Part {
    /// `is_hit` has a mark for each byte.
    pub(crate) fn cut(mut text: &str, is_hit: &[bool]) -> Vec<Self> {
        let part = |marks: &[bool]| {
            let (part, after) = text.split_at(marks.len());
            text = after;
            Self { text: part.to_owned(), hit: marks[0] }
        };
        is_hit.chunk_by(bool::eq).map(part).collect()
    }
}

impl Query {
    /// None if the text has no word.
    pub fn parse(text: &str) -> Option<Self> {
        let text: String = text.nfc().collect();
        let words = text.split_whitespace().map(fold).filter(|word| !word.is_empty());
        let words: Vec<_> = words.collect();
        (!words.is_empty()).then_some(Self { words })
    }

    /// Every text that matches has all of these. Some that have them all do not match.
    pub fn terms(&self) -> Vec<Term> {
        let mut terms = BTreeSet::new();
        for word in &self.words {
            let mut runs = runs(word).peekable();
            while let Some(run) = runs.next() {
                let is_paired = run[0].class == Class::Paired;
                if is_paired && run.len() > 1 {
                    let pairs = run.windows(2).map(spell);
                    terms.extend(pairs.map(|text| Term { text, prefix: false }));
                } else {
                    let prefix = is_paired || runs.peek().is_none();
                    terms.insert(Term { text: spell(run), prefix });
                }
            }
        }
        terms.into_iter().take(MAX_QUERY_TERMS).collect()
    }

    /// The text in NFC, cut at its hits, or None unless every word of the query is in it: one in
    /// Korean, Chinese or Japanese anywhere and however it is spaced, and any other at the start of a word.
    pub fn highlight(&self, text: &str) -> Option<Vec<Part>> {
        let text: String = text.nfc().collect();
        let letters = fold(&text);
        let mut is_hit = vec![false; text.len()];
        for word in &self.words {
            let mut hits = find(word, &letters).peekable();
            hits.peek()?;
            hits.for_each(|bytes| is_hit[bytes].fill(true));
        }
        Some(Part::cut(&text, &is_hit))
    }
}

/// A space next to a letter of a paired script does not count, unless all that comes before it is the
/// last letter of a longer word: `체류기간` is in `체류 기간`, but `회의` is not in `사회 의견`.
fn find(word: &[Letter], letters: &[Letter]) -> impl Iterator<Item = Range<usize>> {
    (0..letters.len()).filter_map(move |start| {
        let before = start.checked_sub(1).map_or(Class::Between, |at| letters[at].class);
        if word[0].class != Class::Paired && before == Class::Spaced {
            return None;
        }
        let mut at = start;
        for (count, wanted) in word.iter().enumerate() {
            let may_part = count > 1 || count == 1 && before != word[0].class;
            if may_part && wanted.class != Class::Between && is_optional_space(letters, at) {
                at += 1;
            }
            letters.get(at).filter(|found| found.lower == wanted.lower)?;
            at += 1;
        }
        Some(letters[start].bytes.start..letters[at - 1].bytes.end)
    })
}

fn is_optional_space(letters: &[Letter], at: usize) -> bool {
    letters.get(at).is_some_and(|letter| letter.is_space)
        && [at - 1, at + 1].iter().any(|&beside| letters[beside].class == Class::Paired)
}
