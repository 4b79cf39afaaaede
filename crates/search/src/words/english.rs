//! English words. Those of other languages with spaces pass through nearly as they are.

use std::{collections::HashSet, sync::LazyLock};

use rust_stemmers::{Algorithm, Stemmer};

use super::is_among;

/// With the halves of words that have an apostrophe.
static GRAMMAR: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let words = "a about actually again all also am an and any anybody anyone anything are as at \
        basically be because been being but by can could d did didn do does doesn doing don for from \
        get go going gonna got had has have having he her here hers him his hmm how i if in into is \
        isn it its just kinda ll m me might mm my of oh ok okay on or our ours re really s shall she \
        should so some somebody someone something t than that the their them then there these they \
        thing things this those to uh um us ve very was wasn we well were what when where whether \
        which who whom whose why will with would yeah yes you your";
    words.split(' ').collect()
});

const ASKING: &str = "say said says tell told talk talked talking discuss discussed discussing \
    discussion mention mentioned decide decided decision decisions agree agreed settle settled suggest \
    suggested suggestion propose proposed proposal idea think thought want wanted meeting meetings \
    much many please happen happened";

/// From 2, since "one" is seldom a number.
const NUMBERS: &str = "two three four five six seven eight nine ten eleven twelve thirteen fourteen \
    fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

pub fn is_grammar(word: &str) -> bool {
    GRAMMAR.contains(word)
}

pub fn only_asks(word: &str) -> bool {
    is_among(ASKING, word)
}

/// Its stem, or its digits if it is a number. "IT" and "US" are terms, though "it" and "us" are not.
pub fn term(word: &str, is_acronym: bool) -> Option<String> {
    if is_grammar(word) {
        return is_acronym.then(|| word.to_uppercase());
    }
    Some(match spelt_number(word) {
        Some(number) => number.to_string(),
        None => Stemmer::create(Algorithm::English).stem(word).into_owned(),
    })
}

pub fn spelt_number(word: &str) -> Option<usize> {
    let number = |list: &str| list.split(' ').position(|it| it == word).map(|at| at + 2);
    number(NUMBERS).or_else(|| Some(10 * number(TENS)?))
}
