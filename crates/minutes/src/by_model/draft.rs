//! The minutes so far, and what to ask for next.

use std::ops::Range;

use ieum_core::{Minutes, MinutesItem};
use ieum_llm::Dialect;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    check::{Checker, Repeats, Section},
    error::MinutesError,
    lines::{self, Line},
    material::Material,
    point::Point,
    prompt::{MAX_POINTS, Prompt, Task},
    reply::{Item, Reply},
    superseded,
};
use crate::excerpts::excerpts;

/// A part begins with the end of the one before, so that a request is seen with its answer.
const OVERLAP_LINES: usize = 3;
/// A part is not halved below this for the sake of a full list.
const MIN_PART_LINES: usize = 4;

/// Progress, to be saved between steps. It quotes the meeting, so keep it out of logs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    material_sha256: String,
    /// Set once the context has proved smaller than the settings say.
    pub(super) context_tokens: Option<usize>,
    pub(super) dialect: Dialect,
    next_line: usize,
    /// Set while a part is read again with fewer lines.
    max_lines: Option<usize>,
    /// Where the next merge starts among the key points.
    next_point: usize,
    /// Whether the model has seen all the key points together, or need not.
    is_merged: bool,
    /// Whether any item of the model's has passed the check.
    is_supported: bool,
    title: Option<String>,
    summary: Vec<Point>,
    decisions: Vec<Point>,
    actions: Vec<Point>,
    questions: Vec<Point>,
}

/// Where the minutes stand after a step.
#[derive(Debug)]
pub enum Step {
    /// Save this, and pass it to the next step.
    More(Draft),
    Done(Minutes),
}

impl Draft {
    /// This draft if it is of this material, and otherwise a new one.
    pub(super) fn of(self, material: &Material) -> Self {
        let Material { rows, notes, language, template, .. } = material;
        // Another version may cut the same material into other lines.
        let all = (env!("CARGO_PKG_VERSION"), rows, notes, language, template);
        let json = serde_json::to_vec(&all).expect("it holds no map");
        let material_sha256 = hex::encode(Sha256::digest(json));
        if self.material_sha256 == material_sha256 {
            return self;
        }
        Self { material_sha256, ..Self::default() }
    }

    pub(super) fn next_prompt(
        &self,
        material: &Material,
        lines: &[Line],
        context_tokens: usize,
    ) -> Option<Prompt> {
        if self.next_line < lines.len() {
            let end =
                self.max_lines.map_or(lines.len(), |most| lines.len().min(self.next_line + most));
            return Some(Prompt::new(
                Task::Part,
                material,
                lines,
                self.next_line..end,
                context_tokens,
            ));
        }
        let points: Vec<Line> = self.summary.iter().map(lines::of_point).collect();
        // Each round of merges halves the points, until one request holds them all.
        let start = if self.next_point + 1 < points.len() { self.next_point } else { 0 };
        self.needs_merge().then(|| {
            Prompt::new(Task::Merge, material, &points, start..points.len(), context_tokens)
        })
    }

    pub(super) fn take(
        &mut self,
        reply: &Reply,
        prompt: &Prompt,
        material: &Material,
        lines: &[Line],
    ) {
        let checker = Checker::new(material, &prompt.citable);
        let title = reply.title.as_deref().and_then(|title| checker.title(title));
        if title.is_some() && (prompt.is_whole || self.title.is_none()) {
            self.title = title;
        }
        let checked = |section, items: &[Item]| checker.supported(section, items);
        let mut summary = checked(Section::Summary, &reply.summary);
        if prompt.task == Task::Merge {
            return self.merge(summary, prompt);
        }
        let mut decisions = checked(Section::Decisions, &reply.decisions);
        let mut actions = checked(Section::Actions, &reply.actions);
        let questions = checked(Section::Questions, &reply.questions);

        // A full list may have had no room for the rest, so the part is read again in halves.
        let limit = prompt.limits.commitments;
        let is_full = [(&reply.decisions, &decisions), (&reply.actions, &actions)]
            .iter()
            .any(|(written, passed)| written.len() >= limit && passed.len() * 2 > limit);
        let may_halve = prompt.citable.len() > limit.max(2 * MIN_PART_LINES - 1);
        self.max_lines = (is_full && may_halve).then_some(prompt.holds.len() / 2);
        if self.max_lines.is_some() {
            return;
        }
        if [&summary, &decisions, &actions, &questions].iter().all(|points| points.is_empty()) {
            // One part of small talk must not fail the meeting, nor one bad reply lose a decision.
            [decisions, actions] = quoted_commitments(material, &prompt.citable);
        } else {
            self.is_supported = true;
        }
        summary.truncate(MAX_POINTS);
        checker.add_new(&mut self.summary, summary, Repeats::Anywhere);
        checker.add_new(&mut self.decisions, decisions, Repeats::InOneRow);
        checker.add_new(&mut self.actions, actions, Repeats::Anywhere);
        checker.add_new(&mut self.questions, questions, Repeats::Anywhere);

        let Range { start, end } = prompt.holds;
        let overlap = if end < lines.len() { OVERLAP_LINES.min((end - start) / 4) } else { 0 };
        self.next_line = end - overlap;
        self.is_merged = prompt.is_whole;
    }

