//! The minutes so far, and what to ask for next.

use std::{collections::BTreeSet, ops::Range};

use ieum_core::Minutes;
use ieum_llm::Dialect;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    check::Checker,
    error::MinutesError,
    findings::{Findings, spread},
    lines::{self, Line},
    material::Material,
    point::Point,
    prompt::{MAX_POINTS, Reading, Task},
    reply::Reply,
    second_look::{self, Look},
};

/// A part begins with the end of the one before, so that a request is seen with its answer.
const OVERLAP_LINES: usize = 3;
/// A part is not halved below this for the sake of a full list.
const MIN_PART_LINES: usize = 4;
/// The percentage of the work that reading the transcript is taken to be.
const READING_PERCENT: usize = 75;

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
    /// Whether any item of the model's has cited a row.
    is_supported: bool,
    /// How often the second look at the next item has failed.
    failed_looks: usize,
    #[serde(flatten)]
    findings: Findings,
}

/// Where the minutes stand after a step.
#[derive(Debug)]
pub enum Step {
    /// Save this, and pass it to the next step.
    More(Draft),
    Done(Minutes),
}

impl Draft {
    /// The minutes as they stand, for when the model has gone and is no longer waited for. An item
    /// that has had no second look is unverified. There are none until all the transcript is read.
    pub fn into_minutes(self, material: &Material) -> Option<Minutes> {
        let draft = self.of(material);
        let is_read = draft.next_line >= lines::of_transcript(material).len();
        (is_read && draft.is_supported).then(|| draft.findings.into_minutes(material))
    }

    /// A rough percentage of the work that is done, below 100.
    pub fn percent(&self, material: &Material) -> u8 {
        let lines = lines::of_transcript(material).len();
        if self.next_line < lines {
            return (READING_PERCENT * self.next_line / lines) as u8;
        }
        let Findings { decisions, actions, questions, .. } = &self.findings;
        let items = || decisions.iter().chain(actions).chain(questions);
        let looked_at = items().filter(|item| item.is_looked_at).count();
        (READING_PERCENT + (99 - READING_PERCENT) * looked_at / items().count().max(1)) as u8
    }

    /// This draft if it is of this material, and otherwise a new one.
    pub(super) fn of(self, material: &Material) -> Self {
        let Material { rows, speakers, notes, language, template } = material;
        let names = Vec::from_iter(speakers.iter().map(|it| (it.speaker.id, &it.speaker.name)));
        // Another version may cut the same material into other lines.
        let all = (env!("CARGO_PKG_VERSION"), rows, names, notes, language, template);
        let json = serde_json::to_vec(&all).expect("it holds no map");
        let material_sha256 = hex::encode(Sha256::digest(json));
        if self.material_sha256 == material_sha256 {
            return self;
        }
        Self { material_sha256, ..Self::default() }
    }

    pub(super) fn next_reading(
        &self,
        material: &Material,
        lines: &[Line],
        context_tokens: usize,
    ) -> Option<Reading> {
        if self.next_line < lines.len() {
            let end =
                self.max_lines.map_or(lines.len(), |most| lines.len().min(self.next_line + most));
            let offered = self.next_line..end;
            return Some(Reading::new(Task::Part, material, lines, offered, context_tokens));
        }
        let points: Vec<Line> = self.findings.summary.iter().map(lines::of_point).collect();
        // Each round of merges halves the points, until one request holds them all.
        let start = if self.next_point + 1 < points.len() { self.next_point } else { 0 };
        self.needs_merge().then(|| {
            Reading::new(Task::Merge, material, &points, start..points.len(), context_tokens)
        })
    }

    pub(super) fn take(
        &mut self,
        reply: &Reply,
        reading: &Reading,
        material: &Material,
        lines: &[Line],
    ) {
        let listing = &reading.prompt.listing;
        let mut found = Checker::new(material, listing).findings(reply);
        if found.title.is_some() && (reading.is_whole || self.findings.title.is_none()) {
            self.findings.title = found.title.take();
        }
        if reading.task == Task::Merge {
            return self.merge(found.summary, reading);
        }

        // A full list may have had no room for the rest, so the part is read again in halves.
        let limit = reading.limits.commitments;
        let is_full = [&found.decisions, &found.actions].iter().any(|points| {
            let cited = points.iter().filter(|point| !point.rows.is_empty());
            points.len() >= limit && BTreeSet::from_iter(cited.map(|it| &it.text)).len() * 2 > limit
        });
        let may_halve = listing.citable.len() > limit.max(2 * MIN_PART_LINES - 1);
        self.max_lines = (is_full && may_halve).then_some(reading.holds.len() / 2);
        if self.max_lines.is_some() {
            return;
        }
        if found.cites_nothing() {
            // One part of small talk must not fail the meeting, nor one bad reply lose a decision.
            found.add_excerpts(material, listing);
        } else {
            self.is_supported = true;
        }
        self.findings.add(found, material.language);

        let Range { start, end } = reading.holds;
        let overlap = if end < lines.len() { OVERLAP_LINES.min((end - start) / 4) } else { 0 };
        self.next_line = end - overlap;
        self.is_merged = reading.is_whole;
    }

    fn merge(&mut self, mut merged: Vec<Point>, reading: &Reading) {
        let summary = &mut self.findings.summary;
        // A merge that loses most of what it was given is worse than none.
        if merged.len() * 4 < reading.limits.summary {
            merged = summary[reading.holds.clone()].to_vec();
        }
        merged.sort_by_key(Point::place);
        let merged = spread(merged, reading.limits.summary);
        self.next_point = reading.holds.start + merged.len();
        summary.splice(reading.holds.clone(), merged);
        // A small context never holds them all, and halving must stop while there are enough left.
        self.is_merged = reading.is_whole || summary.len() <= MAX_POINTS;
    }

    fn needs_merge(&self) -> bool {
        !self.is_merged && self.findings.summary.len() > 1
    }

    pub(super) fn next_look(
        &self,
        material: &Material,
        lines: &[Line],
        context_tokens: usize,
    ) -> Option<Look> {
        let item = second_look::next(&self.findings).filter(|_| self.is_supported)?;
        Some(Look::new(item, &self.findings, material, lines, context_tokens, self.failed_looks))
    }

    /// Takes what the model replied, if anything. After too many failures the item is unverified.
    pub(super) fn take_look(&mut self, reply: Option<&str>, look: &Look, material: &Material) {
        let verdict = reply.and_then(|reply| look.read(reply));
        self.failed_looks += 1;
        if verdict.is_some() || self.failed_looks >= second_look::TRIES {
            look.conclude(verdict, &mut self.findings, material);
            self.failed_looks = 0;
        }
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
        if second_look::next(&self.findings).is_some() {
            return Ok(Step::More(self));
        }
        Ok(Step::Done(self.findings.into_minutes(material)))
    }
}
