//! Turns a spoken sentence into a written one. It only takes words out, and never rewords.

use ieum_core::text::{is_korean, is_unspaced};

use crate::text::{
    lexicon::{self, english, korean},
    split::Word,
};

/// The longest phrase that is taken for a stumble when it is said twice running.
const MAX_REPEAT_WORDS: usize = 4;

/// The sentence without fillers, stumbles and run-ups. One that has nothing else stays as it is.
///
/// English fillers are words in other languages ("um", "er"), so they go only if `is_english`.
pub fn words(spoken: &[Word], is_english: bool) -> Vec<Word> {
    let mut kept: Vec<Word> = Vec::with_capacity(spoken.len());
    let mut rest = spoken;
    while let [word, after @ ..] = rest {
        let filler_len = if is_korean(&word.bare) {
            korean_filler_len(&kept, word, after)
        } else if is_english {
            english_filler_len(&kept, word, after)
        } else {
            0
        };
        if filler_len > 0 {
            drop_comma_around(&mut kept, &rest[filler_len - 1]);
        } else if !(kept.is_empty() && word.bare.is_empty()) {
            kept.push(word.clone());
            if is_english || is_korean(&word.bare) {
                drop_repeat(&mut kept);
            }
        }
        rest = &rest[filler_len.max(1)..];
    }
    while let Some(len) = loose_end_len(&kept).filter(|_| is_english) {
        kept.truncate(kept.len() - len);
    }
    if kept.is_empty() { spoken.to_vec() } else { kept }
}

/// Joins the words, with a capital at the start and a mark at the end.
pub fn text(words: &[Word], is_question: bool) -> String {
    let joined = words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
    let mut text = joined.trim_end_matches([',', ';', ':', ' ']).to_owned();
    // A word such as "iPhone" keeps its spelling.
    if let Some(first) = text.chars().next()
        && !words[0].text.contains(char::is_uppercase)
    {
        text.replace_range(..first.len_utf8(), &first.to_uppercase().to_string());
    }
    if !words.last().is_some_and(Word::has_end_mark) && !text.ends_with(is_unspaced) {
        text.push(if is_question { '?' } else { '.' });
    }
    text
}

/// How many words of filler start at `word`.
fn english_filler_len(kept: &[Word], word: &Word, after: &[Word]) -> usize {
    let before = kept.last().map_or("", |word| word.bare.as_str());
    let next = after.first().map_or("", |word| word.bare.as_str());
    let is_set_off = kept.last().is_none_or(Word::has_comma);
    let ends_aside = |word: &Word| word.has_comma() || word.has_end_mark();
    let is_acronym = word.text.chars().filter(char::is_ascii_uppercase).count() > 1;

    match (word.bare.as_str(), next) {
        ("mm", _) if lexicon::is_figure(before) => 0,
        ("oh", _) if is_zero(kept, word, after) => 0,
        (bare, _) if english::FILLERS.has(bare) && !is_acronym => 1,
        ("you", "know") if ends_aside(&after[0]) && !english::BEFORE_YOU_KNOW.has(before) => 2,
        ("you", "know") if english::PREPOSITIONS.has(before) => 2,
        ("you", "know")
            if !english::BEFORE_YOU_KNOW.has(before)
                && after.get(1).is_some_and(|word| english::AFTER_FILLER.has(&word.bare)) =>
        {
            2
        }
        ("i", "mean") if is_set_off || after[0].has_comma() => 2,
        ("kind" | "sort", "of") if english::BEFORE_KIND_OF.has(before) => 2,
        ("all", "right") if kept.is_empty() => 2,
        ("so", "far" | "many" | "much") | ("now", "that") => 0,
        ("so" | "and" | "but" | "okay" | "ok" | "kay" | "yeah" | "alright", _)
            if kept.is_empty() =>
        {
            1
        }
        ("well", _) if kept.is_empty() && lexicon::is_common(next) => 1,
        (bare, _) if kept.is_empty() && word.has_comma() && english::OPENERS.has(bare) => 1,
        ("like" | "okay" | "yeah" | "well", _) if is_set_off && word.has_comma() => 1,
        ("basically", _) => 1,
        // After a noun or before a number a lone letter is a label, as in "plan b" and "b two".
        (bare, _) if bare.len() == 1 && lexicon::is_numeral(next) && !next.starts_with(bare) => 0,
        _ if english::is_fragment(&word.text) && lexicon::is_common(before) => 1,
        (bare, _) => usize::from(is_false_start(word, next) && !lexicon::is_figure(bare)),
    }
}

