//! Leaves out an item that says what another does.

use ieum_core::Language;

use super::point::Point;
use crate::text::{
    split,
    terms::{Terms, Vocabulary},
};

/// Two items are the same if each has this share of the other's terms.
const SAME_SHARE: f64 = 0.9;
/// Two parts word one row differently, so less will do for items that both drew from it.
const SAME_ROW_SHARE: f64 = 0.7;

/// Adds a part's points, but for those that the part before made of the rows that both have.
pub fn add_part(points: &mut Vec<Point>, more: Vec<Point>, language: Language) {
    let mut vocabulary = vocabulary(language);
    let known = Vec::from_iter(points.iter().map(|point| terms(point, &mut vocabulary)));
    for point in more {
        let new = terms(&point, &mut vocabulary);
        let repeated = points.iter().zip(&known).position(|(old, old_terms)| {
            old.rows.iter().any(|row| point.rows.contains(row))
                && adds_nothing(&point, old)
                && (old.text == point.text || new.is_covered_by(old_terms, SAME_ROW_SHARE))
        });
        keep_better(points, repeated, point);
    }
    points.sort_by_key(Point::place);
}

/// Each point once, wherever it was said. A decision that fell and was made again is no repeat.
pub fn without_repeats(points: Vec<Point>, language: Language) -> Vec<Point> {
    let (mut vocabulary, mut kept, mut known) = (vocabulary(language), Vec::new(), Vec::new());
    for point in points {
        let new = terms(&point, &mut vocabulary);
        let repeated = kept.iter().zip(&known).position(|(old, old_terms): (&Point, &Terms)| {
            let is_alike = new.is_covered_by(old_terms, SAME_SHARE)
                && old_terms.is_covered_by(&new, SAME_SHARE);
            old.superseded == point.superseded
                && adds_nothing(&point, old)
                && (old.text == point.text || is_alike)
        });
        known.extend(repeated.is_none().then_some(new));
        keep_better(&mut kept, repeated, point);
    }
    kept.sort_by_key(Point::place);
    kept
}

fn keep_better(points: &mut Vec<Point>, repeated: Option<usize>, point: Point) {
    match repeated {
        None => points.push(point),
        Some(at) if points[at].unverified && !point.unverified => points[at] = point,
        Some(_) => {}
    }
}

/// Whether it names no other owner or date.
fn adds_nothing(new: &Point, old: &Point) -> bool {
    (new.owner.is_nobody() || new.owner == old.owner) && (new.due.is_none() || new.due == old.due)
}

fn vocabulary(language: Language) -> Vocabulary {
    Vocabulary::new(matches!(language, Language::ENGLISH | Language::KOREAN))
}

fn terms(point: &Point, vocabulary: &mut Vocabulary) -> Terms {
    vocabulary.terms(&split::words(&point.text, 0))
}
