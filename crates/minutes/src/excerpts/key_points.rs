//! Picks the sentences that together cover most of what the meeting was about.

use std::collections::BTreeMap;

use super::{sentence::Sentence, terms::Term};

const MIN_POINTS: usize = 5;
const MAX_POINTS: usize = 20;
/// What is left of a term's weight once a key point has it.
const COVERED: f64 = 0.5;
/// What is left of a sentence's score for each key point from the same stretch of the meeting.
const CROWDED: f64 = 0.6;
/// Two sentences say the same if one has this share of the other's terms.
const SAME_SHARE: f64 = 0.7;

/// Indexes of the key points, in order. Those `listed` in other sections are not said again,
/// unless the meeting has nothing else.
pub fn pick(sentences: &[Sentence], listed: &[usize]) -> Vec<usize> {
    let length: f64 = sentences.iter().map(|sentence| sentence.length).sum();
    let count = ((length.sqrt() / 7.0) as usize).clamp(MIN_POINTS, MAX_POINTS);
    // The longer the meeting, the more a sentence must say to stand for it.
    let min_terms = if sentences.len() <= 2 * MIN_POINTS { 2 } else { 3 };

    let is_statement = |sentence: &Sentence| {
        let reading = &sentence.reading;
        sentence.terms.all.len() >= min_terms && !reading.is_question && !reading.is_procedure
    };
    let is_listed = |sentence| listed.iter().any(|&index| says_same(sentence, &sentences[index]));
    let standards: [&dyn Fn(usize) -> bool; 3] = [
        &|index| is_statement(&sentences[index]) && !is_listed(&sentences[index]),
        &|index| listed.contains(&index) && !sentences[index].terms.all.is_empty(),
        &|index| !sentences[index].terms.all.is_empty(),
    ];
    for standard in standards {
        let candidates: Vec<usize> = (0..sentences.len()).filter(|&at| standard(at)).collect();
        if !candidates.is_empty() {
            return cover(sentences, candidates, count);
        }
    }
    (0..sentences.len()).rev().max_by_key(|&at| sentences[at].text.len()).into_iter().collect()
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
    picked.sort_unstable();
    picked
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
fn weights(sentences: &[Sentence], stretches: &[usize]) -> Vec<Vec<(Term, f64)>> {
    let mut uses: BTreeMap<Term, f64> = BTreeMap::new();
    let mut local_uses: BTreeMap<(Term, usize), f64> = BTreeMap::new();
    for (sentence, &stretch) in sentences.iter().zip(stretches) {
        for &term in &sentence.terms.all {
            *uses.entry(term).or_default() += 1.0;
            *local_uses.entry((term, stretch)).or_default() += 1.0;
        }
    }
    let weigh = |(sentence, &stretch): (&Sentence, &usize)| {
        let weight = |term| 0.2 + uses[&term].ln() + 0.5 * local_uses[&(term, stretch)].ln();
        sentence.terms.all.iter().map(|&term| (term, weight(term))).collect()
    };
    sentences.iter().zip(stretches).map(weigh).collect()
}

/// Favours whole, sure statements, and keeps a sentence from winning by length alone.
fn appeal(sentence: &Sentence) -> f64 {
    let sureness = if sentence.reading.is_tentative { 0.75 } else { 1.0 };
    sentence.fluency * sureness / sentence.length.max(12.0).powf(0.6)
}

fn says_same(a: &Sentence, b: &Sentence) -> bool {
    let (a, b) = (&a.terms, &b.terms);
    a.is_covered_by(b)
        || a.share_in(b).min(b.share_in(a)) >= SAME_SHARE
        || b.all.len() > 2 && b.is_covered_by(a)
}
