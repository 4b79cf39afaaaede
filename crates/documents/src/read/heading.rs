//! The title and the date above a transcript's first turn.

use std::sync::LazyLock;

use ieum_core::Timestamp;
use jiff::{
    civil::{Date, DateTime},
    tz::Offset,
};
use regex::{Captures, Regex};

use super::cue::{clean, short};
use crate::text::{ends_sentence, pattern};

pub const MAX_TITLE_CHARS: usize = 200;
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/// What programs call a meeting that has no title.
const PLACEHOLDERS: [&str; 5] = ["Transcript", "New note", "새로운 노트", "대화 기록", "기록"];

/// At the start of a line. `03/02/2026` is not among them, since it is two different days.
static DATES: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    let (year, day) = ("(?<year>[0-9]{4})", "(?<day>[0-9]{1,2})(?:st|nd|rd|th)?");
    let month = format!(r"(?<month>{})[a-z]*\.?", MONTHS.join("|"));
    let label = r"(?:(?:date|일시|날짜) ?: ?)?(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";
    [
        format!(r"{year}[-./년年] ?(?<month>[0-9]{{1,2}})[-./월月] ?{day}(?:[^0-9]|$)"),
        format!(r"{month} {day},? {year}"),
        format!(r"{day}\.? {month},? {year}"),
    ]
    .map(|date| pattern(&format!("(?i)^{label}{date}")))
});
static TIME: LazyLock<Regex> = LazyLock::new(|| pattern("[0-9]:[0-9]{2}"));
/// As in `Weekly-20260302_100000-Meeting Recording`.
static TEAMS_SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
    pattern("-(?<year>[0-9]{4})(?<month>[0-9]{2})(?<day>[0-9]{2})_[0-9]{6}(?:UTC)?(?:-|$)")
});

#[derive(Default)]
pub struct Heading {
    pub title: Option<String>,
    pub held_on: Option<Date>,
    pub held_at: Option<Timestamp>,
}

impl Heading {
    /// None of the lines is empty.
    pub fn read(lines: &[&str]) -> Self {
        let first = lines.first().map(|line| clean(line)).unwrap_or_default();
        let suffix = TEAMS_SUFFIX.captures(&first);
        let title = &first[..suffix.as_ref().map_or(first.len(), |it| it.get_match().start())];
        let is_title = !title.is_empty()
            && !PLACEHOLDERS.iter().any(|it| it.eq_ignore_ascii_case(title))
            && !is_date_and_time(title);
        // A title may name another day. Teams' suffix is in local time, and its date line in UTC.
        let mut dates = lines.iter().skip(1).chain(lines.first()).filter_map(|line| date(line));
        Self {
            title: is_title.then(|| short(title, MAX_TITLE_CHARS)),
            held_on: suffix.as_ref().and_then(day).or_else(|| dates.next()),
            held_at: lines.iter().find_map(|line| teams_moment(line)).filter(|_| suffix.is_none()),
        }
    }
}

/// How many lines are surely the heading's, though they may end in a time as a turn's opening does.
pub fn known_len(lines: &[&str]) -> usize {
    let mut first = lines.iter().enumerate().filter(|(_, line)| !line.is_empty()).take(3);
    first.find(|(_, line)| is_date_and_time(line)).map_or(0, |(index, _)| index + 1)
}

fn is_date_and_time(line: &str) -> bool {
    date(line).is_some() && TIME.is_match(line) && !ends_sentence(line)
}

/// As in `March 2, 2026, 11:30PM`.
fn teams_moment(line: &str) -> Option<Timestamp> {
    let time = DateTime::strptime("%B %d, %Y, %I:%M%p", clean(line)).ok()?;
    Some(Timestamp(Offset::UTC.to_timestamp(time).ok()?.as_millisecond()))
}

fn date(line: &str) -> Option<Date> {
    let line = clean(line);
    DATES.iter().find_map(|pattern| day(&pattern.captures(&line)?))
}

fn day(found: &Captures) -> Option<Date> {
    let month = &found["month"];
    let by_name = || MONTHS.iter().zip(1..).find(|it| it.0.eq_ignore_ascii_case(month));
    let month = month.parse().ok().or_else(|| by_name().map(|it| it.1))?;
    Date::new(found["year"].parse().ok()?, month, found["day"].parse().ok()?).ok()
}
