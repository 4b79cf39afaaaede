//! The material as lines of a prompt.

use std::iter;

use ieum_core::{Note, text::one_line};

use super::{material::Material, point::Point, speakers::Speakers};

/// A longer row becomes several lines, so that any line fits any context.
const MAX_LINE_TOKENS: usize = 150;
/// A line's number and line break.
const LINE_TOKENS: usize = 4;

#[derive(Clone, Default)]
pub struct Line {
    /// What a citation of this line stands for, as indexes into the rows. None if it has no number.
    pub rows: Vec<usize>,
    /// Without the number, which counts from 1 in each prompt.
    pub text: String,
    /// Of speech: the words alone, with no speaker and no quotes.
    pub said: String,
}

/// Lines as the user's message.
pub struct Listing {
    pub data: String,
    /// What each numbered line stands for, as indexes into the rows.
    pub citable: Vec<Vec<usize>>,
}

impl Line {
    pub fn unnumbered(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn tokens(&self) -> usize {
        tokens(&self.text) + LINE_TOKENS
    }
}

impl Listing {
    pub fn of(lines: &[Line]) -> Self {
        let (mut data, mut citable) = (String::new(), Vec::new());
        for line in lines {
            if !line.rows.is_empty() {
                citable.push(line.rows.clone());
                data += &format!("{} ", citable.len());
            }
            data += &format!("{}\n", line.text);
        }
        Self { data, citable }
    }

    /// The rows that a number in a reply stands for. A number that no line has stands for none.
    pub fn rows_of(&self, number: i64) -> &[usize] {
        let index = usize::try_from(number).ok().and_then(|number| number.checked_sub(1));
        index.and_then(|index| self.citable.get(index)).map_or(&[], Vec::as_slice)
    }
}

/// Speech, gaps and notes, in order of time. With no speech there are no lines.
pub fn of_transcript(material: &Material) -> Vec<Line> {
    let mut notes: Vec<&Note> = material.notes.iter().collect();
    notes.sort_by_key(|note| note.at_ms);
    let mut notes = notes.into_iter().peekable();
    let (speakers, mut lines) = (Speakers::of(material), Vec::new());
    for (index, row) in material.rows.iter().enumerate() {
        lines.extend(iter::from_fn(|| notes.next_if(|n| n.at_ms < row.start_ms)).flat_map(of_note));
        let label = row.speaker().and_then(|id| speakers.label(id));
        let who = label.map(|label| quote(label) + ": ").unwrap_or_default();
        let line =
            |said: String| Line { rows: vec![index], text: who.clone() + &quote(&said), said };
        match row.text() {
            Some(text) => lines.extend(pieces(text).map(line)),
            None => lines.push(Line::unnumbered("gap")),
        }
    }
    lines.extend(notes.flat_map(of_note));
    if !has_speech(&lines) {
        lines.clear();
    }
    lines
}

pub fn of_point(point: &Point) -> Line {
    let topic = point.topic.as_ref().map(|topic| format!("{topic}: ")).unwrap_or_default();
    Line { rows: point.rows.clone(), text: quote(&(topic + &point.text)), ..Line::default() }
}

fn has_speech(lines: &[Line]) -> bool {
    lines.iter().any(|line| !line.rows.is_empty())
}

/// A JSON string, which no text can break out of. Servers take `<|im_end|>` and `[INST]` for the
/// model's own control tokens wherever they stand, so those brackets are escaped as well.
pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('<', r"\u003c").replace('[', r"\u005b")
}

/// A guess on the high side for today's models, whose tokenizers are not at hand.
pub fn tokens(text: &str) -> usize {
    text.chars().map(thirds_of_token).sum::<usize>().div_ceil(3)
}

fn thirds_of_token(letter: char) -> usize {
    [1, 2, 4, 9][letter.len_utf8() - 1]
}

fn of_note(note: &Note) -> Vec<Line> {
    let line = |text: String| Line::unnumbered(format!("note {}", quote(&text)));
    let lines = Vec::from_iter(pieces(&note.text).map(line));
    if lines.is_empty() { vec![Line::unnumbered("bookmark")] } else { lines }
}

/// Cut between words where there are any.
fn pieces(text: &str) -> impl Iterator<Item = String> {
    let mut rest = one_line(text);
    iter::from_fn(move || {
        let mut thirds = 0;
        let too_far = rest.find(|letter| {
            thirds += thirds_of_token(letter);
            thirds > 3 * MAX_LINE_TOKENS
        });
        let end = too_far.map_or(rest.len(), |at| rest[..at].rfind(' ').map_or(at, |at| at + 1));
        (end > 0).then(|| rest.drain(..end).as_str().trim_end().to_owned())
    })
}
