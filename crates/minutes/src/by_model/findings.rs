//! The items that the model has written, and how they become minutes.

use ieum_core::{Language, Minutes, MinutesItem};
use serde::{Deserialize, Serialize};

use super::{
    lines::Listing,
    material::Material,
    point::{Owner, Point},
    prompt::MAX_POINTS,
    repeats::{add_part, without_repeats},
    superseded,
};
use crate::excerpts::excerpts;

/// Of one part, or of all the parts so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Findings {
    pub title: Option<String>,
    /// The key points that cite a row.
    pub summary: Vec<Point>,
    /// Key points that take no part in a merge: those that cite no row, and answers to questions.
    pub other_points: Vec<Point>,
    pub decisions: Vec<Point>,
    pub actions: Vec<Point>,
    pub questions: Vec<Point>,
}

impl Findings {
    pub fn cites_nothing(&self) -> bool {
        let sections = [&self.summary, &self.decisions, &self.actions, &self.questions];
        sections.into_iter().flatten().all(|point| point.rows.is_empty())
    }

    /// Adds the decisions and actions of the built-in minutes, for the rows of one part.
    pub fn add_excerpts(&mut self, material: &Material, part: &Listing) {
        let mut indexes = part.citable.iter().flatten().copied();
        let Some(first) = indexes.next() else { return };
        let rows = &material.rows[first..=indexes.last().unwrap_or(first)];
        let point = |item: MinutesItem| {
            let cited = (first..).zip(rows).filter(|(_, row)| item.rows.contains(&row.id));
            Point {
                rows: cited.map(|(index, _)| index).collect(),
                text: item.text,
                owner: Owner { name: item.owner, speaker: item.owner_speaker },
                due: item.due,
                ..Point::default()
            }
        };
        let Minutes { decisions, actions, .. } = excerpts(rows, material.speakers, &[]);
        self.decisions.extend(decisions.into_iter().map(point));
        self.actions.extend(actions.into_iter().map(point));
    }

    /// Adds the items of the next part.
    pub fn add(&mut self, mut part: Self, language: Language) {
        part.summary.truncate(MAX_POINTS);
        add_part(&mut self.summary, part.summary, language);
        self.summary = without_repeats(std::mem::take(&mut self.summary), language);
        self.other_points.extend(part.other_points.into_iter().take(MAX_POINTS));
        add_part(&mut self.decisions, part.decisions, language);
        add_part(&mut self.actions, part.actions, language);
        add_part(&mut self.questions, part.questions, language);
    }

    pub fn into_minutes(mut self, material: &Material) -> Minutes {
        for point in
            [&mut self.decisions, &mut self.actions, &mut self.questions].into_iter().flatten()
        {
            point.unverified |= !point.is_looked_at;
        }
        superseded::mark(&mut self.decisions, material);
        let mut summary = spread(self.summary, MAX_POINTS);
        summary.extend(self.other_points);
        superseded::doubt_points(&mut summary, &self.decisions);
        let once = |points| without_repeats(points, material.language);
        let items = |points: Vec<Point>| {
            points.into_iter().map(|point| point.into_item(material.rows)).collect()
        };
        Minutes {
            title: self.title,
            summary: items(by_topic(once(summary))),
            decisions: items(once(self.decisions)),
            actions: items(once(self.actions)),
            questions: items(once(self.questions)),
        }
    }
}

/// At most `count` of the points, evenly from start to end.
pub fn spread(points: Vec<Point>, count: usize) -> Vec<Point> {
    let total = points.len();
    let kept = points.into_iter().zip(0..).filter(|(_, at)| at * count % total < count);
    kept.map(|(point, _)| point).collect()
}

/// Topics in the order that they came up, each with all its points.
fn by_topic(mut points: Vec<Point>) -> Vec<Point> {
    let topics: Vec<_> = points.iter().map(|point| point.topic.clone()).collect();
    points.sort_by_key(|point| topics.iter().position(|topic| *topic == point.topic));
    points
}
