//! Gives each row of text to one person.

use std::ops::Range;

use ieum_core::Samples;

use super::SpeakerTurn;
use crate::{Segment, check::speaking_time, time::ms};

/// A row is split only between people who each speak alone in it for this long. Less may be a slip
/// in the row's times, or a "mm" that has no text.
const OWN_ROW: usize = ms(700);
/// Words have no times, so a split is placed by the length of the text. It moves up to this far in
/// order to follow a punctuation mark.
const TO_PUNCTUATION: usize = ms(1000);
/// A row with no turn under it goes to the nearest one within this distance.
const REACH: Samples = Samples::seconds(2);

/// A part of a row in which the same people speak throughout.
struct Stretch {
    range: Range<usize>,
    /// None if there are several.
    only: Option<usize>,
}

/// The rows, split where the speaker changes, each with its speaker if a turn is near. No word is
/// lost or moved, and the parts of a row cover the same time as it did.
pub fn attribute(segments: Vec<Segment>, turns: &[SpeakerTurn]) -> Vec<(Segment, Option<usize>)> {
    let mut rows = Vec::new();
    for mut segment in segments {
        let (from, to) = (segment.start - REACH, segment.end + REACH);
        let near =
            Vec::from_iter(turns.iter().filter(|it| from < it.range.end && it.range.start < to));
        while let Some((first, speaker)) = split_off_first(&mut segment, &near) {
            rows.push((first, Some(speaker)));
        }
        let speaker = main_speaker(&segment, &near);
        rows.push((segment, speaker));
    }
    rows
}

/// Takes what comes before the first change of speaker out of `segment`.
fn split_off_first(segment: &mut Segment, turns: &[&SpeakerTurn]) -> Option<(Segment, usize)> {
    let stretches = stretches(segment, turns);
    let solos = Vec::from_iter(stretches.iter().filter(|it| it.only.is_some()));
    let long = Vec::from_iter(
        (solos.chunk_by(|a, b| a.only == b.only))
            .filter(|run| run.iter().map(|it| it.range.len()).sum::<usize>() >= OWN_ROW),
    );
    let [before, after] = long.array_windows().find(|[a, b]| a[0].only != b[0].only)?;
    let (speaker, border) =
        (before[0].only?, before.last()?.range.end.midpoint(after[0].range.start));

    let voice_until = |end: usize| {
        stretches.iter().map(|it| it.range.end.min(end).saturating_sub(it.range.start)).sum()
    };
    let at = text_border(&segment.text, voice_until(border), voice_until(usize::MAX))?;
    let (text, rest) = segment.text.split_at(at);
    let border = Samples(border as i64);
    let first = Segment { end: border, text: text.trim_end().into(), ..*segment };
    *segment = Segment { start: border, text: rest.trim_start().into(), ..*segment };
    Some((first, speaker))
}

/// The parts of `segment` in which anybody speaks, in order.
fn stretches(segment: &Segment, turns: &[&SpeakerTurn]) -> Vec<Stretch> {
    let ends = turns.iter().flat_map(|turn| [turn.range.start, turn.range.end]);
    let mut borders = Vec::from_iter(ends.map(|at| at.max(segment.start).min(segment.end)));
    borders.sort();
    borders.dedup();
    let stretch = |&[start, end]: &[Samples; 2]| {
        let mut speaking = turns.iter().filter(|turn| turn.range.contains(&start));
        let first = speaking.next()?.speaker;
        let only = speaking.next().is_none().then_some(first);
        Some(Stretch { range: start.0 as usize..end.0 as usize, only })
    };
    borders.array_windows().filter_map(stretch).collect()
}

/// The place between two words that is reached after `before` of the text's `voice`.
fn text_border(text: &str, before: usize, voice: usize) -> Option<usize> {
    let has_words = |text: &str| text.contains(char::is_alphanumeric);
    // Chinese and Japanese have no spaces.
    let breaks = text.match_indices([' ', '。', '，', '、', '？', '！']);
    let places = breaks.map(|(at, mark)| at + mark.len());
    let whole = speaking_time(text).max(1) as u64;
    let cost = |&at: &usize| {
        let reached = (voice as u64 * speaking_time(&text[..at]) as u64 / whole) as usize;
        let follows_word = text[..at].trim_end().ends_with(char::is_alphanumeric);
        reached.abs_diff(before) + if follows_word { TO_PUNCTUATION } else { 0 }
    };
    places.filter(|&at| has_words(&text[..at]) && has_words(&text[at..])).min_by_key(cost)
}

/// Who speaks longest in `segment`, or else nearest to it. Of two, the one who had the floor first.
fn main_speaker(segment: &Segment, turns: &[&SpeakerTurn]) -> Option<usize> {
    // Negative where there is a gap between them.
    let shared =
        |turn: &SpeakerTurn| turn.range.end.min(segment.end) - turn.range.start.max(segment.start);
    let time_of = |speaker: usize| -> i64 {
        turns.iter().filter(|it| it.speaker == speaker).map(|it| shared(it).0.max(0)).sum()
    };
    let best = turns.iter().rev().max_by_key(|turn| (time_of(turn.speaker), shared(turn)));
    best.map(|turn| turn.speaker)
}
