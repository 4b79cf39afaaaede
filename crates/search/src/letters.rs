//! A text as letters in lower case, and its words as runs of one script.

use std::ops::Range;

use ieum_core::text::{is_hangul_syllable, is_unspaced};
use unicode_normalization::char::is_combining_mark;

/// Keeps a term within what any index takes.
const MAX_TERM_CHARS: usize = 40;

#[derive(Clone, Debug)]
pub struct Letter {
    pub lower: char,
    pub class: Class,
    /// It is between two words, and all white space.
    pub is_space: bool,
    /// Where it stands in the text.
    pub bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Of a script that is indexed in pairs.
    Paired,
    /// A digit, or of a script that is indexed by the word.
    Spaced,
    /// All the spaces and punctuation between two words.
    Between,
}

/// The letters in lower case, from the first word to the last.
pub fn fold(text: &str) -> Vec<Letter> {
    let mut letters: Vec<Letter> = Vec::new();
    for (at, c) in text.char_indices() {
        let last = letters.last().map_or(Class::Between, |letter| letter.class);
        let (class, bytes) = (class_of(c, last), at..at + c.len_utf8());
        if class != Class::Between {
            // Greek writes its sigma another way at a word's end, which a query may stop short of.
            let lower = c.to_lowercase().next().map_or(c, |c| if c == 'ς' { 'σ' } else { c });
            letters.push(Letter { lower, class, is_space: false, bytes });
        } else if last != Class::Between {
            letters.push(Letter { lower: ' ', class, is_space: c.is_whitespace(), bytes });
        } else if let Some(between) = letters.last_mut() {
            between.is_space &= c.is_whitespace();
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
pub fn runs(letters: &[Letter]) -> impl Iterator<Item = &[Letter]> {
    letters.chunk_by(|a, b| a.class == b.class).filter(|run| run[0].class != Class::Between)
}

/// The letters of a paired script that only a space parts.
pub fn pairs_across_spaces(letters: &[Letter]) -> impl Iterator<Item = [Letter; 2]> {
    letters.windows(3).filter_map(|three| {
        let is_pair =
            three[1].is_space && [0, 2].iter().all(|&at| three[at].class == Class::Paired);
        is_pair.then(|| [three[0].clone(), three[2].clone()])
    })
}

pub fn spell(letters: &[Letter]) -> String {
    letters.iter().take(MAX_TERM_CHARS).map(|letter| letter.lower).collect()
}
