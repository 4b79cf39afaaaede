//! The passages that sum one meeting up, for a question that names no subject.

use ieum_core::Millis;

use crate::passages::{Passage, PassageKind};

/// Two minutes of talk.
const MOST_JOINED: usize = 4;

/// The summary of the minutes, and then the decisions that stand. There is nothing without minutes.
pub fn overview(all: &[Passage], most: usize) -> Vec<Passage> {
    let standing = |kind| {
        let stands = |it: &&Passage| it.kind == kind && !it.superseded && !it.unverified;
        Vec::from_iter(all.iter().filter(stands))
    };
    let (mut summary, decisions) =
        (standing(PassageKind::Minutes), standing(PassageKind::Decision));
    summary.retain(|point| decisions.iter().all(|it| it.text() != point.text()));
    let points = summary.len().min(most - decisions.len().min(most / 2));
    let chosen = shares(&summary, points).chain(shares(&decisions, most - points));
    chosen.map(|share| share[0].clone()).collect()
}

/// The last speech, newest first. A `span` of time is covered from end to end: whole if it is short,
/// and else by samples.
pub fn latest(all: &[Passage], span: Option<Millis>, most: usize) -> Vec<Passage> {
    let last_start = |passage: &Passage| passage.lines.last().and_then(|line| line.start_ms);
    let speech = all.iter().rev().filter(|it| it.kind == PassageKind::Speech);
    let Some((span, end)) = span.zip(speech.clone().next().and_then(last_start)) else {
        return speech.take(most).cloned().collect();
    };
    let is_within = |it: &&Passage| last_start(it).is_some_and(|at| at + span >= end);
    let within = Vec::from_iter(speech.take_while(is_within));
    let join = |share: &[&Passage]| {
        share.iter().take(MOST_JOINED).rev().copied().cloned().reduce(Passage::followed_by)
    };
    shares(&within, most).filter_map(join).collect()
}

/// At most so many even parts, none of them empty.
fn shares<T>(all: &[T], most: usize) -> impl Iterator<Item = &[T]> {
    let count = most.min(all.len());
    (0..count).map(move |at| &all[at * all.len() / count..(at + 1) * all.len() / count])
}
