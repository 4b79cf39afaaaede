//! The scan: every passage is scored by its terms and its gist, and the best are kept.
//!
//! How rare a term is comes from the indexes that are scanned, and so from no other meeting.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    index::{Entry, Index, name_term},
    meaning::Meaning,
    passages::{Line, PassageKind},
    question::Question,
    words::{Field, TermId},
};

const LENGTH: usize = 150;
/// Counted as if there were this many more passages, so that a few tell little of what is common.
const UNSEEN_PASSAGES: f32 = 50.0;
/// BM25's `b`. Passages are of much the same length.
const LENGTH_WEIGHT: f32 = 0.3;
/// What a term is worth in the passage before or after, in the title, or in a speaker's name.
const NEARBY: f32 = 0.5;
/// What having all of the question's terms adds to a similarity, and all of its sounds.
const TERMS_WEIGHT: f32 = 0.3;
const SOUNDS_WEIGHT: f32 = 0.45;
/// Makes up for the terms that a passage in the other language cannot have.
const OTHER_LANGUAGE: f32 = 0.1;

/// Which passages may be found.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub kind: Option<PassageKind>,
    /// A whole name, in any case.
    pub speaker: Option<String>,
}

/// The passages that are worth a closer look, and the speech next to them.
pub struct Shortlist {
    pub(crate) indexes: Vec<Arc<Index>>,
    pub(crate) wants_decision: bool,
    /// How many words say what the question is about.
    pub(crate) words: usize,
    /// By the place of the index, and of the passage in it.
    pub(crate) candidates: BTreeMap<(usize, usize), Candidate>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Candidate {
    /// Its BM25 score, as a share of that of a passage which has each term once.
    pub terms: f32,
    /// The same for the sounds of the question's words.
    pub sounds: f32,
    /// It has one of those itself.
    pub has_word: bool,
    pub is_other_language: bool,
    /// How alike its gist and the question's are, if both have one.
    pub gist: Option<f32>,
    pub is_filtered_out: bool,
}

/// A term to look for, and its share of the score.
struct Wanted {
    id: TermId,
    weight: f32,
}

impl Shortlist {
    /// `indexes` are those of the meetings to look in, newest first.
    pub fn of(
        indexes: Vec<Arc<Index>>,
        question: &Question,
        meaning: Option<&Meaning>,
        filter: &Filter,
    ) -> Self {
        let count = indexes.iter().map(|index| index.entries.len()).sum::<usize>() as f32;
        let rarity = |having: usize| ((count + UNSEEN_PASSAGES) / (having as f32 + 0.5)).ln();
        let weigh = |(id, share): (TermId, f32)| {
            let having = indexes.iter().map(|index| index.having(id).count()).sum();
            Wanted { id, weight: share * rarity(having) }
        };
        let mut terms = Vec::from_iter(question.terms(Field::Text).map(weigh));
        let total: f32 = terms.iter().map(|term| term.weight).sum();
        terms.iter_mut().for_each(|term| term.weight /= total);
        let share = (question.words.len() as f32 * rarity(0)).recip();
        let sounds = Vec::from_iter(question.sounds.iter().map(|&id| weigh((id, share))));

        let scan = |index: &Index| {
            let mut all = by_words(index, question, &terms, &sounds);
            let is_korean = question.is_korean();
            for ((candidate, entry), fits) in
                all.iter_mut().zip(&index.entries).zip(filter.on(index))
            {
                candidate.is_filtered_out = !fits;
                candidate.is_other_language = entry.is_korean != is_korean;
                let both = meaning.zip(entry.gist.as_ref()).filter(|_| fits);
                candidate.gist = both.map(|(meaning, gist)| meaning.likeness(gist));
            }
            all
        };
        let scanned = Vec::from_iter(indexes.iter().map(|index| scan(index)));

        let mut best: Vec<(f32, usize, usize)> = Vec::new();
        for (meeting, all) in scanned.iter().enumerate() {
            let possible = all.iter().enumerate().filter(|(_, it)| it.is_possible());
            best.extend(possible.map(|(place, it)| (it.score(it.gist), meeting, place)));
        }
        if best.len() > LENGTH {
            best.select_nth_unstable_by(LENGTH, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            best.truncate(LENGTH);
        }
        let mut candidates = BTreeMap::new();
        for (_, meeting, place) in best {
            let near = indexes[meeting].neighbours(place).chain([place]);
            candidates.extend(near.map(|place| ((meeting, place), scanned[meeting][place])));
        }
        Self {
            indexes,
            wants_decision: question.wants_decision,
            words: question.words.len(),
            candidates,
        }
    }

    /// The passages whose vectors the ranking needs: the place of each one's index, and its key.
    pub fn wanted_vectors(&self) -> impl Iterator<Item = (usize, i64)> {
        let embedded = self.candidates.iter().filter(|(_, candidate)| candidate.gist.is_some());
        embedded.map(|(&at, _)| (at.0, self.entry(at).key))
    }

    pub(crate) fn entry(&self, (meeting, place): (usize, usize)) -> &Entry {
        &self.indexes[meeting].entries[place]
    }
}

impl Filter {
    /// Whether the line is the speaker's, if there is one.
    pub fn admits(&self, line: &Line) -> bool {
        let [wanted, found] = [&self.speaker, &line.speaker].map(|it| it.as_deref().map(name_term));
        wanted.is_none() || wanted == found
    }

