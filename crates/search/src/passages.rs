//! A meeting as passages: a few turns of speech, an item of the minutes, a note, or its title.

use std::collections::{HashMap, HashSet};

use ieum_core::{Millis, Minutes, MinutesItem, Note, NoteId, Row, RowId, Timeline};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

/// About 65 words of English, or half a minute of talk in either language.
const PASSAGE_BYTES: usize = 330;
/// A passage begins at each row whose number is a multiple of this. So a correction moves the borders
/// of a few passages at most, and the others keep their vectors.
const ROWS_PER_SECTION: i64 = 48;

/// Where a passage is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PassageKind {
    Speech,
    Decision,
    Action,
    /// Another item of the minutes.
    Minutes,
    Note,
    Title,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    pub kind: PassageKind,
    /// Only speech has more than one.
    pub lines: Vec<Line>,
    /// The rows that it is made of, or that it cites.
    pub rows: Vec<RowId>,
    pub note: Option<NoteId>,
    /// It is a decision of the minutes that no check doubts, or has a row that one cites.
    pub decides: bool,
    /// A later decision replaced that.
    pub superseded: bool,
    /// It is an item of the minutes that a check doubts.
    pub unverified: bool,
    /// It is an action that somebody ticked off.
    pub done: bool,
}

/// A row, a part of a long one, or all the text of a passage that is not speech.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub row: Option<RowId>,
    pub start_ms: Option<Millis>,
    /// The name of whoever said it or, for an action, of its owner.
    pub speaker: Option<String>,
    pub text: String,
}

/// All of a meeting's passages. Speech comes last, and in order.
pub fn passages(
    title: &str,
    timeline: &Timeline,
    notes: &[Note],
    minutes: Option<&Minutes>,
) -> Vec<Passage> {
    let none = Minutes::default();
    let minutes = minutes.unwrap_or(&none);
    let plain = |text: &str| Line { text: text.into(), ..Line::default() };
    let titles = [title].into_iter().chain(minutes.title.as_deref().filter(|&it| it != title));
    let mut all = Vec::from_iter(titles.map(|it| Passage::of(PassageKind::Title, plain(it))));
    all.extend(notes.iter().map(|note| {
        let line = Line { start_ms: Some(note.at_ms), ..plain(&note.text) };
        Passage { note: Some(note.id), ..Passage::of(PassageKind::Note, line) }
    }));
    let rows = HashMap::from_iter(timeline.rows.iter().map(|row| (&row.id, row)));
    for (kind, items) in [
        (PassageKind::Decision, &minutes.decisions),
        (PassageKind::Action, &minutes.actions),
        (PassageKind::Minutes, &minutes.summary),
        (PassageKind::Minutes, &minutes.questions),
    ] {
        all.extend(items.iter().map(|item| of_item(kind, item, &rows, timeline)));
    }
    all.retain(|passage| !passage.lines[0].text.trim().is_empty());

    let [standing, replaced] = [false, true].map(|superseded| {
        let decisions = minutes.decisions.iter().filter(|it| it.superseded == superseded);
        decisions.filter(|it| !it.unverified).flat_map(|it| &it.rows).collect::<HashSet<_>>()
    });
    all.extend(of_speech(timeline).into_iter().map(|passage| {
        let [stands, is_replaced] =
            [&standing, &replaced].map(|cited| passage.rows.iter().any(|row| cited.contains(row)));
        Passage { decides: stands || is_replaced, superseded: is_replaced && !stands, ..passage }
    }));
    all
}

/// Whether each of the passages that are `gone`, by key, is the start of one that is `present`.
pub fn have_only_grown(gone: &[i64], present: &[Passage]) -> bool {
    let mut gone = HashSet::<_>::from_iter(gone);
    for passage in present.iter().rev() {
        if gone.is_empty() {
            break;
        }
        for lines in 1..passage.lines.len() {
            gone.remove(&key_of(&passage.lines[..lines]));
        }
    }
    gone.is_empty()
}

impl Passage {
    /// Its lines, each on one of its own.
    pub fn text(&self) -> String {
        text_of(&self.lines)
    }

