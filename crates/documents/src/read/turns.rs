//! Text in which each turn stands under its speaker and its start, and has no end.
//!
//! | program | above a turn |
//! | --- | --- |
//! | Teams, Otter | `Ann Lee   0:03` |
//! | ClovaNote | `참석자 1 00:03`, or the time alone |
//! | Zoom's saved captions | `[Ann Lee] 14:00:03`, the time of day |

use std::sync::LazyLock;

use ieum_core::Millis;
use regex::Regex;
use unicode_width::UnicodeWidthStr;

use super::{
    cue::{Cue, clean},
    error::ReadError,
    heading::{self, Heading},
    names::{count, reads_as_name},
    timing::clock,
};
use crate::text::{ends_sentence, pattern};

static OPENING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:(\S.*?)\s+)?(?:([0-9]{1,2}):)?([0-9]{1,3}):([0-5][0-9])$"));
/// What a program writes among the turns, and nobody said.
static NOTICE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?:^|\s)(?:started|stopped) transcription$|^clovanote\.\S+$|^Transcribed by http\S+$")
});
/// Bounds the line above a turn, and a notice.
const MAX_SHORT_LINE_BYTES: usize = 320;
/// A text with more above its first turn is some other document.
const MAX_HEADING_LINES: usize = 12;
/// A turn lasts until the next, or as long as a slow speaker would take over it.
const SLOW_MS_PER_COLUMN: i64 = 120;
const MIN_TURN_MS: Millis = Millis::seconds(1);
const HALF_DAY_MS: Millis = Millis::seconds(12 * 3600);

struct Opening {
    /// May be empty.
    name: String,
    at_ms: Millis,
    is_time_of_day: bool,
}

pub fn may_open_turn(line: &str) -> bool {
    Opening::parse(line).is_some()
}

pub fn cues(lines: &[&str]) -> Result<(Vec<Cue>, Heading), ReadError> {
    let mut openings = openings(lines);
    count_from_the_start(&mut openings);
    let first = openings.first().ok_or(ReadError::UnknownFormat)?.0;
    let above = Vec::from_iter(lines[..first].iter().copied().filter(|line| !line.is_empty()));
    if above.len() > MAX_HEADING_LINES {
        return Err(ReadError::UnknownFormat);
    }
    let spoken = &lines[..end_of_speech(lines, &openings)];
    let turn = |(number, (index, opening)): (usize, &(usize, Opening))| {
        let next = openings.get(number + 1);
        let said = &spoken[index + 1..next.map_or(spoken.len(), |next| next.0)];
        let mut cue = Cue::new(opening.at_ms, opening.at_ms);
        for line in said.iter().filter(|line| !is_notice(line)) {
            cue.push(Some(&*opening.name).filter(|name| !name.is_empty()), line);
        }
        let columns: usize = cue.lines.iter().map(|line| line.text.width()).sum();
        let slow_ms = MIN_TURN_MS + Millis(columns as i64 * SLOW_MS_PER_COLUMN);
        let room_ms = next.map_or(slow_ms, |next| next.1.at_ms - opening.at_ms);
        cue.end_ms += room_ms.clamp(MIN_TURN_MS, slow_ms);
        cue
    };
    let cues: Vec<Cue> = openings.iter().enumerate().map(turn).collect();
    if cues.iter().all(|cue| cue.lines.is_empty()) {
        return Err(ReadError::UnknownFormat);
    }
    Ok((cues, Heading::read(&above)))
}

/// With their lines' indexes. Speech may end in a time too, as "Let's meet at 10:30" does.
fn openings(lines: &[&str]) -> Vec<(usize, Opening)> {
    let body = lines.iter().enumerate().skip(heading::known_len(lines));
    let mut found: Vec<_> =
        body.filter_map(|(index, line)| Some((index, Opening::parse(line)?))).collect();
    let uses = count(found.iter().map(|(_, opening)| opening.name.clone()));
    let opens_block = |index: usize| index == 0 || lines[index - 1].is_empty();
    let has_blocks = found.iter().filter(|it| opens_block(it.0)).count() * 2 > found.len();
    found.retain(|(index, Opening { name, is_time_of_day, .. })| {
        let is_known = uses[name] > 1 || reads_as_name(name);
        let has_text_below = lines.get(index + 1).is_some_and(|line| !line.is_empty());
        // The first turn may follow the heading at once.
        let has_its_place = opens_block(*index) || *index <= MAX_HEADING_LINES && uses[name] > 1;
        *is_time_of_day
            || if has_blocks { has_its_place && (is_known || has_text_below) } else { is_known }
    });
    found
}

/// Times of day become times since the first, also past midnight, or noon on a 12-hour clock.
fn count_from_the_start(openings: &mut Vec<(usize, Opening)>) {
    if openings.iter().filter(|it| it.1.is_time_of_day).count() * 2 <= openings.len() {
        return;
    }
    // Zoom writes the time alone for a voice that it cannot place.
    openings.retain(|(_, opening)| opening.is_time_of_day || opening.name.is_empty());
    let (mut previous_ms, mut passed_ms) = (openings[0].1.at_ms, Millis::ZERO);
    for (_, opening) in openings {
        // A line may also be a little earlier than the one above it.
        let slack_ms = Millis::seconds(600);
        let step_ms = (opening.at_ms - previous_ms + slack_ms).0.rem_euclid(HALF_DAY_MS.0);
        passed_ms += Millis(step_ms) - slack_ms;
        previous_ms = opening.at_ms;
        opening.at_ms = passed_ms.max(Millis::ZERO);
    }
}

/// Teams ends with a paragraph that names who stopped the transcript, in the user's language.
fn end_of_speech(lines: &[&str], openings: &[(usize, Opening)]) -> usize {
    let mut filled = (0..lines.len()).rev().filter(|&index| !lines[index].is_empty());
    let (Some(last), Some(before)) = (filled.next(), filled.next()) else { return lines.len() };
    let has_speech_above = openings.last().is_some_and(|(index, _)| *index < before);
    let text = clean(lines[last]);
    let is_about = |name: &str| !name.is_empty() && text.starts_with(name);
    let is_closing = has_speech_above
        && before + 1 < last
        && text.len() <= MAX_SHORT_LINE_BYTES
        && !ends_sentence(&text)
        && openings.iter().any(|(_, opening)| is_about(&opening.name));
    if is_closing { last } else { lines.len() }
}

fn is_notice(line: &str) -> bool {
    line.len() <= MAX_SHORT_LINE_BYTES && NOTICE.is_match(line)
}

impl Opening {
    fn parse(line: &str) -> Option<Self> {
        if line.len() > MAX_SHORT_LINE_BYTES || !line.ends_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let found = OPENING.captures(line)?;
        let [name, hours, minutes, seconds] =
            [1, 2, 3, 4].map(|part| found.get(part).map_or("", |it| it.as_str()));
        let bracketed = name.strip_prefix('[').and_then(|name| name.strip_suffix(']'));
        (!name.contains("-->")).then(|| Self {
            name: clean(bracketed.unwrap_or(name)),
            at_ms: clock(hours, minutes, seconds),
            is_time_of_day: bracketed.is_some() && !hours.is_empty(),
        })
    }
}
