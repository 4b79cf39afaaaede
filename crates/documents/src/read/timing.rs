//! A cue's line of times.

use std::sync::LazyLock;

use ieum_core::Millis;
use regex::Regex;

use crate::text::pattern;

/// What follows the times places the cue on screen.
static TIMING: LazyLock<Regex> = LazyLock::new(|| {
    let time = r"(?:([0-9]{1,4}):)?([0-5]?[0-9]):([0-5]?[0-9])(?:[.,]([0-9]{1,9}))?";
    pattern(&format!(r"^{time}\s*-->\s*{time}(?:\s|$)"))
});
static DAMAGED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^-?[0-9]+:[0-9]+[:.,][0-9:.,\s]*[-–—]+\s?>|-->\s*[0-9]+:[0-9]+[:.,]")
});

/// A start and an end, as they are written.
pub struct Timing<'a>([Time<'a>; 2]);

struct Time<'a> {
    hours: &'a str,
    minutes: &'a str,
    seconds: &'a str,
    fraction: &'a str,
}

/// Whether the line was meant for times, even if it is damaged.
pub fn is_meant_as_timing(line: &str) -> bool {
    TIMING.is_match(line) || DAMAGED.is_match(line)
}

/// Teams pads no field, so its `0:0:3.90` is 3 s and 90 ms, where others' `00:00:03.90` has 900 ms.
/// Past the tenth minute the two can look alike, so the whole file is judged.
pub fn are_unpadded(timings: &[Option<Timing>]) -> bool {
    let mut times = timings.iter().flatten().flat_map(|timing| &timing.0);
    let is_short =
        |it: &Time| !it.hours.is_empty() && (it.minutes.len() == 1 || it.seconds.len() == 1);
    let is_decimal =
        |it: &Time| it.fraction.len() > 3 || it.fraction.len() == 2 && it.fraction < "1";
    times.clone().any(is_short) && !times.any(is_decimal)
}

impl<'a> Timing<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let found = TIMING.captures(line)?;
        Some(Self([1, 5].map(|first| {
            let [hours, minutes, seconds, fraction] =
                [0, 1, 2, 3].map(|part| found.get(first + part).map_or("", |it| it.as_str()));
            Time { hours, minutes, seconds, fraction }
        })))
    }

    pub fn start_and_end(&self, is_unpadded: bool) -> [Millis; 2] {
        self.0.each_ref().map(|&Time { hours, minutes, seconds, fraction }| {
            let ms =
                if is_unpadded { number(fraction) } else { number(&format!("{fraction:0<3.3}")) };
            clock(hours, minutes, seconds) + Millis(ms)
        })
    }
}

/// Each is a few digits, or none.
pub fn clock(hours: &str, minutes: &str, seconds: &str) -> Millis {
    Millis::seconds((number(hours) * 60 + number(minutes)) * 60 + number(seconds))
}

fn number(digits: &str) -> i64 {
    digits.parse().unwrap_or(0)
}
