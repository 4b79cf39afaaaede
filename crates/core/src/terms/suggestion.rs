//! Telling from a person's correction of one row which term they have put right.

use std::ops::Range;

use super::{
    endings,
    swap::{APOSTROPHES, CLITICS, Swap},
};
use crate::text::{is_hangul_syllable, is_korean};

const MOST_WORDS: usize = 3;
/// Around a word, and no part of it. The # of "C#" is.
const PUNCTUATION: &str = ".,!?;:…\"'“”‘’()[]-–—。、";
const SURNAMES: &str = "김이박최정강조윤장임한오서신권황안송전홍유고문양손배백허남심노하곽성차주우구민류나진지엄채원천방공현함변염여추";

/// The one term that a correction has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub swap: Swap,
    /// The old term is no common word, so it is likely to be wrong elsewhere too.
    pub may_replace: bool,
    /// The new term looks like a name.
    pub is_name: bool,
}

/// A text's words, without the punctuation around them.
struct Words<'a> {
    text: &'a str,
    places: Vec<Range<usize>>,
    /// Each one's letters in lower case.
    keys: Vec<String>,
}

impl Suggestion {
    /// None unless one to three words in a row have changed, in more than case, punctuation or a
    /// particle, and the new ones are not all common. `is_common` is given a word in lower case.
    pub fn from_correction(
        before: &str,
        after: &str,
        is_common: impl Fn(&str) -> bool,
    ) -> Option<Self> {
        let (old, new) = (Words::of(before), Words::of(after));
        let start = old.keys.iter().zip(&new.keys).take_while(|(old, new)| old == new).count();
        let from_end = old.keys[start..].iter().rev().zip(new.keys[start..].iter().rev());
        let same_end = from_end.take_while(|(old, new)| old == new).count();
        let changed = [&old, &new].map(|words| words.keys.len() - same_end - start);
        if changed.contains(&0) {
            return None;
        }

        let of_words = |counts| Self::of_words([&old, &new], start, counts, &is_common);
        // They may have put the same word right twice.
        let explains_all = |it: &Self| {
            let mut text = before.to_owned();
            it.swap.apply(&mut text) > 1 && Words::of(&text).keys == new.keys
        };
        of_words([1, 1]).filter(explains_all).or_else(|| of_words(changed))
    }

    fn of_words(
        [old, new]: [&Words<'_>; 2],
        start: usize,
        counts: [usize; 2],
        is_common: impl Fn(&str) -> bool,
    ) -> Option<Self> {
        if counts.iter().any(|&count| count > MOST_WORDS) {
            return None;
        }
        // One syllable is too little to go by, so a surname comes with its rank: 김 과장.
        let is_syllable = |key: &str| is_korean(key) && key.chars().count() == 1;
        let are_syllables = is_syllable(&old.keys[start]) && is_syllable(&new.keys[start]);
        let more = usize::from(counts == [1, 1] && are_syllables);
        let (find, with) = (old.get(start, counts[0] + more)?, new.get(start, counts[1] + more)?);
        let (find, with) = stems(find, with)?;

        let all_common = |term: &str, count| {
            let words = term.to_lowercase().replace('’', "'");
            words.split_whitespace().take(count).all(&is_common)
        };
        let after = &new.text[new.places[start].start + with.len()..];
        let suggestion = Self {
            swap: Swap::new(find, with)?,
            may_replace: !all_common(find, counts[0]) && find.chars().count() > 1,
            is_name: is_name(with, after),
        };
        (!all_common(with, counts[1])).then_some(suggestion)
    }
}

impl<'a> Words<'a> {
    fn of(text: &'a str) -> Self {
        let is_punctuation = |letter| PUNCTUATION.contains(letter);
        let (mut places, mut at) = (Vec::new(), 0);
        for spaced in text.split_inclusive(char::is_whitespace) {
            let from_word = spaced.trim_start_matches(is_punctuation);
            let word = from_word.trim_end().trim_end_matches(is_punctuation);
            let start = at + spaced.len() - from_word.len();
            places
                .extend(word.contains(char::is_alphanumeric).then_some(start..start + word.len()));
            at += spaced.len();
        }
        let keys = places.iter().map(|place| key(&text[place.clone()])).collect();
        Self { text, places, keys }
    }

    fn get(&self, start: usize, count: usize) -> Option<&'a str> {
        let places = self.places.get(start..start + count)?;
        Some(&self.text[places.first()?.start..places.last()?.end])
    }
}

fn key(word: &str) -> String {
    word.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}

/// Both terms without an ending, if both have one. None if they differ only in that.
fn stems<'a>(old: &'a str, new: &'a str) -> Option<(&'a str, &'a str)> {
    let (old_stems, new_stems) = (possible_stems(old), possible_stems(new));
    let is_old = |stem: &&str| {
        old_stems.iter().chain([&old]).any(|it| it.to_lowercase() == stem.to_lowercase())
    };
    if new_stems.iter().chain([&new]).any(is_old) {
        return None;
    }
    Some(old_stems.first().copied().zip(new_stems.first().copied()).unwrap_or((old, new)))
}

/// What the term is without a particle or an "'s", shortest first.
fn possible_stems(term: &str) -> Vec<&str> {
    let is_stem = |&(stem, ending): &(&str, &str)| {
        let is_clitic = ending.strip_prefix(APOSTROPHES).is_some_and(|it| CLITICS.contains(&it));
        let last_word = stem.rsplit(' ').next().unwrap_or(stem);
        // 나 ends more names than it follows.
        let is_particle = ending != "나" && endings::fits(stem, ending);
        last_word.chars().count() > 1 && (is_clitic || is_particle)
    };
    let splits = term.char_indices().map(|(at, _)| term.split_at(at));
    splits.filter(is_stem).map(|(stem, _)| stem).collect()
}

fn is_name(term: &str, after: &str) -> bool {
    let syllables = term.chars().filter(|&letter| is_hangul_syllable(letter)).count();
    let is_full_name = syllables == 3 && term.starts_with(|first| SURNAMES.contains(first));
    term.contains(char::is_uppercase)
        || is_full_name
        || after.trim_start().starts_with(['님', '씨'])
}
