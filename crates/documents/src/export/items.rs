//! The sections of the minutes, and what each item shows.

use std::{
    collections::{BTreeSet, HashMap},
    sync::LazyLock,
};

use ieum_core::{Minutes, MinutesItem, RowId, text::one_line};
use regex::Regex;

use super::{
    document::Document,
    outline::{Block, section},
    speakers::name_of,
    transcript::clock,
};
use crate::{labels::Labels, text::pattern};

static TIME_OF_DAY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)[0-9] ?([ap]\.?m\b|시|:[0-9])|o'clock|noon|morning|evening|오전|오후|정오|아침|저녁",
    )
});

/// All but the text may be empty.
#[derive(Default)]
pub struct Item {
    /// Says that it no longer stands or is doubted, such as `Superseded: `. It is in words and
    /// comes first, so that it is read, and outlasts pasting as plain text.
    pub mark: String,
    pub text: String,
    /// Owner and date.
    pub assignment: String,
    /// The times that it cites.
    pub times: String,
    /// Only an action has a box to tick.
    pub done: Option<bool>,
}

/// What a reader has to know or do comes first.
pub fn sections(minutes: &Minutes, document: &Document) -> Vec<Block> {
    let (labels, rows) = (Labels::of(document.language), &document.timeline.rows);
    let places: HashMap<&RowId, usize> = rows.iter().map(|row| &row.id).zip(0..).collect();
    let item = |item: &MinutesItem, done| {
        let cited: BTreeSet<usize> =
            item.rows.iter().flat_map(|id| places.get(id)).copied().collect();
        // Rows that follow each other are one passage, with one time.
        let starts = cited.iter().filter(|&&at| at == 0 || !cited.contains(&(at - 1)));
        Block::Item(Item {
            mark: mark(item, labels),
            text: one_line(&item.text),
            assignment: assignment(item, document),
            times: Vec::from_iter(starts.map(|&at| clock(rows[at].start_ms))).join(", "),
            done,
        })
    };
    let plain = |items: &[MinutesItem]| items.iter().map(|each| item(each, None)).collect();

    let mut summary: Vec<Block> = Vec::new();
    let topic = |point: &MinutesItem| shown(point.topic.as_deref());
    for points in minutes.summary.chunk_by(|a, b| topic(a) == topic(b)) {
        // With no heading, points that have no topic would seem to belong to the one above them.
        let other = (!summary.is_empty()).then(|| labels.other_points.to_owned());
        summary.extend(topic(&points[0]).or(other).map(Block::Topic));
        summary.extend(points.iter().map(|point| item(point, None)));
    }
    let actions = minutes.actions.iter().map(|action| item(action, Some(action.done))).collect();
    let sections = [
        section(labels.decisions, plain(&minutes.decisions)),
        section(labels.actions, actions),
        section(labels.summary, summary),
        section(labels.questions, plain(&minutes.questions)),
    ];
    sections.into_iter().flatten().collect()
}

fn mark(item: &MinutesItem, labels: &Labels) -> String {
    match (item.superseded, item.unverified) {
        (true, true) => format!("{} · {}: ", labels.superseded, labels.unverified),
        (true, false) => format!("{}: ", labels.superseded),
        (false, true) => format!("{}: ", labels.unverified),
        (false, false) => String::new(),
    }
}

fn assignment(item: &MinutesItem, document: &Document) -> String {
    let labels = Labels::of(document.language);
    let speaker = || item.owner_speaker.map(|id| name_of(id, document));
    let owner = shown(item.owner.as_deref()).or_else(speaker);
    let day = item.due_date.as_ref().and_then(|date| date.parse().ok()).map(labels.day);
    let due = match (day, shown(item.due.as_deref())) {
        // The date alone would lose the hour.
        (Some(day), Some(said)) if TIME_OF_DAY.is_match(&said) => Some(format!("{day}, “{said}”")),
        (day, said) => day.or(said),
    };
    let named = [(labels.owner, owner), (labels.due, due)].into_iter();
    let named = named.filter_map(|(label, value)| Some(format!("{label}: {}", value?)));
    Vec::from_iter(named).join(" · ")
}

fn shown(text: Option<&str>) -> Option<String> {
    text.map(one_line).filter(|it| !it.is_empty())
}
