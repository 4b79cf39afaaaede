//! The closer look at a shortlist: each word of the question meets its best match in each passage.
//!
//! One vector for a whole passage says what it is about, and misses the one word that was asked for.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    index::Index,
    meaning::Meaning,
    passages::PassageKind,
    shortlist::{Candidate, Filter, Shortlist},
};

/// What a match loses by being in the passage before or after.
const NEARBY_LOSS: f32 = 0.05;
/// Added to a decision that stands, for a question that asks for one.
const DECISION_BONUS: f32 = 0.1;
const SUPERSEDED_LOSS: f32 = 0.05;
/// What the newest meeting's decisions gain over the oldest one's.
const NEWEST_BONUS: f32 = 0.02;
/// What a result loses for each better one of its meeting, so that other meetings get a turn.
const REPEAT_LOSS: f32 = 0.01;
/// Passages that score this much less than the best are left out.
const MARGIN: f32 = 0.25;

/// One passage that was found, or two of speech that follow each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pick {
    /// The place of its index.
    pub meeting: usize,
    /// The place and key of each, in order.
    pub passages: Vec<(usize, i64)>,
}

impl Shortlist {
    /// Best first, and none unless some passage bears on the question. `vectors` gives those of
    /// [`Shortlist::wanted_vectors`].
    pub fn rank<'a>(
        &self,
        meaning: Option<&Meaning>,
        vectors: impl Fn(usize, i64) -> Option<&'a [u8]>,
    ) -> Vec<Pick> {
        let matches = |&at: &(usize, usize)| {
            Some((at, meaning?.best_matches(vectors(at.0, self.entry(at).key)?)))
        };
        let matches = BTreeMap::from_iter(self.candidates.keys().filter_map(matches));
        let (mut scored, mut is_related) = (Vec::new(), false);
        for (&at, candidate) in self.candidates.iter().filter(|(_, it)| it.is_possible()) {
            let similarity = self.similarity(at, &matches);
            if similarity.is_some() || candidate.has_word {
                let score = candidate.score(similarity);
                is_related |= self.bears_on_question(candidate, score);
                scored.push((score + self.bonus(at), at));
            }
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let least = scored.first().map_or(0.0, |best| best.0 - MARGIN);

        let mut picks: Vec<(f32, Pick)> = Vec::new();
        for (score, at) in scored.into_iter().take_while(|it| is_related && it.0 >= least) {
            let ((meeting, place), key) = (at, self.entry(at).key);
            let is_beside = |pick: &&mut Pick| {
                let mut neighbours = self.indexes[meeting].neighbours(place);
                pick.meeting == meeting
                    && matches!(pick.passages[..], [one] if neighbours.any(|it| it == one.0))
            };
            match picks.iter_mut().map(|(_, pick)| pick).find(is_beside) {
                Some(pick) => {
                    pick.passages.insert(usize::from(pick.passages[0].0 < place), (place, key))
                }
                None => {
                    let better = picks.iter().filter(|(_, pick)| pick.meeting == meeting).count();
                    let pick = Pick { meeting, passages: vec![(place, key)] };
                    picks.push((score - REPEAT_LOSS * better as f32, pick));
                }
            }
        }
        picks.sort_by(|a, b| b.0.total_cmp(&a.0));
        picks.into_iter().map(|(_, pick)| pick).collect()
    }

    /// Something is always the most similar, and the fewer words a question has, the more similar it
    /// is by chance. The limits are from the tuning questions, and from unrelated ones.
    fn bears_on_question(&self, candidate: &Candidate, score: f32) -> bool {
        let shared = candidate.terms + candidate.sounds;
        let by_chance = 0.45 + 0.22 / (self.words as f32).sqrt();
        match candidate.gist {
            Some(gist) => shared >= 0.55 || gist >= 0.22 && score >= by_chance,
            None => shared >= 0.3,
        }
    }

    /// The mean of the best matches of the question's tokens.
    fn similarity(
        &self,
        at: (usize, usize),
        matches: &BTreeMap<(usize, usize), Vec<f32>>,
    ) -> Option<f32> {
        let mut best = matches.get(&at)?.clone();
        for nearby in self.indexes[at.0].neighbours(at.1).filter_map(|it| matches.get(&(at.0, it)))
        {
            best.iter_mut().zip(nearby).for_each(|(best, it)| *best = best.max(it - NEARBY_LOSS));
        }
        Some(best.iter().sum::<f32>() / best.len() as f32)
    }

    fn bonus(&self, at: (usize, usize)) -> f32 {
        let (entry, age) = (self.entry(at), at.0 as f32 / self.indexes.len() as f32);
        match entry.kind {
            _ if entry.superseded => -SUPERSEDED_LOSS,
            _ if entry.unverified => 0.0,
            PassageKind::Decision if self.wants_decision => DECISION_BONUS - NEWEST_BONUS * age,
            _ => 0.0,
        }
    }
}

impl Pick {
    /// The place of its action among those of the minutes, unless it is no action or is done.
    pub fn open_action(&self, indexes: &[Arc<Index>]) -> Option<usize> {
        let (before, rest) = indexes[self.meeting].entries.split_at(self.passages[0].0);
        let is_open = rest[0].kind == PassageKind::Action && !rest[0].done;
        is_open.then(|| before.iter().filter(|it| it.kind == PassageKind::Action).count())
    }

    /// For a question that names no subject: all that passes the filter, in the order of the indexes.
    /// Speech is listed from its end.
    pub fn all(indexes: &[Arc<Index>], filter: &Filter) -> impl Iterator<Item = Self> {
        indexes.iter().enumerate().flat_map(move |(meeting, index)| {
            let passing = index.keys().enumerate().zip(filter.on(index));
            let mut passages =
                Vec::from_iter(passing.filter_map(|(it, passes)| passes.then_some(it)));
            if filter.kind == Some(PassageKind::Speech) {
                passages.reverse();
            } else {
                passages.sort_by_key(|&(place, _)| {
                    let entry = &index.entries[place];
                    (entry.superseded, entry.unverified)
                });
            }
            passages.into_iter().map(move |passage| Self { meeting, passages: vec![passage] })
        })
    }
}
