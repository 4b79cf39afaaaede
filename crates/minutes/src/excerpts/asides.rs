//! Tells jokes and small talk from a meeting's business.

use std::collections::BTreeMap;

use super::sentence::Sentence;
use crate::text::terms::Term;

/// With fewer sentences, a subject may well come up only once.
const MIN_SENTENCES: usize = 20;
/// A term is rare if it is used at most once in so many sentences, up to a limit.
const SENTENCES_PER_USE: usize = 75;
const MAX_RARE_USES: usize = 4;
/// A meeting opens within this share of its sentences, and closes within as many of its end.
const EDGE_SHARE: f64 = 0.2;

/// For each sentence, whether it is an aside. One that a note points at is not.
pub fn find(sentences: &[Sentence]) -> Vec<bool> {
    let count = sentences.len();
    let edge = (EDGE_SHARE * count as f64) as usize;
    let opening = (0..edge).find(|&at| sentences[at].reading.opens_meeting).unwrap_or(0);
    let closing = (count - edge..count).rfind(|&at| sentences[at].reading.closes_meeting);
    let business = opening..closing.unwrap_or(count);

    let mut uses: BTreeMap<Term, usize> = BTreeMap::new();
    for &term in sentences.iter().flat_map(|sentence| &sentence.terms.all) {
        *uses.entry(term).or_default() += 1;
    }
    let rare = (count / SENTENCES_PER_USE).clamp(1, MAX_RARE_USES);
    let is_aside = |(index, sentence): (usize, &Sentence)| {
        let next = sentences[index + 1..sentence.passage.end].first();
        let is_joke = next.is_some_and(|next| next.reading.marks_joke);
        let is_stray = count >= MIN_SENTENCES
            && !sentence.reading.is_emphatic
            && (!sentence.has_figure || sentence.chattiness > 0.0)
            && sentence.terms.all.iter().all(|term| uses[term] <= rare);
        let is_aside = sentence.reading.is_small_talk
            || sentence.reading.is_of_meeting
            || is_joke
            || is_stray
            || !business.contains(&index);
        is_aside && sentence.mark.is_none()
    };
    sentences.iter().enumerate().map(is_aside).collect()
}
