//! Cuts the rows into sentences, and works out what each is like.

use ieum_core::{
    Note, Row,
    text::{is_korean, is_unspaced},
};

use super::{cues, marks, sentence::Sentence, tidy};
use crate::text::{
    self,
    lexicon::{self, english, korean},
    split::{self, Word},
    terms::Vocabulary,
};

pub fn sentences(rows: &[Row], notes: &[Note]) -> Vec<Sentence> {
    let passages = split::passages(rows);
    let is_english = text::is_english(passages.iter().flatten().flatten());
    let mut vocabulary = Vocabulary::new(is_english);
    let mut sentences = Vec::new();
    for passage in &passages {
        let range = sentences.len()..sentences.len() + passage.len();
        for spoken in passage {
            let words = tidy::words(spoken, is_english);
            let asks = spoken.last().is_some_and(|word| word.text.contains(['?', '？', '؟']));
            let reading = cues::read(&words, asks);
            let mut rows: Vec<usize> = words.iter().map(|word| word.row).collect();
            rows.dedup();
            sentences.push(Sentence {
                text: tidy::text(&words, reading.is_question),
                spoken: Vec::from_iter(spoken.iter().map(|word| word.text.as_str())).join(" "),
                rows,
                passage: range.clone(),
                length: words.iter().map(length).sum(),
                fluency: fluency(spoken, &words, is_english),
                chattiness: share(&words, |word| english::PERSONAL.has(word)),
                has_figure: words.iter().any(|word| lexicon::is_figure(&word.bare)),
                terms: vocabulary.terms(&words),
                reading,
                mark: None,
            });
        }
    }
    marks::place(&mut sentences, rows, notes, &mut vocabulary);
    sentences
}

fn share(words: &[Word], test: impl Fn(&str) -> bool) -> f64 {
    words.iter().filter(|word| test(&word.bare)).count() as f64 / words.len() as f64
}

fn length(word: &Word) -> f64 {
    if is_korean(&word.bare) {
        return 1.5;
    }
    (word.bare.chars().filter(|&c| is_unspaced(c)).count() as f64 / 2.0).max(1.0)
}

/// Where a speaker stumbled often, some stumbles are likely to be left after tidying.
fn fluency(spoken: &[Word], kept: &[Word], is_english: bool) -> f64 {
    let (Some(first), Some(last), Some(last_spoken)) = (kept.first(), kept.last(), spoken.last())
    else {
        return 0.0;
    };
    let is_finished = if is_korean(&last.bare) {
        korean::may_end_sentence(&last.bare)
    } else {
        last_spoken.has_end_mark()
    };
    let stumbles = (0..kept.len()).filter(|&at| is_english && stumbles_at(&kept[at..])).count();
    let is_phrase = is_english
        && !is_korean(&last.bare)
        && !english::opens_subject(&first.bare)
        && !kept.iter().any(|word| english::shows_clause(&word.bare));
    let is_subordinate = english::SUBORDINATE.has(&first.bare) && !kept.iter().any(Word::has_comma);
    let flaws = [
        (is_phrase || is_subordinate, 0.4),
        (english::is_left_hanging(&last.bare), 0.5),
        (!is_finished, 0.7),
        (!last_spoken.has_end_mark() && english::is_dangling(&last_spoken.bare), 0.5),
        (spoken[0].is_lower_case() && last_spoken.has_end_mark(), 0.8),
        (english::LEANS_BACK.has(&first.bare) || korean::LEANS_BACK.has(&first.bare), 0.75),
    ];
    let kept_share = kept.len() as f64 / spoken.len() as f64;
    let flawless: f64 = flaws.iter().filter(|(is, _)| *is).map(|(_, factor)| factor).product();
    flawless * kept_share.sqrt() * 0.6_f64.powi(stumbles as i32)
}

/// Whether the speaker broke off at the first of these English words, and started again.
fn stumbles_at(words: &[Word]) -> bool {
    let [word, next, ..] = words else { return false };
    let soon = &words[1..words.len().min(5)];
    let is_word = lexicon::is_common(&word.bare) || lexicon::is_figure(&word.bare);
    // "The inter, the interface", but not "plan the plans".
    let begins = |whole: &Word| {
        whole
            .bare
            .strip_prefix(&word.bare)
            .is_some_and(|rest| !matches!(rest, "" | "s" | "'s" | "ed" | "ing" | "er"))
    };
    let is_said_again = |pair: &[Word]| pair[0].bare == word.bare && pair[1].bare == next.bare;
    english::is_fragment(&word.text)
        || english::is_restart(&word.bare, &next.bare)
        || !is_word && word.bare.is_ascii() && soon.iter().any(begins)
        || soon.windows(2).any(is_said_again)
}
