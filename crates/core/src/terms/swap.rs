//! Replacing a term in a text, where it stands as whole words.

use std::ops::Range;

use super::endings;
use crate::text::{is_hangul_syllable, is_unspaced, one_line};

/// The most characters in either term of a [`Swap`].
pub const MAX_TERM_CHARS: usize = 50;

/// What may follow an apostrophe without making another word: "Don's" is Don, and "Don't" is not.
pub(super) const CLITICS: [&str; 5] = ["s", "ll", "d", "ve", "re"];
pub(super) const APOSTROPHES: [char; 2] = ['\'', '’'];
/// Between two letters, these make one word of them: "Min-su", "jon@example.com".
const JOINERS: [char; 6] = ['-', '_', '.', '@', '\'', '’'];

/// A term, and the one that is to take its place. Both are literal text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Swap {
    find: String,
    with: String,
}

impl Swap {
    /// None unless the terms differ, and each has a letter or digit and is short enough.
    pub fn new(find: &str, with: &str) -> Option<Self> {
        let (find, with) = (one_line(find), one_line(with));
        let is_term = |term: &str| {
            term.contains(char::is_alphanumeric) && term.chars().count() <= MAX_TERM_CHARS
        };
        (find != with && is_term(&find) && is_term(&with)).then_some(Self { find, with })
    }

    /// For terms that no person has typed as such, and that need no limit.
    pub(crate) fn unchecked(find: String, with: String) -> Self {
        Self { find, with }
    }

    /// The term that goes.
    pub fn find(&self) -> &str {
        &self.find
    }

    /// The term that comes.
    pub fn with(&self) -> &str {
        &self.with
    }

    /// Replaces the term in `text`, and returns how often.
    ///
    /// Case matters, so that Mark is not "mark", except that a sentence may begin with a capital. A
    /// Korean particle takes the form that the new term calls for.
    pub fn apply(&self, text: &mut String) -> usize {
        if !text.contains(&self.find) && !text.contains(&capitalised(&self.find)) {
            return 0;
        }
        let mut found = places(text, &self.find);
        // With "Kim" to become "Kim Minsu", a "Kim Minsu" is right already.
        let right = places(text, &self.with);
        found.retain(|place| {
            let covers = |it: &Range<usize>| it.start <= place.start && place.end <= it.end;
            text[place.clone()] != self.with && !right.iter().any(|it| it != place && covers(it))
        });

        let (mut swapped, mut copied) = (String::new(), 0);
        for place in &found {
            let ending = ending(&text[place.end..]);
            let opens_sentence = text[place.clone()] != self.find;
            swapped += &text[copied..place.start];
            if opens_sentence && !self.with.contains(char::is_uppercase) {
                swapped += &capitalised(&self.with);
            } else {
                swapped += &self.with;
            }
            swapped += &endings::agree(ending, &self.find, &self.with);
            copied = place.end + ending.len();
        }
        *text = swapped + &text[copied..];
        found.len()
    }
}

/// Where `term` stands as whole words. No place overlaps another, or its ending.
fn places(text: &str, term: &str) -> Vec<Range<usize>> {
    let capital = capitalised(term);
    let (mut places, mut free) = (Vec::new(), 0);
    for (start, _) in text.char_indices() {
        let (before, from) = text.split_at(start);
        let opens_sentence = |_: &&str| {
            before.trim_end().chars().next_back().is_none_or(|last| ".?!".contains(last))
        };
        let as_capital = || from.strip_prefix(&capital).filter(opens_sentence);
        let Some(after) = from.strip_prefix(term).or_else(as_capital) else { continue };
        if start >= free && starts_word(before, term) && ends_word(term, after) {
            let end = text.len() - after.len();
            places.push(start..end);
            free = end + ending(after).len();
        }
    }
    places
}

fn starts_word(before: &str, term: &str) -> bool {
    let before = before.strip_suffix(JOINERS).unwrap_or(before);
    term.starts_with(is_unspaced) || !before.ends_with(is_letter)
}

fn ends_word(term: &str, after: &str) -> bool {
    let ending = ending(after);
    if !ending.is_empty() {
        // Hangul after a foreign word is no part of it. After a figure it may be: 2명.
        let may_go_on = term.ends_with(|last: char| is_hangul_syllable(last) || last.is_numeric());
        return !may_go_on || endings::fits(term, ending);
    }
    let is_clitic = |rest: &str| {
        CLITICS.iter().any(|it| rest.strip_prefix(it).is_some_and(|it| !it.starts_with(is_letter)))
    };
    // In ‘민수’가, the mark closes a quotation.
    let is_particle = |rest: &str| rest.starts_with(is_hangul_syllable);
    term.ends_with(is_unspaced)
        || after.strip_prefix(APOSTROPHES).is_some_and(|it| is_clitic(it) || is_particle(it))
        || !after.strip_prefix(JOINERS).unwrap_or(after).starts_with(is_letter)
}

/// The Hangul that `after` starts with.
fn ending(after: &str) -> &str {
    &after[..after.len() - after.trim_start_matches(is_hangul_syllable).len()]
}

/// Whether it would make a longer word of its neighbour. An accent may be a character of its own.
fn is_letter(letter: char) -> bool {
    (letter.is_alphanumeric() && !is_unspaced(letter)) || ('\u{300}'..='\u{36f}').contains(&letter)
}

fn capitalised(term: &str) -> String {
    let mut letters = term.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
