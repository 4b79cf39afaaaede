//! Picks the sentences that together cover most of what the meeting was about.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    asides,
    sentence::{LONG_MEETING, Sentence},
};
use crate::text::terms::Term;

const MIN_POINTS: usize = 5;
const MAX_POINTS: usize = 20;
/// How many more there may be for the sake of notes and bookmarks.
const MAX_MARKED_POINTS: usize = 20;
/// A note needs no key point of its own if an item already has a mark this strong.
const SERVED_STRENGTH: f64 = 0.7;
/// Past this many words, a spoken sentence is harder to read.
const READABLE_LENGTH: f64 = 28.0;
const RAMBLING_LENGTH: f64 = 36.0;
/// What is left of a term's weight once a key point has it.
const COVERED: f64 = 0.5;
/// What is left of a sentence's score for each key point from the same stretch of the meeting.
const CROWDED: f64 = 0.6;
/// Two sentences say the same if one has this share of the other's terms.
const SAME_SHARE: f64 = 0.7;

/// Indexes of the key points, in order. Those `listed` in other sections are not said again,
/// unless the meeting has little else. Superseded and recalled decisions are `misleading` even then.
pub fn pick(sentences: &[Sentence], listed: &[usize], misleading: &[usize]) -> Vec<usize> {
    let length: f64 = sentences.iter().map(|sentence| sentence.length).sum();
    let mut count = ((length.sqrt() / 5.5) as usize).clamp(MIN_POINTS, MAX_POINTS);
    let is_listed = |sentence: &Sentence| {
        listed.iter().chain(misleading).any(|&index| says_same(sentence, &sentences[index]))
    };
    let having = |test: &dyn Fn(&Sentence) -> bool| -> Vec<usize> {
        (0..sentences.len()).filter(|&index| test(&sentences[index])).collect()
    };
    let has_terms = |sentence: &Sentence| !sentence.terms.all.is_empty();

    let asides = asides::find(sentences);
    let mut candidates = having(&|sentence| is_statement(sentence, sentences.len()));
    candidates.retain(|&index| !asides[index] && !is_listed(&sentences[index]));
    let is_short = sentences.len() < LONG_MEETING;
    if candidates.len() <= usize::from(is_short) {
        candidates.extend(listed.iter().filter(|&&index| {
            has_terms(&sentences[index]) && !sentences[index].reading.is_acceptance
        }));
    }
    if candidates.is_empty() {
        candidates = having(&has_terms);
        count = 1;
    }
    if candidates.is_empty() {
        candidates.extend((0..sentences.len()).max_by_key(|&index| sentences[index].text.len()));
    }
    let mut picked = cover(sentences, candidates.clone(), count);
    add_marked(sentences, &candidates, listed, &mut picked);
    picked.sort_unstable();
    picked
}

/// Whether a sentence can stand for a meeting of `count`. The longer that is, the more is asked.
fn is_statement(sentence: &Sentence, count: usize) -> bool {
    let (reading, fluency) = (&sentence.reading, &sentence.fluency);
    let min_terms = if count <= 2 * MIN_POINTS { 2 } else { 3 };
    // A few words are better told in fragments than not at all.
    let is_whole = count <= MIN_POINTS || !fluency.is_garbled;
    let is_polished = count < LONG_MEETING
        || sentence.mark.is_some()
        || !fluency.is_loose && !reading.is_tentative && sentence.length <= RAMBLING_LENGTH;
    // A proposal or a request that holds is listed as a decision or an action.
    let is_asking = reading.is_question || reading.is_proposal || reading.is_request;
    sentence.terms.all.len() >= min_terms
        && is_whole
        && is_polished
        && !is_asking
        && !reading.is_procedure
}

