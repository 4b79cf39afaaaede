//! How well a sentence reads alone, once it is tidied.

use std::collections::{BTreeMap, BTreeSet};

use ieum_core::text::is_korean;

use crate::text::{
    self,
    lexicon::{self, english, korean},
    split::{Passage, Word},
};

/// If tidying leaves less of a sentence, what is left seldom holds together.
const MIN_KEPT_SHARE: f64 = 0.6;
/// A longer word, or one that is used more often, is taken to be whole.
const MAX_BROKEN_LETTERS: usize = 5;
const MAX_BROKEN_USES: usize = 3;

#[derive(Default)]
pub struct Fluency {
    /// From 0 to 1.
    pub score: f64,
    /// It has a stumble left in it, or lacks its start or its end.
    pub is_garbled: bool,
    /// It may be whole, but leans on the sentence before it, has no verb, or has chat left in it.
    pub is_loose: bool,
}

/// What a whole transcript is like.
pub struct Style {
    pub is_english: bool,
    /// Most of its sentences end in a mark, so that one without was broken off.
    is_punctuated: bool,
    /// What seem to be the starts of its other words: "becau".
    broken_words: BTreeSet<String>,
}

impl Style {
    pub fn of(passages: &[Passage]) -> Self {
        let sentences = || passages.iter().flatten();
        let marked = sentences().filter(|words| words.last().is_some_and(Word::has_end_mark));
        let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
        for word in sentences().flatten() {
            *uses.entry(&word.bare).or_default() += 1;
        }
        let is_broken = |&(&word, &count): &(&&str, &usize)| {
            let longer =
                uses.range(word..).map_while(|(whole, n)| Some((whole.strip_prefix(word)?, *n)));
            let mut wholes = longer.filter(|(rest, _)| !is_inflection(rest));
            (1..=MAX_BROKEN_LETTERS).contains(&word.len())
                && word.chars().all(|c| c.is_ascii_lowercase())
                && !lexicon::is_common(word)
                && !lexicon::is_figure(word)
                && count <= MAX_BROKEN_USES
                && wholes.any(|(_, whole_count)| whole_count >= count)
        };
        Self {
            is_english: text::is_english(sentences().flatten()),
            is_punctuated: 2 * marked.count() > sentences().count(),
            broken_words: uses.iter().filter(is_broken).map(|(word, _)| word.to_string()).collect(),
        }
    }
}

/// Where a speaker stumbled often, some stumbles are likely to be left after tidying.
pub fn of(spoken: &[Word], kept: &[Word], style: &Style) -> Fluency {
    let Style { is_english, is_punctuated, .. } = *style;
    let (Some(first), Some(last), Some(last_spoken)) = (kept.first(), kept.last(), spoken.last())
    else {
        return Fluency::default();
    };
    let is_korean = is_korean(&last.bare);
    let is_finished =
        if is_korean { korean::may_end_sentence(&last.bare) } else { last_spoken.has_end_mark() };
    let stumbles = (0..kept.len()).filter(|&at| is_english && stumbles_at(&kept[at..])).count();
    let is_phrase = is_english
        && !is_korean
        && !english::opens_subject(&first.bare)
        && !kept.iter().any(|word| english::shows_clause(&word.bare));
    let is_subordinate = english::SUBORDINATE.has(&first.bare) && !kept.iter().any(Word::has_comma);
    let is_hanging = english::is_left_hanging(&last.bare);
    let is_dangling = !last_spoken.has_end_mark() && english::is_dangling(&last_spoken.bare);
    let is_headless = spoken[0].is_lower_case() && last_spoken.has_end_mark();
    let leans_back = english::LEANS_BACK.has(&first.bare) || korean::LEANS_BACK.has(&first.bare);
    let is_broken = |word: &Word| word.is_lower_case() && style.broken_words.contains(&word.bare);
    let is_rough = is_english
        && !is_korean
        && (kept.iter().any(is_broken) || is_chat(kept) || !has_verb(kept));
    let flaws = [
        (is_phrase || is_subordinate, 0.4),
        (is_hanging, 0.5),
        (!is_finished, 0.7),
        (is_dangling, 0.5),
        (is_headless, 0.8),
        (leans_back, 0.75),
    ];
    let kept_share = kept.len() as f64 / spoken.len() as f64;
    let flawless: f64 = flaws.iter().filter(|(is, _)| *is).map(|(_, factor)| factor).product();
    let is_cut = is_subordinate
        || is_hanging
        || is_dangling
        || !is_finished && (is_korean || is_punctuated)
        || is_headless && is_punctuated && !is_korean;
    Fluency {
        score: flawless * kept_share.sqrt() * 0.6_f64.powi(stumbles as i32),
        is_loose: is_phrase || leans_back || is_rough,
        is_garbled: is_cut || stumbles > 0 || kept_share < MIN_KEPT_SHARE,
    }
}

/// Whether the speaker broke off at the first of these English words, and started again.
fn stumbles_at(words: &[Word]) -> bool {
    let [word, next, ..] = words else { return false };
    let soon = &words[1..words.len().min(5)];
    let is_word = lexicon::is_common(&word.bare) || lexicon::is_figure(&word.bare);
    // "The inter, the interface", but not "plan the plans".
    let begins =
        |whole: &Word| whole.bare.strip_prefix(&word.bare).is_some_and(|rest| !is_inflection(rest));
    let is_said_again = |pair: &[Word]| pair[0].bare == word.bare && pair[1].bare == next.bare;
    english::is_fragment(&word.text)
        || english::is_restart(&word.bare, &next.bare)
        || !is_word && word.bare.is_ascii() && soon.iter().any(begins)
        || soon.windows(2).any(is_said_again)
}

/// Whether these English words lack a subject, start again, have a filler that had to stay, or are
/// between "you" and "me".
fn is_chat(words: &[Word]) -> bool {
    let pairs = || words.windows(2).map(|pair| (pair[0].bare.as_str(), pair[1].bare.as_str()));
    let is_filler = |pair| matches!(pair, ("so", "on") | ("the", "well") | ("or", "something"));
    let starts_again = |word: &Word| {
        word.text == "i"
            || word.is_capitalised()
                && lexicon::is_common(&word.bare)
                && !word.bare.starts_with('i')
    };
    let is_opinion = matches!(pairs().next(), Some(("i", "think" | "suggest" | "recommend")));
    let is_personal = |word: &Word| {
        matches!(
            word.bare.split('\'').next(),
            Some("i" | "me" | "my" | "you" | "your" | "he" | "she")
        )
    };
    words.first().is_some_and(|first| english::NO_SUBJECT.has(&first.bare))
        || words.iter().any(|word| english::CHAT.has(&word.bare))
        || words.iter().skip(usize::from(is_opinion)).any(is_personal)
        || words.iter().skip(1).any(starts_again)
        || pairs().any(is_filler)
        || BTreeSet::from_iter(pairs()).len() < pairs().count()
}

fn has_verb(words: &[Word]) -> bool {
    // "The display requires a chip."
    let takes_object = |pair: &[Word]| {
        pair[0].text.ends_with('s')
            && matches!(&*pair[1].bare, "a" | "an" | "the" | "more" | "less")
    };
    words.iter().any(|word| english::shows_clause(&word.bare)) || words.windows(2).any(takes_object)
}

fn is_inflection(ending: &str) -> bool {
    matches!(
        ending,
        "" | "s" | "es" | "'s" | "d" | "ed" | "ing" | "r" | "er" | "ers" | "est" | "ly"
    )
}
