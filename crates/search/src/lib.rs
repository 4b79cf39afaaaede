//! Search terms, made here so that every database finds the same rows.
//!
//! Korean attaches particles to its words, and Chinese and Japanese have no spaces, so those
//! scripts are indexed as overlapping pairs of letters. The index narrows a search down, and
//! [`Query::highlight`] settles it.

use std::{collections::BTreeSet, ops::Range};

use ieum_core::text::{is_hangul_syllable, is_unspaced};
use serde::Serialize;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use utoipa::ToSchema;

/// Keeps a term within what any index takes.
const MAX_TERM_CHARS: usize = 40;
/// More would not narrow a search any further.
const MAX_QUERY_TERMS: usize = 32;

/// The text's index terms, each once, parted by spaces. They hold no ASCII but `a-z` and `0-9`.
pub fn terms(text: &str) -> String {
    let letters = fold(&text.nfc().collect::<String>());
    let mut terms = BTreeSet::new();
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
    /// Korean, Chinese or Japanese anywhere, and any other at the start of a word.
    pub fn highlight(&self, text: &str) -> Option<Vec<Part>> {
        let text: String = text.nfc().collect();
        let letters = fold(&text);
        let mut is_hit = vec![false; text.len()];
        for word in &self.words {
            let mut hits = find(word, &letters).peekable();
            hits.peek()?;
            hits.for_each(|bytes| is_hit[bytes].fill(true));
        }
        let mut rest = text.as_str();
        let part = |marks: &[bool]| {
            let (part, after) = rest.split_at(marks.len());
            rest = after;
            Part { text: part.to_owned(), hit: marks[0] }
        };
        Some(is_hit.chunk_by(bool::eq).map(part).collect())
    }
}

#[derive(Clone, Debug)]
struct Letter {
    lower: char,
    class: Class,
    /// Where it stands in the text.
    bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    /// Of a script that is indexed in pairs.
    Paired,
    /// A digit, or of a script that is indexed by the word.
    Spaced,
    /// All the spaces and punctuation between two words.
    Between,
}

/// The letters in lower case, from the first word to the last.
fn fold(text: &str) -> Vec<Letter> {
    let mut letters: Vec<Letter> = Vec::new();
    for (at, c) in text.char_indices() {
        let last = letters.last().map_or(Class::Between, |letter| letter.class);
        let (class, bytes) = (class_of(c, last), at..at + c.len_utf8());
        if class != Class::Between {
            // Greek writes its sigma another way at a word's end, which a query may stop short of.
            let lower = c.to_lowercase().next().map_or(c, |c| if c == 'ς' { 'σ' } else { c });
            letters.push(Letter { lower, class, bytes });
        } else if last != Class::Between {
            letters.push(Letter { lower: ' ', class, bytes });
        }
    }
    letters.pop_if(|letter| letter.class == Class::Between);
    letters
}

fn class_of(c: char, last: Class) -> Class {
    let is_jamo = matches!(c, '\u{1100}'..='\u{11ff}' | '\u{3130}'..='\u{318f}');
    let is_paired = is_jamo || is_hangul_syllable(c) || is_unspaced(c);
    match (is_combining_mark(c), c.is_alphanumeric()) {
        (true, _) => last,
        (_, true) if is_paired => Class::Paired,
        (_, true) => Class::Spaced,
        (_, false) => Class::Between,
    }
}

/// Words, cut where the script changes: `API를` is two runs.
fn runs(letters: &[Letter]) -> impl Iterator<Item = &[Letter]> {
    letters.chunk_by(|a, b| a.class == b.class).filter(|run| run[0].class != Class::Between)
}

fn spell(letters: &[Letter]) -> String {
    letters.iter().take(MAX_TERM_CHARS).map(|letter| letter.lower).collect()
}

fn find(word: &[Letter], letters: &[Letter]) -> impl Iterator<Item = Range<usize>> {
    letters.windows(word.len()).enumerate().filter_map(move |(at, found)| {
        let may_start =
            word[0].class == Class::Paired || at == 0 || letters[at - 1].class != Class::Spaced;
        let is_hit = may_start && found.iter().zip(word).all(|(a, b)| a.lower == b.lower);
        is_hit.then(|| found[0].bytes.start..found[found.len() - 1].bytes.end)
    })
}
