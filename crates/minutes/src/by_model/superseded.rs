//! Finds the model's decisions that were taken back, which it cannot know of while it reads a part.

use ieum_core::Language;

use super::{
    check::{Checker, Repeats},
    material::Material,
    point::Point,
};
use crate::{
    excerpts,
    reversals::{self, Claim},
    text::terms::Vocabulary,
};

/// The decisions without repeats, in meeting order, each with whether it is superseded.
///
/// Repeats go only now: a decision that was taken back and made again is not one.
pub fn settle(decisions: Vec<Point>, material: &Material) -> Vec<(Point, bool)> {
    let (marks, checker) = (find(&decisions, material), Checker::new(material, &[]));
    let mut settled = Vec::new();
    for is_superseded in [true, false] {
        let alike = decisions.iter().zip(&marks).filter(|(_, mark)| **mark == is_superseded);
        let mut kept = Vec::new();
        checker.add_new(&mut kept, alike.map(|(it, _)| it.clone()).collect(), Repeats::Anywhere);
        settled.extend(kept.into_iter().map(|point| (point, is_superseded)));
    }
    settled.sort_by_key(|(point, _)| point.rows.first().copied());
    settled
}

/// For each decision, whether a later one replaced it, by the model's words or by the speakers'.
fn find(decisions: &[Point], material: &Material) -> Vec<bool> {
    let mut marks = vec![false; decisions.len()];
    if !matches!(material.language, Language::ENGLISH | Language::KOREAN) {
        return marks;
    }
    let vocabulary = Vocabulary::new(true);
    let claim = |text: &str| Claim::of(text, &vocabulary);
    // A reversal may also cite the decision that it replaces, so its last row says when it was made.
    let last_row = |at: usize| decisions[at].rows.last().copied();
    let mut order: Vec<usize> = (0..decisions.len()).collect();
    order.sort_by_key(|&at| last_row(at));
    let claims = order.iter().map(|&at| claim(&decisions[at].text)).collect();
    for (&at, by) in order.iter().zip(reversals::replacements(claims)) {
        marks[at] = by.is_some_and(|by| last_row(order[by]) > last_row(at));
    }
    // Two parts may have two words for one subject, or leave out the "instead".
    for reversed in excerpts::reversed(material.rows) {
        let said = claim(&reversed.text);
        for (at, decision) in decisions.iter().enumerate() {
            marks[at] |= decision.rows.iter().any(|row| reversed.rows.contains(row))
                && last_row(at) < Some(reversed.replaced_in_row)
                && claim(&decision.text).restates(&said);
        }
    }
    marks
}
