//! The sentences that make up one decision or action: what it refers to, and what answers it.

use super::{
    answers::{self, Answer},
    cues::{Firmness, Kind},
    sentence::{LONG_MEETING, Sentence},
};
use crate::text::{lexicon::is_common, terms::is_day};

/// How many sentences back "let's do that" may refer.
const REACH: usize = 2;
/// A meeting sums up and hands out work in about this share of its sentences, at its end.
const CLOSING_SHARE: f64 = 0.2;
const OPENING_SHARE: f64 = 0.2;
const BRIEF_LENGTH: f64 = 15.0;
const MAX_OPENING_SENTENCES: usize = 80;
/// A shorter talk has no closing of its own.
const MIN_SENTENCES_FOR_CLOSING: usize = 30;

/// Indexes of sentences.
pub struct Quote {
    /// All of them, in order.
    pub sentences: Vec<usize>,
    /// The one that has the wording of a decision or an action.
    pub said: usize,
    pub answer: Option<usize>,
    /// The one that says by when.
    pub due: Option<usize>,
    pub firmness: Firmness,
}

/// The decision or action that the sentence at `index` states, if it holds.
pub fn at(sentences: &[Sentence], index: usize, kind: Kind) -> Option<Quote> {
    let sentence = &sentences[index];
    let firmness = sentence.reading.firmness(kind)?;
    if firmness == Firmness::Hinted && !takes_hint(sentences, index) {
        return None;
    }
    if kind == Kind::Decision && firmness == Firmness::Implied && is_agenda(sentences, index) {
        return None;
    }
    let next = sentences[index + 1..sentence.passage.end].first();
    if next.is_some_and(|next| next.reading.marks_joke) && firmness < Firmness::Explicit {
        return None;
    }
    let answer = match answer(sentences, index, kind) {
        Answer::Accepts(at) => Some(at),
        Answer::Refuses if firmness < Firmness::Explicit => return None,
        _ if firmness == Firmness::Proposed => return None,
        _ => None,
    };
    let mut before = None;
    if sentence.reading.refers_back || kind == Kind::Action && sentence.undated.is_empty() {
        before = antecedent(sentences, index);
        let is_own_idea = before.is_some_and(|before| is_own_idea(&sentences[before..=index]));
        if before.is_none() && sentence.terms.specific.is_empty()
            || is_own_idea && kind == Kind::Decision
        {
            return None;
        }
    }
    // An answer may put the deadline off, and either speaker may add one as an afterthought.
    let afterthought = |at: usize| {
        let next = sentences[at + 1..sentences[at].passage.end].first()?;
        next.adds_due_to(&sentences[at]).then_some(at + 1)
    };
    let mut talked_over = index + 1..sentence.passage.end.min(answer.unwrap_or(index) + 2);
    let added = talked_over.find(|&at| sentences[at].adds_due_to(sentence));
    let dated = [answer, answer.and_then(afterthought), Some(index), added, before];
    let due =
        dated.into_iter().flatten().find(|&at| kind == Kind::Action && sentences[at].due.is_some());

    // What holds without an answer is quoted without a mere "Okay".
    let is_telling =
        |&at: &usize| firmness == Firmness::Proposed || sentences[at].reading.is_promise;
    let quoted = [before, Some(index), answer.filter(is_telling), due];
    let mut quoted = Vec::from_iter(quoted.into_iter().flatten());
    quoted.sort_unstable();
    quoted.dedup();
    Some(Quote { sentences: quoted, said: index, answer, due, firmness })
}

/// What the others say to the sentence, if it calls for an answer.
fn answer(sentences: &[Sentence], index: usize, kind: Kind) -> Answer {
    let reading = &sentences[index].reading;
    match kind {
        Kind::Decision if reading.is_proposal => answers::to_proposal(sentences, index),
        Kind::Action if reading.is_request || reading.asks_anyone => {
            answers::to_request(sentences, index)
        }
        _ => Answer::Nothing,
    }
}

/// Whether a sentence with some substance stands where a meeting settles things.
fn takes_hint(sentences: &[Sentence], index: usize) -> bool {
    let (sentence, count) = (&sentences[index], sentences.len());
    let is_closing = count >= MIN_SENTENCES_FOR_CLOSING
        && (count - index) as f64 <= CLOSING_SHARE * count as f64;
    sentence.terms.all.len() >= 2 && (is_closing || sentence.mark.is_some())
}

/// Whether a "we're going to" tells what the meeting will do. As a long one opens, most do.
fn is_agenda(sentences: &[Sentence], index: usize) -> bool {
    let sentence = &sentences[index];
    let is_opening = sentences.len() >= LONG_MEETING
        && index < MAX_OPENING_SENTENCES.min((OPENING_SHARE * sentences.len() as f64) as usize);
    let has_day = sentence.words.iter().any(|word| is_day(&word.bare));
    let has_choice =
        sentence.words.iter().skip(1).any(|word| word.is_capitalised() && !is_common(&word.bare));
    let is_specific = has_day
        || has_choice
        || sentence.terms.is_negated
        || sentence.has_figure && sentence.length <= BRIEF_LENGTH;
    !sentence.reading.is_korean
        && (sentence.reading.is_of_meeting && !has_day || is_opening && !is_specific)
}

/// The sentence that "that" stands for in "I'll do that".
fn antecedent(sentences: &[Sentence], index: usize) -> Option<usize> {
    let before = (sentences[index].passage.start..index).rev();
    let mut before = before.filter(|&at| !sentences[at].reading.is_backchannel).take(REACH);
    let said = before.find(|&at| sentences[at].terms.all.len() >= 2)?;
    let reading = &sentences[said].reading;
    (!reading.is_procedure && !reading.is_small_talk).then_some(said)
}

/// Whether these sentences begin with a proposal, and nobody else speaks in them.
fn is_own_idea(sentences: &[Sentence]) -> bool {
    let reading = &sentences[0].reading;
    reading.firmness(Kind::Decision) == Some(Firmness::Proposed)
        && sentences.iter().all(|sentence| sentence.shares_speaker(&sentences[0]))
}
