//! The dates and amounts that a decision sets.

use std::collections::BTreeSet;

use ieum_core::text::is_hangul_syllable;

use crate::text::{
    lexicon::{self, WordList, english},
    split::Word,
};

static MONTHS: WordList = WordList::new(
    "january february march april may june july august september october november december",
);
static ORDINALS: WordList = WordList::new(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth \
     fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth",
);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value {
    kind: Kind,
    /// "25" and "twenty five" are not compared.
    is_in_digits: bool,
    text: String,
}

/// Only values of one kind rule each other out: Friday may well be the 12th.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Weekday,
    Month,
    Day,
    Hour,
    /// With its sign, or the first syllable of its Korean unit.
    Amount(Option<char>),
}

/// The value that the word at `at` is.
pub fn read(words: &[Word], at: usize) -> Option<Value> {
    let (word, bare) = (&words[at], words[at].bare.as_str());
    let near = |offset: isize| at.checked_add_signed(offset).and_then(|at| words.get(at));
    let is_month = |word: &Word| MONTHS.has(&word.bare) && word.is_capitalised();
    let next = near(1).map_or("", |next| next.bare.as_str());
    let is_dated = near(-1).is_some_and(is_month)
        || near(1).is_some_and(is_month)
        || next == "of" && near(2).is_some_and(is_month);
    let digits_len = bare.find(|c| !"0123456789.,:".contains(c)).unwrap_or(bare.len());
    let (digits, unit) = bare.split_at(digits_len);

    let (kind, text) = if english::WEEKDAYS.has(bare) {
        (Kind::Weekday, bare)
    } else if let Some((day, _)) = bare.split_once("요일") {
        (Kind::Weekday, day)
    } else if is_month(word) {
        (Kind::Month, bare)
    } else if !(english::NUMBERS.has(bare) || !digits.is_empty() || ORDINALS.has(bare) && is_dated)
    {
        return None;
    } else {
        let kind = match unit.chars().next() {
            Some('월') => Kind::Month,
            Some('일') => Kind::Day,
            Some('시') => Kind::Hour,
            _ if is_dated || matches!(unit, "st" | "nd" | "rd" | "th") => Kind::Day,
            _ if [unit, next].iter().any(|it| matches!(*it, "am" | "pm" | "o'clock")) => Kind::Hour,
            _ if word.text.contains('%') || next == "percent" || unit.starts_with(['프', '퍼']) => {
                Kind::Amount(Some('%'))
            }
            first => Kind::Amount(first.filter(|&letter| is_hangul_syllable(letter))),
        };
        (kind, if digits.is_empty() { bare } else { digits })
    };
    let is_in_digits = lexicon::is_figure(digits);
    Some(Value { kind, is_in_digits, text: text.replace(',', "") })
}

/// Whether, of some kind, each side has a value that the other lacks.
pub fn differ(ours: &BTreeSet<Value>, theirs: &BTreeSet<Value>) -> bool {
    let sort = |value: &Value| (value.kind, value.is_in_digits);
    ours.difference(theirs).any(|our| theirs.difference(ours).any(|their| sort(our) == sort(their)))
}
