//! Makes rows of cues: each has one speaker, and a sentence that was cut to fit the screen is whole.

use ieum_core::{Millis, Row, RowId, RowKind, text::is_unspaced};

use super::{
    cue::{Cue, Line, joined},
    speakers::{Voice, Voiced},
};
use crate::{
    export::cues::MAX_CUE_MS,
    labels::Labels,
    text::{END_MARKS, ends_sentence},
};

/// A longer turn becomes several rows, which can each be cited and corrected.
const MAX_ROW_BYTES: usize = 1000;
/// Text whose sentences are longer on average has next to no punctuation.
const MAX_SENTENCE_BYTES: usize = 400;
/// How many rows may begin while one sentence goes on.
const MAX_INTERRUPTIONS: usize = 16;

pub fn of_cues(cues: Vec<Cue>) -> Vec<Voiced> {
    let texts = cues.iter().flat_map(|cue| &cue.lines).map(|line| &line.text);
    let marks: usize = texts.clone().map(|text| text.matches(END_MARKS).count()).sum();
    // With no full stops to go by, the ends of cues are all that parts the sentences.
    let is_punctuated = texts.map(String::len).sum::<usize>() <= marks * MAX_SENTENCE_BYTES;

    let mut rows: Vec<Voiced> = Vec::new();
    for (cue, number) in cues.iter().zip(1..) {
        for next in of_cue(cue, number) {
            let mut recent = rows.iter_mut().rev().take(MAX_INTERRUPTIONS + 1);
            if !(is_punctuated && recent.any(|row| join(row, &next))) {
                rows.push(next);
            }
        }
    }
    rows
}

/// Ieum's own subtitles show their gaps as cues: the kind, and the length.
pub fn gap(text: &str) -> Option<(RowKind, Millis)> {
    Labels::read_gap(text.strip_prefix('[')?.strip_suffix(']')?)
}

/// Several rows of one cue share its time by their length.
fn of_cue(cue: &Cue, number: usize) -> Vec<Voiced> {
    let &Cue { start_ms, end_ms, .. } = cue;
    let id = |part: usize| match part {
        0 => RowId(format!("cue-{number}")),
        _ => RowId(format!("cue-{number}-{}", part + 1)),
    };
    if let Some((kind, length_ms)) = gap(&joined(&cue.lines)) {
        let end_ms = match kind {
            RowKind::Pause { .. } => start_ms,
            _ if end_ms - start_ms == MAX_CUE_MS => start_ms + length_ms.max(MAX_CUE_MS),
            _ => end_ms,
        };
        return vec![(Row { id: id(0), start_ms, end_ms, kind }, None)];
    }
    let parts = parts(&cue.lines);
    let total_len = parts.iter().map(|part| part.text.len()).sum::<usize>() as i64;
    let time = |len: usize| start_ms + Millis((end_ms - start_ms).0 * len as i64 / total_len);
    let mut passed_len = 0;
    let row = |(part, Line { speaker, text }): (usize, Line)| {
        let start_ms = time(passed_len);
        passed_len += text.len();
        let (end_ms, kind) = (time(passed_len), RowKind::speech(text));
        (Row { id: id(part), start_ms, end_ms, kind }, speaker.as_deref().and_then(Voice::called))
    };
    parts.into_iter().enumerate().map(row).collect()
}

/// One speaker's lines together, as far as a row holds them.
fn parts(lines: &[Line]) -> Vec<Line> {
    let mut parts: Vec<Line> = Vec::new();
    for Line { speaker, text } in lines {
        // Broadcast captions mark a new speaker so.
        let mut rest = text.strip_prefix(">> ").unwrap_or(text);
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(piece_len(rest));
            let is_added = parts.last_mut().is_some_and(|last| {
                last.speaker == *speaker && append(&mut last.text, piece.trim_end())
            });
            if !is_added {
                parts.push(Line { speaker: speaker.clone(), text: piece.trim_end().to_owned() });
            }
            rest = after.trim_start();
        }
    }
    parts
}

/// All of the text if a row holds it, and else up to the last sentence or word that fits.
fn piece_len(text: &str) -> usize {
    if text.len() <= MAX_ROW_BYTES {
        return text.len();
    }
    let fitting = &text[..text.floor_char_boundary(MAX_ROW_BYTES)];
    let mut spaces = fitting.rmatch_indices(' ').map(|(at, _)| at);
    let after_sentence = spaces.clone().find(|&at| ends_sentence(&fitting[..at]));
    after_sentence.or_else(|| spaces.next()).unwrap_or(fitting.len())
}

/// Adds `next` to the row, if it goes on with the row's sentence at once.
fn join((row, voice): &mut Voiced, (next, next_voice): &Voiced) -> bool {
    let (RowKind::Speech { text, .. }, Some(more)) = (&mut row.kind, next.text()) else {
        return false;
    };
    // Captions put a sound in brackets, such as `[Music]`.
    let is_open = !ends_sentence(text) && !text.ends_with(']') && !more.starts_with('[');
    let is_joined =
        is_open && row.end_ms == next.start_ms && voice == next_voice && append(text, more);
    if is_joined {
        row.end_ms = next.end_ms;
    }
    is_joined
}

fn append(text: &mut String, more: &str) -> bool {
    if text.len() + more.len() >= MAX_ROW_BYTES {
        return false;
    }
    let is_tight = |letter: char| is_unspaced(letter) || matches!(letter, '、' | '。' | '，');
    if !(text.ends_with(is_tight) && more.starts_with(is_tight)) {
        text.push(' ');
    }
    text.push_str(more);
    true
}
