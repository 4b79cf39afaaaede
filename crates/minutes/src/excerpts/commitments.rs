//! Lists the decisions, or the actions, with what they need to be understood and without repeats.

use std::cmp::Reverse;

use ieum_core::Attendee;

use super::{
    cues::Kind,
    owners::{self, Owner},
    quotes::{self, Quote},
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
/// With more sentences between two decisions, "make it Monday" may be about anything.
const MAX_BETWEEN: usize = 4;

pub struct Picked {
    pub quote: Quote,
    pub owner: Option<Owner>,
    /// Of a decision that was taken back: the first sentence of the one that replaced it.
    pub replaced_by: Option<usize>,
    terms: Terms,
}

/// The items, in meeting order.
pub fn pick(sentences: &[Sentence], speakers: &[Attendee], kind: Kind) -> Vec<Picked> {
    let recalled = recall::find(sentences);
    let mut found: Vec<Picked> = Vec::new();
    for index in (0..sentences.len()).filter(|&index| kind == Kind::Action || !recalled[index]) {
        // "Sure, I'll send it" is part of the request that it answers.
        let is_quoted =
            |last: &Picked| last.quote.answer == Some(index) || last.quote.due == Some(index);
        if !found.last().is_some_and(is_quoted) {
            found.extend(Picked::at(sentences, index, speakers, kind));
        }
    }
    // Before repeats go, since a reversal has most of the words of what it reverses.
    if kind == Kind::Decision {
        mark_replaced(&mut found, sentences);
    }
    found.sort_by_key(|item| (Reverse(item.quote.firmness), Reverse(item.terms.all.len())));

    let mut kept: Vec<Picked> = Vec::new();
    for item in found {
        if kept.len() < MAX_ITEMS && !kept.iter().any(|other| item.repeats(other)) {
            kept.retain(|other| !other.repeats(&item));
            kept.push(item);
        }
    }
    kept.sort_by(|a, b| a.quote.sentences.cmp(&b.quote.sentences));
    kept
}

fn mark_replaced(decisions: &mut [Picked], sentences: &[Sentence]) {
    let vocabulary = Vocabulary::new(true);
    let read = |index: usize| Claim::of(&sentences[index].spoken, &vocabulary);
    let mut claims: Vec<Claim> = Vec::new();
    let mut since = 0;
    for decision in decisions.iter() {
        let first = decision.quote.sentences[0];
        let lead_in = first.checked_sub(1).filter(|&at| at >= since && read(at).is_lead_in());
        let quoted =
            decision.quote.sentences.iter().filter(|&&at| !sentences[at].reading.is_acceptance);
        let said = lead_in.iter().chain(quoted).map(|&at| sentences[at].spoken.as_str());
        let mut claim = Claim::of(&Vec::from_iter(said).join(" "), &vocabulary);
        claim.follows_directly = claims.last().is_some_and(|before| {
            (since..first).len() <= MAX_BETWEEN
                && sentences[first].passage.start < since
                && (since..first).all(|at| read(at).keeps_to(before))
        });
        if let Some(before) = claims.last().filter(|_| (since..first).len() <= MAX_BETWEEN) {
            let mut remarks =
                (since..first).filter(|&at| is_remark(&sentences[at], &sentences[first]));
            if let Some(remark) = remarks.next_back() {
                claim.reconsider(before, &read(remark));
            }
        }
        (since.max(first.saturating_sub(MAX_BETWEEN))..first).for_each(|at| claim.follow(read(at)));
        claims.push(claim);
        since = decision.quote.sentences.last().map_or(since, |last| last + 1);
    }
    for (at, by) in reversals::replacements(claims).into_iter().enumerate() {
        // Two items that quote one sentence are one decision.
        decisions[at].replaced_by = by
            .map(|by| decisions[by].quote.sentences[0])
            .filter(|first| decisions[at].quote.sentences.iter().all(|own| own < first));
    }
}

/// Whether `said` is a point that another speaker made, and neither a question nor a yes.
fn is_remark(said: &Sentence, decision: &Sentence) -> bool {
    let reading = &said.reading;
    !said.shares_speaker(decision)
        && !said.terms.all.is_empty()
        && !reading.is_question
        && !reading.is_acceptance
}

impl Picked {
    fn at(sentences: &[Sentence], index: usize, speakers: &[Attendee], kind: Kind) -> Option<Self> {
        let quote = quotes::at(sentences, index, kind)?;
        let mut terms = Terms::default();
        for &index in &quote.sentences {
            terms.extend(&sentences[index].terms);
        }
        let answer = quote.answer.map(|at| &sentences[at]);
        let owner = match kind {
            Kind::Action => owners::find(&sentences[quote.said], answer, speakers),
            Kind::Decision => None,
        };
        (!terms.all.is_empty()).then_some(Self { quote, owner, replaced_by: None, terms })
    }

    fn repeats(&self, other: &Self) -> bool {
        let is_anothers =
            self.owner.is_some() && other.owner.is_some() && self.owner != other.owner;
        let is_alike = self.replaced_by == other.replaced_by
            && self.terms.is_covered_by(&other.terms, SAME_SHARE);
        is_alike && !is_anothers
            || self.quote.sentences.iter().any(|index| other.quote.sentences.contains(index))
    }
}
