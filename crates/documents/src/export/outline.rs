//! What a document says and in what order, whatever the format.

use ieum_core::text::one_line;
use jiff::tz::Offset;

use super::{
    document::Document,
    items::{Item, sections},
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

pub fn outline(document: &Document) -> Vec<Block> {
    let labels = Labels::of(document.language);
    let title = title(document, labels);
    let mut blocks = Vec::from_iter(date(document).map(Block::Remark));
    blocks.extend(document.recorded_by().map(Block::Remark));
    if let Some((minutes, source)) = document.minutes {
        blocks.extend(attendees(document).map(Block::Remark));
        let is_empty = minutes.items().next().is_none();
        let remark = if is_empty { labels.nothing_said } else { labels.source(source) };
        blocks.push(Block::Remark(remark.to_owned()));
        let heading = minutes.title.as_deref().map(one_line).filter(|it| !it.is_empty());
        blocks.extend(heading.filter(|it| title.as_ref() != Some(it)).map(Block::Remark));
        blocks.extend(sections(minutes, document));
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
    let Some(start) = document.local_start() else {
        return document.local_day().map(|day| day.to_string());
    };
    let is_utc = start.offset() == Offset::UTC;
    let format = if is_utc { "%Y-%m-%d %H:%M UTC" } else { "%Y-%m-%d %H:%M UTC%:z" };
    Some(start.strftime(format).to_string())
}

/// An empty section is left out.
pub fn section(heading: &'static str, mut blocks: Vec<Block>) -> Vec<Block> {
    if !blocks.is_empty() {
        blocks.insert(0, Block::Section(heading));
    }
    blocks
}

fn timed(time: String, text: &str) -> Block {
    Block::Item(Item { text: format!("{time} {text}"), ..Item::default() })
}
