//! Lists the decisions, or the actions, with what they need to be understood and without repeats.

use std::cmp::Reverse;

use super::{
    cues::{Firmness, Kind},
    sentence::Sentence,
};
use crate::text::terms::Terms;

/// The most items in a section. Past it, the least firm go first.
const MAX_ITEMS: usize = 100;
/// High, since "send the report tomorrow" and "send the invoice tomorrow" are two actions.
const SAME_SHARE: f64 = 0.85;
/// How many sentences back "let's do that" may refer, and how many on an answer may come.
const REACH: usize = 2;
/// A meeting sums up and hands out work in about this share of its sentences, at its end.
const CLOSING_SHARE: f64 = 0.2;
/// A shorter talk has no closing of its own.
const MIN_SENTENCES_FOR_CLOSING: usize = 30;

/// Each item as the indexes of its sentences, in meeting order.
pub fn pick(sentences: &[Sentence], kind: Kind) -> Vec<Vec<usize>> {
    let mut found: Vec<Item> =
        (0..sentences.len()).filter_map(|index| item(sentences, index, kind)).collect();
    found.sort_by_key(|item| (Reverse(item.firmness), Reverse(item.terms.all.len())));

    let mut kept: Vec<Item> = Vec::new();
    for item in found {
        if kept.len() < MAX_ITEMS && !kept.iter().any(|other| item.repeats(other)) {
            kept.retain(|other| !other.repeats(&item));
            kept.push(item);
        }
    }
    let mut items: Vec<_> = kept.into_iter().map(|item| item.sentences).collect();
    items.sort();
    items
}

struct Item {
    sentences: Vec<usize>,
    firmness: Firmness,
    terms: Terms,
}

impl Item {
    fn repeats(&self, other: &Self) -> bool {
        self.terms.is_covered_by(&other.terms, SAME_SHARE)
            || self.sentences.iter().any(|index| other.sentences.contains(index))
    }
}

fn item(sentences: &[Sentence], index: usize, kind: Kind) -> Option<Item> {
    let sentence = &sentences[index];
    let firmness = sentence.reading.firmness(kind)?;
    if firmness == Firmness::Hinted && !takes_hint(sentences, index) {
        return None;
    }
    let mut quoted = vec![index];
    if firmness == Firmness::Proposed {
        quoted.push(acceptance(sentences, index)?);
    }
    if sentence.reading.refers_back {
        match antecedent(sentences, index) {
            Some(before) => quoted.insert(0, before),
            None if sentence.terms.specific.is_empty() => return None,
            None => {}
        }
    }
    let mut terms = Terms::default();
    for &index in &quoted {
        terms.extend(&sentences[index].terms);
    }
    (!terms.all.is_empty()).then_some(Item { sentences: quoted, firmness, terms })
}

/// Whether a sentence with some substance stands where a meeting settles things.
fn takes_hint(sentences: &[Sentence], index: usize) -> bool {
    let (sentence, count) = (&sentences[index], sentences.len());
    let is_closing = count >= MIN_SENTENCES_FOR_CLOSING
        && (count - index) as f64 <= CLOSING_SHARE * count as f64;
    sentence.terms.all.len() >= 2 && (is_closing || sentence.mark.is_some())
}

/// The answer that accepts a proposal or a request, if it comes before anything else is said.
fn acceptance(sentences: &[Sentence], index: usize) -> Option<usize> {
    let mut after = (index + 1..sentences[index].passage.end).take(REACH);
    let answer = after.find(|&at| !sentences[at].reading.is_backchannel)?;
    sentences[answer].reading.is_acceptance.then_some(answer)
}

/// The sentence that "that" stands for in "I'll do that".
fn antecedent(sentences: &[Sentence], index: usize) -> Option<usize> {
    let mut before = (sentences[index].passage.start..index).rev().take(REACH);
    let said = before.find(|&at| sentences[at].terms.all.len() >= 2)?;
    (!sentences[said].reading.is_procedure).then_some(said)
}