/// Whether this "oh" is the digit, as in "four oh seven".
fn is_zero(kept: &[Word], word: &Word, after: &[Word]) -> bool {
    let is_digit = |word: &Word| lexicon::is_numeral(&word.bare) || word.bare == "double";
    let mut back = kept.iter().rev().skip_while(|word| word.bare == "oh");
    let ahead = after.iter().take(MAX_REPEAT_WORDS).find(|word| word.bare != "oh");
    let (follows, leads) = (back.next().filter(|it| is_digit(it)), ahead.is_some_and(is_digit));
    // "Oh, two things" has a comma, and so has a number that is read out slowly.
    follows.is_some_and(|digit| leads || !digit.has_comma()) || leads && !word.has_comma()
}

/// How many words at the end say nothing.
fn loose_end_len(words: &[Word]) -> Option<usize> {
    let vague_len = |end: &str| {
        let start = words.len().checked_sub(end.split(' ').count())?;
        let (before, last) = (words[..start].last()?, &words[start..]);
        // "We need something like that" would lose its object.
        let is_set_off = before.has_comma() || end.starts_with("or ") || end.starts_with("and ");
        let is_it = last.iter().map(|word| word.bare.as_str()).eq(end.split(' '));
        (is_it && (is_set_off || matches!(&*before.bare, "and" | "know") || end == "huh"))
            .then_some(last.len())
    };
    english::VAGUE_ENDS.into_iter().find_map(vague_len).or(trails_off(words).then_some(1))
}

fn trails_off(words: &[Word]) -> bool {
    let [.., before, last] = words else { return false };
    match last.bare.as_str() {
        "so" | "okay" | "yeah" | "right" | "anyway" | "sorry" | "actually"
            if before.has_comma() =>
        {
            true
        }
        "okay" | "yeah" => english::LOOSE_ENDS.has(&before.bare),
        bare => english::LOOSE_ENDS.has(bare) && last.is_lower_case(),
    }
}

/// The start of a word that is then said whole: "th the", "de- design".
fn is_false_start(word: &Word, next: &str) -> bool {
    let is_broken_off = word.text.ends_with('-')
        || word.text.len() <= 2 && word.is_lower_case() && !lexicon::is_common(&word.bare);
    is_broken_off && !word.bare.is_empty() && next.starts_with(&word.bare)
}

fn korean_filler_len(kept: &[Word], word: &Word, after: &[Word]) -> usize {
    let bare = word.bare.as_str();
    let next = after.first().map_or("", |word| word.bare.as_str());
    let is_hesitant = word.has_comma() || word.text.ends_with("..") || korean::FILLERS.has(next);
    // 네 is also "four" and "your".
    let is_determiner = bare == "네" && !word.has_comma() && korean::follows_determiner(next);
    usize::from(
        korean::FILLERS.has(bare)
            || is_hesitant && korean::HESITATIONS.has(bare)
            || kept.is_empty() && korean::OPENERS.has(bare) && !is_determiner,
    )
}

/// "We should, um, ship" loses both commas; "On Friday, um, we ship" keeps one.
fn drop_comma_around(kept: &mut [Word], filler: &Word) {
    if let Some(before) = kept.last_mut()
        && before.has_comma()
        && filler.has_comma()
        && (english::is_dangling(&before.bare) || is_korean(&before.bare))
    {
        before.text.pop();
    }
}

/// Keeps the second of two equal phrases at the end, since its punctuation leads on.
fn drop_repeat(kept: &mut Vec<Word>) {
    for len in 1..=MAX_REPEAT_WORDS.min(kept.len() / 2) {
        let start = kept.len() - 2 * len;
        let (first, second) = kept[start..].split_at(len);
        // A sign such as € has no bare form.
        let is_repeat =
            first.iter().zip(second).all(|(a, b)| a.bare == b.bare && !a.bare.is_empty());
        if is_repeat && !is_meant_twice(second) {
            kept.drain(start..start + len);
            return;
        }
    }
}

/// Numbers and codes repeat themselves: "one one two two", "ten dot ten dot one", "A A 7". To keep
/// a stumble costs little, and to drop a digit gives another number.
fn is_meant_twice(phrase: &[Word]) -> bool {
    let is_spelt = |word: &Word| {
        let is_letter = word.bare.len() == 1 && word.is_capitalised() && word.bare != "i";
        is_letter
            || lexicon::is_numeral(&word.bare)
            || korean::LETTERS.has(&word.bare)
            || matches!(&*word.bare, "oh" | "dot" | "point" | "dash" | "double" | "점" | "다시")
                && (phrase.len() > 1 || word.bare == "oh")
    };
    phrase.iter().any(|word| lexicon::is_figure(&word.bare))
        || phrase.iter().all(|word| is_spelt(word) || word.bare == "had")
}