    /// Names its text, and so its vectors.
    pub fn key(&self) -> i64 {
        key_of(&self.lines)
    }

    /// As one with the speech that comes next.
    pub fn followed_by(mut self, next: Self) -> Self {
        let stands = [&self, &next].iter().any(|it| it.decides && !it.superseded);
        self.decides |= next.decides;
        self.superseded = self.decides && !stands;
        next.lines.into_iter().for_each(|line| self.push(line));
        self
    }

    fn of(kind: PassageKind, line: Line) -> Self {
        let (rows, lines) = (Vec::from_iter(line.row.clone()), vec![line]);
        let [decides, superseded, unverified, done] = [false; 4];
        Self { kind, lines, rows, note: None, decides, superseded, unverified, done }
    }

    fn push(&mut self, line: Line) {
        match self.lines.last_mut().filter(|last| last.row == line.row) {
            Some(last) => last.text = format!("{} {}", last.text, line.text),
            None => {
                self.rows.extend(line.row.clone());
                self.lines.push(line);
            }
        }
    }
}

fn text_of(lines: &[Line]) -> String {
    Vec::from_iter(lines.iter().map(|line| line.text.as_str())).join("\n")
}

fn key_of(lines: &[Line]) -> i64 {
    i64::from_le_bytes(Sha256::digest(text_of(lines)).as_slice().as_chunks().0[0])
}

fn of_item(
    kind: PassageKind,
    item: &MinutesItem,
    rows: &HashMap<&RowId, &Row>,
    timeline: &Timeline,
) -> Passage {
    let cited = Vec::from_iter(item.rows.iter().filter(|id| rows.contains_key(id)).cloned());
    let first = cited.first().map(|id| line(rows[id], "", timeline)).unwrap_or_default();
    let parts = [item.topic.as_deref(), Some(item.text.as_str()), item.due.as_deref()];
    let text = Vec::from_iter(parts.into_iter().flatten()).join(" · ");
    let speaker = if kind == PassageKind::Action { item.owner.clone() } else { first.speaker };
    let passage = Passage::of(kind, Line { text, speaker, ..first });
    let decides = kind == PassageKind::Decision && !item.unverified;
    Passage {
        rows: cited,
        decides,
        superseded: item.superseded,
        unverified: item.unverified,
        done: item.done,
        ..passage
    }
}

fn of_speech(timeline: &Timeline) -> Vec<Passage> {
    let (mut all, mut bytes) = (Vec::<Passage>::new(), 0);
    for row in &timeline.rows {
        let begins_section = row.id.speech_number().is_some_and(|it| it % ROWS_PER_SECTION == 0);
        for (number, piece) in pieces(row.text().unwrap_or_default()).enumerate() {
            // A few words, such as a question, stay with what follows them.
            let is_full = bytes >= PASSAGE_BYTES / 3 && bytes + piece.len() > PASSAGE_BYTES;
            let line = line(row, piece, timeline);
            match all.last_mut().filter(|_| !(is_full || begins_section && number == 0)) {
                Some(open) => open.push(line),
                None => {
                    all.push(Passage::of(PassageKind::Speech, line));
                    bytes = 0;
                }
            }
            bytes += piece.len() + 1;
        }
    }
    all
}

fn line(row: &Row, text: &str, timeline: &Timeline) -> Line {
    let speaker = timeline.speakers.iter().find(|it| Some(it.speaker.id) == row.speaker());
    Line {
        row: Some(row.id.clone()),
        start_ms: Some(row.start_ms),
        speaker: speaker.and_then(|it| it.speaker.name.clone()),
        text: text.into(),
    }
}

/// A long row in even pieces, cut between words where it has any.
fn pieces(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let even = rest.ceil_char_boundary(rest.len() / rest.len().div_ceil(PASSAGE_BYTES).max(1));
        let space = rest[even..].find(' ').filter(|&after| after < PASSAGE_BYTES / 3);
        let (piece, after) = rest.split_at(even + space.unwrap_or(0));
        rest = after;
        (!piece.is_empty()).then_some(piece)
    })
}
