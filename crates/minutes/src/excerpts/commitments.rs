//! Lists the decisions, or the actions, with what they need to be understood and without repeats.

use std::cmp::Reverse;

use super::{
    cues::{Firmness, Kind},
    recall,
    sentence::Sentence,
};
use crate::{
    reversals::{self, Claim},
    text::terms::{Terms, Vocabulary},
};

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
/// With more sentences between two decisions, "make it Monday" may be about anything.
const MAX_BETWEEN: usize = 4;

pub struct Picked {
    /// Indexes of its sentences.
    pub sentences: Vec<usize>,
    /// Of a decision that was taken back: the first sentence of the one that replaced it.
    pub replaced_by: Option<usize>,
}

/// The items, in meeting order.
pub fn pick(sentences: &[Sentence], kind: Kind) -> Vec<Picked> {
    let recalled = recall::find(sentences);
    let mut found: Vec<Item> = (0..sentences.len())
        .filter(|&index| kind == Kind::Action || !recalled[index])
        .filter_map(|index| item(sentences, index, kind))
        .collect();
    // Before repeats go, since a reversal has most of the words of what it reverses.
    if kind == Kind::Decision {
        mark_replaced(&mut found, sentences);
    }
    found.sort_by_key(|item| (Reverse(item.firmness), Reverse(item.terms.all.len())));

    let mut kept: Vec<Item> = Vec::new();
    for item in found {
        if kept.len() < MAX_ITEMS && !kept.iter().any(|other| item.repeats(other)) {
            kept.retain(|other| !other.repeats(&item));
            kept.push(item);
        }
    }
    kept.sort_by(|a, b| a.sentences.cmp(&b.sentences));
    let picked = |Item { sentences, replaced_by, .. }| Picked { sentences, replaced_by };
    kept.into_iter().map(picked).collect()
}

fn mark_replaced(decisions: &mut [Item], sentences: &[Sentence]) {
    let vocabulary = Vocabulary::new(true);
    let read = |index: usize| Claim::of(&sentences[index].spoken, &vocabulary);
    let mut claims: Vec<Claim> = Vec::new();
    let mut since = 0;
    for decision in decisions.iter() {
        let first = decision.sentences[0];
        let lead_in = first.checked_sub(1).filter(|&at| at >= since && read(at).is_lead_in());
        let quoted = decision.sentences.iter().filter(|&&at| !sentences[at].reading.is_acceptance);
        let said = lead_in.iter().chain(quoted).map(|&at| sentences[at].spoken.as_str());
        let mut claim = Claim::of(&Vec::from_iter(said).join(" "), &vocabulary);
        claim.follows_directly = claims.last().is_some_and(|before| {
            (since..first).len() <= MAX_BETWEEN
                && sentences[first].passage.start < since
                && (since..first).all(|at| read(at).keeps_to(before))
        });
        claims.push(claim);
        since = decision.sentences.last().map_or(since, |last| last + 1);
    }
    for (at, by) in reversals::replacements(claims).into_iter().enumerate() {
        // Two items that quote one sentence are one decision.
        decisions[at].replaced_by = by
            .map(|by| decisions[by].sentences[0])
            .filter(|first| decisions[at].sentences.iter().all(|own| own < first));
    }
}

struct Item {
    sentences: Vec<usize>,
    firmness: Firmness,
    terms: Terms,
    replaced_by: Option<usize>,
}

impl Item {
    fn repeats(&self, other: &Self) -> bool {
        self.replaced_by == other.replaced_by && self.terms.is_covered_by(&other.terms, SAME_SHARE)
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
    (!terms.all.is_empty()).then_some(Item {
        sentences: quoted,
        firmness,
        terms,
        replaced_by: None,
    })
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