/// Takes the best sentence, discounts its terms and its stretch of the meeting, and goes again.
fn cover(sentences: &[Sentence], mut candidates: Vec<usize>, count: usize) -> Vec<usize> {
    let stretches = stretches(sentences, count);
    let mut weights = weights(sentences, &stretches);
    let mut room = vec![1.0; count];
    let mut picked = Vec::new();
    while picked.len() < count {
        let score = |&index: &usize| {
            let total: f64 = weights[index].iter().map(|(_, weight)| weight).sum();
            total * appeal(&sentences[index]) * room[stretches[index]]
        };
        let scored = candidates.iter().rev().map(|index| (score(index), *index));
        let Some((_, best)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        picked.push(best);
        room[stretches[best]] *= CROWDED;
        for (term, weight) in weights.iter_mut().flatten() {
            if sentences[best].terms.all.contains(term) {
                *weight *= COVERED;
            }
        }
        candidates.retain(|&at| at != best && !says_same(&sentences[at], &sentences[best]));
    }
    picked
}

/// For each note, the sentence near it that adds most to the minutes, however rare its subject.
fn add_marked(
    sentences: &[Sentence],
    candidates: &[usize],
    listed: &[usize],
    picked: &mut Vec<usize>,
) {
    let mut marked: BTreeMap<usize, Vec<(usize, f64)>> = BTreeMap::new();
    for &index in candidates {
        if let Some(mark) = sentences[index].mark {
            marked.entry(mark.note).or_default().push((index, mark.strength));
        }
    }
    let most = picked.len() + MAX_MARKED_POINTS;
    for (note, near) in marked {
        let items = || picked.iter().chain(listed).map(|&index| &sentences[index]);
        let mut marks = items().filter_map(|item| item.mark);
        if picked.len() == most || marks.any(|m| m.note == note && m.strength >= SERVED_STRENGTH) {
            continue;
        }
        let known: BTreeSet<Term> = items().flat_map(|item| &item.terms.all).copied().collect();
        let scored = near.into_iter().filter_map(|(index, strength)| {
            let news = sentences[index].terms.all.difference(&known).count() as f64;
            (news > 0.0).then(|| (news * strength.powi(2) * appeal(&sentences[index]), index))
        });
        picked.extend(scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index));
    }
}

/// For each sentence, which of `count` equal shares of the talk it starts in.
fn stretches(sentences: &[Sentence], count: usize) -> Vec<usize> {
    let total: f64 = sentences.iter().map(|sentence| sentence.length).sum();
    let mut said = 0.0;
    let stretch = |sentence: &Sentence| {
        let stretch = (said / total * count as f64) as usize;
        said += sentence.length;
        stretch.min(count - 1)
    };
    sentences.iter().map(stretch).collect()
}

/// Each sentence's terms, weighed by how much the meeting, and that stretch of it, used them.
/// A term weighs more in the sentence that brings it up, which tends to state the topic.
fn weights(sentences: &[Sentence], stretches: &[usize]) -> Vec<Vec<(Term, f64)>> {
    let mut uses: BTreeMap<Term, f64> = BTreeMap::new();
    let mut local_uses: BTreeMap<(Term, usize), f64> = BTreeMap::new();
    for (sentence, &stretch) in sentences.iter().zip(stretches) {
        for &term in &sentence.terms.all {
            *uses.entry(term).or_default() += 1.0;
            *local_uses.entry((term, stretch)).or_default() += 1.0;
        }
    }
    let mut met = BTreeSet::new();
    let weigh = |(sentence, &stretch): (&Sentence, &usize)| {
        let weigh = |&term: &Term| {
            let usage = uses[&term].ln() + 0.25 * local_uses[&(term, stretch)].ln();
            (term, 0.3 + usage * if met.insert(term) { 2.0 } else { 1.0 })
        };
        sentence.terms.all.iter().map(weigh).collect()
    };
    sentences.iter().zip(stretches).map(weigh).collect()
}

/// Favours whole, sure statements of fact, and keeps a sentence from winning by length alone.
fn appeal(sentence: &Sentence) -> f64 {
    let traits = [
        (sentence.reading.is_tentative, 0.6),
        (sentence.reading.is_emphatic, 1.3),
        (sentence.has_figure, 1.2),
    ];
    let manner: f64 = traits.iter().filter(|(has, _)| *has).map(|(_, factor)| factor).product();
    let formality = (1.0 - sentence.chattiness).powi(5);
    let brevity = (READABLE_LENGTH / sentence.length).min(1.0);
    manner * formality * brevity * sentence.fluency.score / sentence.length.max(15.0).powf(0.7)
}

fn says_same(sentence: &Sentence, picked: &Sentence) -> bool {
    let (terms, picked) = (&sentence.terms, &picked.terms);
    terms.is_covered_by(picked, SAME_SHARE)
        || picked.all.len() > 2 && picked.is_covered_by(terms, SAME_SHARE)
}