    /// Whether each passage passes.
    pub(crate) fn on(&self, index: &Index) -> Vec<bool> {
        let mut passes = vec![self.speaker.is_none(); index.entries.len()];
        if let Some(name) = &self.speaker {
            index.having(name_term(name)).for_each(|(place, _)| passes[place] = true);
        }
        for (passes, entry) in passes.iter_mut().zip(&index.entries) {
            *passes &= self.kind.is_none_or(|kind| kind == entry.kind);
        }
        passes
    }
}

impl Candidate {
    pub fn is_possible(&self) -> bool {
        !self.is_filtered_out && (self.has_word || self.gist.is_some())
    }

    /// A passage that has no vectors is taken to be as similar as its words make likely.
    pub fn score(&self, similarity: Option<f32>) -> f32 {
        let words = TERMS_WEIGHT * self.terms.min(1.2) + SOUNDS_WEIGHT * self.sounds;
        match similarity {
            Some(similarity) if self.is_other_language => similarity + words + OTHER_LANGUAGE,
            Some(similarity) => similarity + words,
            None => 0.4 + 0.4 * (self.terms + self.sounds).min(1.0) + words,
        }
    }
}

fn by_words(
    index: &Index,
    question: &Question,
    terms: &[Wanted],
    sounds: &[Wanted],
) -> Vec<Candidate> {
    let mut all = vec![Candidate::default(); index.entries.len()];
    for wanted in terms.iter().chain(sounds) {
        index.having(wanted.id).for_each(|(place, _)| all[place].has_word = true);
    }
    if !all.iter().any(|candidate| candidate.has_word) {
        return all;
    }
    let lengths = index.entries.iter().map(|entry| f32::from(entry.length));
    let usual_length = (lengths.sum::<f32>() / all.len() as f32).max(1.0);
    let levels = |id| {
        let mut levels = vec![0.0_f32; index.entries.len()];
        for (place, times) in index.having(id) {
            let length = f32::from(index.entries[place].length) / usual_length;
            let level = 2.0 / (1.0 + (1.0 + LENGTH_WEIGHT * (length - 1.0)) / times as f32);
            levels[place] = levels[place].max(level);
            index.neighbours(place).for_each(|at| levels[at] = levels[at].max(NEARBY * level));
        }
        levels
    };
    for (term, (name, _)) in terms.iter().zip(question.terms(Field::Speaker)) {
        let mut levels = levels(term.id);
        let is_in_title =
            index.having(term.id).any(|(place, _)| index.entries[place].kind == PassageKind::Title);
        let titled = 0..if is_in_title { all.len() } else { 0 };
        for place in index.having(name).map(|(place, _)| place).chain(titled) {
            if all[place].has_word {
                levels[place] = levels[place].max(NEARBY);
            }
        }
        all.iter_mut().zip(levels).for_each(|(it, level)| it.terms += term.weight * level);
    }
    for sound in sounds {
        let levels = levels(sound.id).into_iter().map(|level| level.min(1.0));
        all.iter_mut().zip(levels).for_each(|(it, level)| it.sounds += sound.weight * level);
    }
    all
}
