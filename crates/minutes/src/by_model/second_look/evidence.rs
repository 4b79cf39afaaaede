//! Picks the rows that a second look shows: the item's own, those around them, and later ones on
//! the same subject.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    by_model::{lines::Line, point::Point},
    text::{
        is_english, split,
        terms::{Term, Vocabulary},
    },
};

/// How many lines before an item's own are shown, and how many after, where the answers are.
const LINES_BEFORE: usize = 3;
const LINES_AFTER: usize = 6;
/// How many later lines on the subject are shown, each with the line that answers it.
const LATER_LINES: usize = 8;
/// A term of the item counts this many times as much as one that only its rows have.
const ITEM_WEIGHT: f64 = 3.0;

/// The lines in meeting order, within `max_tokens` if they are more than one.
pub fn lines_for(item: &Point, decisions: &[Point], all: &[Line], max_tokens: usize) -> Vec<Line> {
    let lines = Vec::from_iter(all.iter().filter(|line| !line.rows.is_empty()));
    let mut own = Vec::from_iter((0..lines.len()).filter(|&at| cites(item, lines[at])));
    let scores = scores(item, decisions, &lines);
    let best_first = |a: &usize, b: &usize| scores[*b].total_cmp(&scores[*a]);
    let first = own.first().copied().unwrap_or_default();
    let mut later = Vec::from_iter((first..lines.len()).filter(|&at| scores[at] > 0.0));
    later.sort_by(best_first);
    own.sort_by(best_first);

    let mut picked = Picked { lines: &lines, places: BTreeSet::new(), tokens: 0 };
    let around = |distance: usize| {
        let before = own.iter().filter_map(move |at| at.checked_sub(distance));
        own.iter()
            .map(move |at| at + distance)
            .chain(before.filter(move |_| distance <= LINES_BEFORE))
    };
    picked.add(own.iter().copied(), max_tokens);
    picked.add((1..=2).flat_map(around), max_tokens * 3 / 4);
    picked.add((3..=LINES_AFTER).flat_map(around), max_tokens / 2);
    later.retain(|at| !picked.places.contains(at));
    for &at in later.iter().take(LATER_LINES) {
        picked.add([at], max_tokens);
        if picked.places.contains(&at) {
            picked.add([at + 1], max_tokens);
        }
    }

    let mut shown = Vec::new();
    for &at in &picked.places {
        if !shown.is_empty() && !picked.places.contains(&(at - 1)) {
            shown.push(Line::unnumbered("…"));
        }
        shown.push(lines[at].clone());
    }
    shown
}

struct Picked<'a> {
    lines: &'a [&'a Line],
    places: BTreeSet<usize>,
    tokens: usize,
}

impl Picked<'_> {
    /// Adds each of the lines that exists and still fits.
    fn add(&mut self, places: impl IntoIterator<Item = usize>, max_tokens: usize) {
        for at in places {
            let Some(line) = self.lines.get(at) else { continue };
            let fits = self.places.is_empty() || self.tokens + line.tokens() <= max_tokens;
            if fits && self.places.insert(at) {
                self.tokens += line.tokens();
            }
        }
    }
}

/// How much each line is on the item's subject. A rare term says more than a common one.
///
/// The terms of the item's rows count too, since it may be in another language. So do those of
/// another decision that cites the line: "Make it Monday, then" does not name its subject.
fn scores(item: &Point, decisions: &[Point], lines: &[&Line]) -> Vec<f64> {
    let words = Vec::from_iter(lines.iter().map(|line| split::words(&line.said, 0)));
    let mut vocabulary = Vocabulary::new(is_english(words.iter().flatten()));
    let said = Vec::from_iter(words.iter().map(|words| vocabulary.terms(words).all));
    let mut terms_of = |point: &Point| vocabulary.terms(&split::words(&point.text, 0)).all;

    let mut weights = BTreeMap::new();
    for (_, terms) in lines.iter().zip(&said).filter(|(line, _)| cites(item, line)) {
        weights.extend(terms.iter().map(|&term| (term, 1.0)));
    }
    weights.extend(terms_of(item).into_iter().map(|term| (term, ITEM_WEIGHT)));
    for (term, weight) in &mut weights {
        let lines_with_it = said.iter().filter(|terms| terms.contains(term)).count();
        *weight *= (1.0 + lines.len() as f64 / (1 + lines_with_it) as f64).ln();
    }
    // A long line has more terms in common with anything.
    let score = |terms: &BTreeSet<Term>| {
        let shared: f64 = terms.iter().filter_map(|term| weights.get(term)).sum();
        shared / (4.0 + terms.len() as f64).sqrt()
    };
    let others = decisions.iter().filter(|other| !std::ptr::eq(*other, item));
    let others = Vec::from_iter(others.map(|other| (other, score(&terms_of(other)))));
    let scores = lines.iter().zip(&said).map(|(line, terms)| {
        let citing = others.iter().filter(|(other, _)| cites(other, line));
        score(terms) + citing.map(|(_, score)| *score).fold(0.0, f64::max)
    });
    scores.collect()
}

fn cites(point: &Point, line: &Line) -> bool {
    line.rows.iter().any(|row| point.rows.contains(row))
}
