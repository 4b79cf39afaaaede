//! What a document says and in what order, whatever the format.

use std::collections::{BTreeSet, HashMap};

use ieum_core::{Minutes, MinutesItem, Row, RowId, text::one_line};
use jiff::{
    ZonedDateTime,
    tz::{Offset, TimeZone},
};

use super::{
    document::Document,
    speakers::attendees,
    transcript::{Entry, clock, entries},
};
use crate::labels::Labels;

/// Every text is one line, and not yet escaped.
pub enum Block {
    Title(String),
    /// Stands in for a title where the transcript is all there is. Plain text goes without.
    BareTitle(&'static str),
    Section(&'static str),
    Topic(String),
    Remark(String),
    Item(Item),
    Row(Entry),
}

pub struct Item {
    pub text: String,
    /// Owner, date and the times that it cites. May be empty.
    pub details: String,
    /// Only an action has a box to tick.
    pub done: Option<bool>,
}

pub fn outline(document: &Document) -> Vec<Block> {
    let labels = Labels::of(document.language);
    let (title, rows) = (title(document, labels), &document.timeline.rows);
    let mut blocks = Vec::from_iter(date(document).map(Block::Remark));
    if let Some((minutes, source)) = document.minutes {
        blocks.extend(attendees(document).map(Block::Remark));
        let is_empty = minutes.items().next().is_none();
        let remark = if is_empty { labels.nothing_said } else { labels.source(source) };
        blocks.push(Block::Remark(remark.to_owned()));
        let heading = minutes.title.as_deref().map(one_line).filter(|it| !it.is_empty());
        blocks.extend(heading.filter(|it| title.as_ref() != Some(it)).map(Block::Remark));
        blocks.extend(sections(minutes, rows, labels));
    }
    // Someone who reads only the minutes has to know what they cannot cover.
    if document.minutes.is_some() || !document.with_transcript {
        let gaps = entries(document).filter(|entry| entry.is_gap);
        let gaps = gaps.map(|gap| timed(clock(gap.start_ms), &gap.text));
        blocks.extend(section(labels.gaps, gaps.collect()));
    }
    let notes = document.shown_notes().iter().map(|note| {
        let text = one_line(&note.text);
        timed(clock(note.at_ms), if text.is_empty() { labels.bookmark } else { &text })
    });
    blocks.extend(section(labels.notes, notes.collect()));

    if title.is_none() && blocks.is_empty() {
        blocks.push(Block::BareTitle(labels.transcript));
    } else {
        blocks.insert(0, Block::Title(title.unwrap_or_else(|| labels.minutes.to_owned())));
        blocks.extend(document.with_transcript.then_some(Block::Section(labels.transcript)));
    }
    if document.with_transcript {
        blocks.extend(entries(document).map(Block::Row));
    }
    blocks
}

fn title(document: &Document, labels: &Labels) -> Option<String> {
    let of_minutes = document
        .minutes
        .into_iter()
        .flat_map(|(minutes, _)| [minutes.title.as_deref().unwrap_or_default(), labels.minutes]);
    [document.title].into_iter().chain(of_minutes).map(one_line).find(|title| !title.is_empty())
}

/// Names its offset, since the file may be passed on to another time zone.
fn date(document: &Document) -> Option<String> {
    let at = jiff::Timestamp::from_millisecond(document.date?.0).ok()?;
    let offset = document.time_zone.map_or(Offset::UTC, |zone| zone.to_offset(at));
    let format = if offset == Offset::UTC { "%Y-%m-%d %H:%M UTC" } else { "%Y-%m-%d %H:%M UTC%:z" };
    Some(ZonedDateTime::new(at, TimeZone::fixed(offset)).strftime(format).to_string())
}

fn sections(minutes: &Minutes, rows: &[Row], labels: &Labels) -> Vec<Block> {
    let places: HashMap<&RowId, usize> = rows.iter().map(|row| &row.id).zip(0..).collect();
    let item = |item: &MinutesItem, done| {
        let named = [(labels.owner, &item.owner), (labels.due, &item.due)].into_iter();
        let named =
            named.filter_map(|(label, value)| Some(format!("{label}: {}", value.as_ref()?)));
        let cited: BTreeSet<usize> =
            item.rows.iter().flat_map(|id| places.get(id)).copied().collect();
        // Rows that follow each other are one passage, with one time.
        let starts = cited.iter().filter(|&&at| at == 0 || !cited.contains(&(at - 1)));
        let times: Vec<String> = starts.map(|&at| clock(rows[at].start_ms)).collect();
        let details: Vec<_> = named.chain((!times.is_empty()).then(|| times.join(", "))).collect();
        let details = one_line(&details.join(" · "));
        // In words and first, so that it is read, and outlasts pasting as plain text.
        let mark = item.superseded.then(|| format!("{}: ", labels.superseded));
        Block::Item(Item { text: mark.unwrap_or_default() + &one_line(&item.text), details, done })
    };
    let plain = |items: &[MinutesItem]| items.iter().map(|each| item(each, None)).collect();

    let mut summary: Vec<Block> = Vec::new();
    let topic =
        |point: &MinutesItem| point.topic.as_deref().map(one_line).filter(|it| !it.is_empty());
    for points in minutes.summary.chunk_by(|a, b| topic(a) == topic(b)) {
        // With no heading, points that have no topic would seem to belong to the one above them.
        let other = (!summary.is_empty()).then(|| labels.other_points.to_owned());
        summary.extend(topic(&points[0]).or(other).map(Block::Topic));
        summary.extend(points.iter().map(|point| item(point, None)));
    }
    let actions = minutes.actions.iter().map(|action| item(action, Some(action.done))).collect();
    let sections = [
        section(labels.summary, summary),
        section(labels.decisions, plain(&minutes.decisions)),
        section(labels.actions, actions),
        section(labels.questions, plain(&minutes.questions)),
    ];
    sections.into_iter().flatten().collect()
}

/// An empty section is left out.
fn section(heading: &'static str, mut blocks: Vec<Block>) -> Vec<Block> {
    if !blocks.is_empty() {
        blocks.insert(0, Block::Section(heading));
    }
    blocks
}

fn timed(time: String, text: &str) -> Block {
    Block::Item(Item { text: format!("{time} {text}"), details: String::new(), done: None })
}
