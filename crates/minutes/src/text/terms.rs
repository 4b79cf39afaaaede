//! What a sentence is about: the stems of its words, less those that any talk is full of.

use std::collections::{BTreeSet, HashMap};

use ieum_core::text::{is_korean, is_unspaced};
use rust_stemmers::{Algorithm, Stemmer};

use super::{
    lexicon::{self, english, korean},
    split::Word,
};

/// Numbered in order of first use, so that sums over terms come out the same on every run.
pub type Term = usize;

#[derive(Clone, Default)]
pub struct Terms {
    pub all: BTreeSet<Term>,
    /// The figures, days and names among them.
    pub specific: BTreeSet<Term>,
    pub is_negated: bool,
}

impl Terms {
    /// The share of these terms that `other` has too.
    fn share_in(&self, other: &Self) -> f64 {
        self.all.intersection(&other.all).count() as f64 / self.all.len().max(1) as f64
    }

    /// Whether `other` has `share` of these terms. Another day, figure or name is always news.
    pub fn is_covered_by(&self, other: &Self, share: f64) -> bool {
        self.is_negated == other.is_negated
            && self.specific.is_subset(&other.all)
            && self.share_in(other) >= share
    }

    pub fn extend(&mut self, other: &Self) {
        self.all.extend(&other.all);
        self.specific.extend(&other.specific);
        self.is_negated |= other.is_negated;
    }
}

pub struct Vocabulary {
    is_english: bool,
    stemmer: Stemmer,
    ids: HashMap<String, Term>,
}

impl Vocabulary {
    pub fn new(is_english: bool) -> Self {
        Self { is_english, stemmer: Stemmer::create(Algorithm::English), ids: HashMap::new() }
    }

    pub fn terms(&mut self, words: &[Word]) -> Terms {
        let mut terms = Terms::default();
        for (position, word) in words.iter().enumerate() {
            let next = words.get(position + 1).map_or("", |next| next.bare.as_str());
            let is_name =
                word.is_capitalised() && (position > 0 || next == "will") || korean::is_title(next);
            let is_specific = is_name || lexicon::is_figure(&word.bare) || is_day(&word.bare);
            terms.is_negated |= english::negates(&word.bare) || korean::negates(&word.bare);
            for mut stem in self.stems(&word.bare) {
                // 3월 is not 3일.
                let unit = word.bare.strip_prefix(&stem).and_then(|rest| rest.chars().next());
                let unit =
                    unit.filter(|&unit| "월일시".contains(unit) && lexicon::is_figure(&stem));
                stem.extend(unit);
                let next_id = self.ids.len();
                let term = *self.ids.entry(stem).or_insert(next_id);
                terms.all.insert(term);
                terms.specific.extend(is_specific.then_some(term));
            }
        }
        terms
    }

    pub fn stems(&self, bare: &str) -> Vec<String> {
        if is_korean(bare) {
            return korean::stem(bare).map(str::to_owned).into_iter().collect();
        }
        if bare.contains(is_unspaced) {
            let letters: Vec<char> = bare.chars().filter(|c| c.is_alphanumeric()).collect();
            return letters.windows(2).map(String::from_iter).collect();
        }
        if bare.contains(char::is_numeric) {
            return vec![bare.to_owned()];
        }
        if !self.is_english {
            // In most languages the short words are grammar, and the endings inflect.
            let is_long = bare.chars().count() > 3;
            return is_long.then(|| bare.chars().take(6).collect()).into_iter().collect();
        }
        if lexicon::is_common(bare) || english::is_fragment(bare) {
            return Vec::new();
        }
        vec![self.stemmer.stem(bare).into_owned()]
    }
}

pub fn is_day(bare: &str) -> bool {
    english::WEEKDAYS.has(bare)
        || bare == "tomorrow"
        || bare.contains("요일")
        || bare.starts_with("내일")
}