    fn merge(&mut self, mut merged: Vec<Point>, prompt: &Prompt) {
        let given = &self.summary[prompt.holds.clone()];
        // A merge that loses most of what it was given is worse than none.
        if merged.len() * 4 < prompt.limits.summary {
            merged = given.to_vec();
        }
        let merged = spread(merged, prompt.limits.summary);
        self.next_point = prompt.holds.start + merged.len();
        self.summary.splice(prompt.holds.clone(), merged);
        // A small context never holds them all, and halving must stop while there are enough left.
        self.is_merged = prompt.is_whole || self.summary.len() <= MAX_POINTS;
    }

    fn needs_merge(&self) -> bool {
        !self.is_merged && self.summary.len() > 1
    }

    pub(super) fn into_step(
        self,
        material: &Material,
        lines: &[Line],
    ) -> Result<Step, MinutesError> {
        if self.next_line < lines.len() || self.needs_merge() {
            return Ok(Step::More(self));
        }
        if !self.is_supported && !lines.is_empty() {
            return Err(MinutesError::Unsupported);
        }
        let item = |Point { text, rows, topic, owner, due }| {
            let rows =
                rows.into_iter().map(|index: usize| material.rows[index].id.clone()).collect();
            MinutesItem { text, rows, topic, owner, due, ..MinutesItem::default() }
        };
        let items = |points: Vec<Point>| points.into_iter().map(item).collect();
        let decisions = superseded::settle(self.decisions, material).into_iter();
        let decisions =
            decisions.map(|(point, superseded)| MinutesItem { superseded, ..item(point) });
        Ok(Step::Done(Minutes {
            title: self.title,
            summary: items(by_topic(self.summary)),
            decisions: decisions.collect(),
            actions: items(self.actions),
            questions: items(self.questions),
        }))
    }
}

/// The decisions and actions of the built-in minutes, for the rows of one part.
fn quoted_commitments(material: &Material, citable: &[Vec<usize>]) -> [Vec<Point>; 2] {
    let mut indexes = citable.iter().flatten().copied();
    let Some(first) = indexes.next() else { return Default::default() };
    let rows = &material.rows[first..=indexes.last().unwrap_or(first)];
    let point = |item: MinutesItem| {
        let cited = (first..).zip(rows).filter(|(_, row)| item.rows.contains(&row.id));
        Point { rows: cited.map(|(index, _)| index).collect(), text: item.text, ..Point::default() }
    };
    let Minutes { decisions, actions, .. } = excerpts(rows, &[], &[]);
    [decisions, actions].map(|items| items.into_iter().map(point).collect())
}

/// At most `count` of the points, evenly from start to end.
fn spread(points: Vec<Point>, count: usize) -> Vec<Point> {
    let total = points.len();
    points
        .into_iter()
        .zip(0..)
        .filter(|(_, at)| at * count % total < count)
        .map(|(p, _)| p)
        .collect()
}

/// Topics in the order that they came up, each with all its points.
fn by_topic(mut points: Vec<Point>) -> Vec<Point> {
    let topics: Vec<_> = points.iter().map(|point| point.topic.clone()).collect();
    points.sort_by_key(|point| topics.iter().position(|topic| *topic == point.topic));
    points
}
