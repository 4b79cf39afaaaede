//! Holds what a model wrote against the rows that it cites.
//!
//! The check compares words. It stops invented items, names, figures and dates, and most turned
//! negations. It cannot tell who did what to whom.

mod labels;
mod numbers;
mod wording;

use std::collections::BTreeSet;

use ieum_core::{Language, text::one_line};

use self::wording::Wording;
use super::{
    material::Material,
    point::Point,
    reply::{Item, MAX_CITED, MAX_LABEL_CHARS, MAX_TEXT_CHARS},
};
use crate::text::terms::Vocabulary;

/// The share of an item's terms that its rows must have. The rest leaves room for rewording.
const SAID_SHARE: f64 = 0.5;
/// An item repeats another that has this share of its terms. Less will do if they cite one row.
const SAME_SHARE: f64 = 0.9;
const SAME_ROW_SHARE: f64 = 0.7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Summary,
    Decisions,
    Actions,
    Questions,
}

/// Where a point has to stand to be dropped as a repeat of another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeats {
    Anywhere,
    /// Both end in the same row.
    InOneRow,
}

pub struct Checker<'a> {
    material: &'a Material<'a>,
    citable: &'a [Vec<usize>],
    vocabulary: Vocabulary,
}

impl<'a> Checker<'a> {
    pub fn new(material: &'a Material, citable: &'a [Vec<usize>]) -> Self {
        let is_english = matches!(material.language, Language::ENGLISH | Language::KOREAN);
        Self { material, citable, vocabulary: Vocabulary::new(is_english) }
    }

    /// The items that their rows support, each once, in meeting order.
    pub fn supported(&self, section: Section, items: &[Item]) -> Vec<Point> {
        let mut points = Vec::new();
        let passed = items.iter().filter_map(|item| self.point(section, item)).collect();
        let scope =
            if section == Section::Decisions { Repeats::InOneRow } else { Repeats::Anywhere };
        self.add_new(&mut points, passed, scope);
        points
    }

    /// A title cites nothing, so it only has to be about something that was said.
    pub fn title(&self, title: &str) -> Option<String> {
        let (title, said) = (label(title)?, self.read(&self.said(self.citable.iter().flatten())));
        let written = self.read(&title);
        (written.share_in(&said) > 0.0 && written.figures_are_in(&said)).then_some(title)
    }

    /// Adds the points that say something new, and keeps the list in meeting order.
    pub fn add_new(&self, points: &mut Vec<Point>, more: Vec<Point>, scope: Repeats) {
        let mut known: Vec<Wording> = points.iter().map(|point| self.read(&point.text)).collect();
        for point in more {
            let written = self.read(&point.text);
            let repeats = |(old, old_written): (&Point, &Wording)| {
                let shares_row = old.rows.iter().any(|row| point.rows.contains(row));
                let is_same_task = [(&point.owner, &old.owner), (&point.due, &old.due)]
                    .iter()
                    .all(|(new, old)| new.is_none() || new == old);
                let share = if shares_row { SAME_ROW_SHARE } else { SAME_SHARE };
                let is_in_scope =
                    scope == Repeats::Anywhere || old.rows.last() == point.rows.last();
                is_in_scope && is_same_task && written.repeats(old_written, share)
            };
            if !points.iter().zip(&known).any(repeats) {
                points.push(point);
                known.push(written);
            }
        }
        points.sort_by_key(|point| point.rows.first().copied());
    }

    fn point(&self, section: Section, item: &Item) -> Option<Point> {
        let text = one_line(&item.text);
        let written = self.read(&text);
        let lines = item
            .rows
            .iter()
            .filter_map(|number| self.citable.get(usize::try_from(*number).ok()?.checked_sub(1)?));
        let cited: BTreeSet<usize> = lines.flatten().copied().collect();
        let said = self.said(&cited);
        // Services that ignore the schema get some slack, and no more.
        if text.chars().count() > 2 * MAX_TEXT_CHARS
            || !supports(&self.read(&said), &written, section)
        {
            return None;
        }
        let mut point = Point { text, ..Point::default() };
        if section == Section::Summary {
            let is_sound = |topic: &String| self.read(topic).figures_are_in(&self.read(&said));
            point.topic = item.topic.as_deref().and_then(label).filter(is_sound);
        }
        if section == Section::Actions {
            for (given, kept) in [(&item.owner, &mut point.owner), (&item.due, &mut point.due)] {
                let Some(given) =
                    given.as_deref().and_then(label).filter(|l| labels::is_definite(l))
                else {
                    continue;
                };
                if labels::says(&said, &given) {
                    *kept = Some(given);
                } else if labels::says(&point.text, &given) {
                    return None;
                }
            }
        }
        point.rows = self.bearing_on(&point, &cited);
        Some(point)
    }

    /// Leaves out cited rows that have nothing to do with the point. An answer such as "Agreed"
    /// shares no word with it, and stays if it comes right after a row that does.
    fn bearing_on(&self, point: &Point, cited: &BTreeSet<usize>) -> Vec<usize> {
        let parts = [Some(&point.text), point.owner.as_ref(), point.due.as_ref()];
        let written =
            self.read(&parts.into_iter().flatten().cloned().collect::<Vec<_>>().join(". "));
        let mut rows: Vec<(usize, Wording)> =
            cited.iter().map(|row| (*row, self.read(&self.said([row])))).collect();
        let sharing = rows.iter().filter(|(_, said)| written.touches(said)).map(|(row, _)| *row);
        let sharing: Vec<usize> = sharing.collect();
        rows.retain(|(row, _)| sharing.iter().any(|shares| (*shares..=shares + 1).contains(row)));
        // A merged point inherits many rows. Those that add no word of its own can go.
        while rows.len() > MAX_CITED {
            let is_spare = |&at: &usize| {
                let others =
                    rows.iter().filter(|(row, _)| *row != rows[at].0).map(|(_, said)| said);
                !rows[at].1.alone_says_some_of(&written, others)
            };
            let Some(spare) = (0..rows.len()).rev().find(is_spare) else { break };
            rows.remove(spare);
        }
        rows.into_iter().map(|(row, _)| row).collect()
    }

    fn said<'i>(&self, rows: impl IntoIterator<Item = &'i usize>) -> String {
        let texts = rows.into_iter().filter_map(|&row| self.material.rows[row].text());
        texts.collect::<Vec<_>>().join("\n")
    }

    fn read(&self, text: &str) -> Wording {
        Wording::of(text, &self.vocabulary, self.material.language)
    }
}

fn supports(said: &Wording, written: &Wording, section: Section) -> bool {
    let is_turned = match section {
        Section::Questions => false,
        Section::Summary => written.adds_denial(said),
        Section::Decisions | Section::Actions => {
            written.adds_denial(said) || written.drops_denial(said)
        }
    };
    written.share_in(said) >= SAID_SHARE
        && written.figures_are_in(said)
        && written.names_are_in(said)
        && !is_turned
        && !(section == Section::Decisions && said.only_asks)
}

fn label(text: &str) -> Option<String> {
    Some(one_line(text)).filter(|label| (1..=2 * MAX_LABEL_CHARS).contains(&label.chars().count()))
}
