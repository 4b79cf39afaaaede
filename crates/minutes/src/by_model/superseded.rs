//! Finds the decisions that were taken back in so many words, in case the second look missed one.

use ieum_core::Language;

use super::{material::Material, point::Point};
use crate::{
    excerpts,
    reversals::{self, Claim},
    text::terms::Vocabulary,
};

/// Doubts each key point whose last row is one of a replaced decision's, since it may tell of that as settled.
pub fn doubt_points(points: &mut [Point], decisions: &[Point]) {
    for point in points {
        point.unverified |= decisions
            .iter()
            .filter(|it| it.superseded)
            .any(|fallen| point.rows.last().is_some_and(|last| fallen.rows.contains(last)));
    }
}

/// Marks each decision that a later one replaced, by the model's words or by the speakers'.
pub fn mark(decisions: &mut [Point], material: &Material) {
    if !matches!(material.language, Language::ENGLISH | Language::KOREAN) {
        return;
    }
    let vocabulary = Vocabulary::new(true);
    let claim = |text: &str| Claim::of(text, &vocabulary);
    // A reversal may also cite the decision that it replaces, so its last row says when it was made.
    let last_rows = Vec::from_iter(decisions.iter().map(|it| it.rows.last().copied()));
    // A decision that is doubted replaces none.
    let mut order = Vec::from_iter((0..decisions.len()).filter(|&at| !decisions[at].unverified));
    order.sort_by_key(|&at| last_rows[at]);
    let claims = order.iter().map(|&at| claim(&decisions[at].text)).collect();
    for (&at, by) in order.iter().zip(reversals::replacements(claims)) {
        decisions[at].superseded |= by.is_some_and(|by| last_rows[order[by]] > last_rows[at]);
    }
    // Two parts may have two words for one subject, or leave out the "instead".
    for reversed in excerpts::reversed(material.rows) {
        let said = claim(&reversed.text);
        for (decision, last_row) in decisions.iter_mut().zip(&last_rows) {
            decision.superseded |= decision.rows.iter().any(|row| reversed.rows.contains(row))
                && *last_row < Some(reversed.replaced_in_row)
                && claim(&decision.text).restates(&said);
        }
    }
}
