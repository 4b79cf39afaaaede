//! Dates, times and lengths as a feed writes them.

use std::rc::Rc;

use ieum_core::{Millis, Timestamp};
use jiff::{
    Span,
    civil::{DateTime, date},
    tz::{AmbiguousOffset, Offset, TimeZone},
};

pub const DAY: Millis = Millis::days(1);

/// What a clock shows, counted from when it showed the start of 1970. Events repeat by the clock.
pub type Wall = Millis;

#[derive(Clone)]
pub struct Time {
    pub wall: Wall,
    pub zone: Zone,
    /// It names a day, and no time of day.
    pub is_day: bool,
}

#[derive(Clone)]
pub enum Zone {
    /// That of whoever reads it. Until then it counts as UTC.
    Floating,
    Utc,
    Fixed(Millis),
    Known(TimeZone),
    /// One that the feed defines, by its changes in order.
    Defined(Rc<[OffsetChange]>),
}

pub struct OffsetChange {
    /// By the clock before the change.
    pub at: Wall,
    pub from: Millis,
    pub to: Millis,
}

/// Days go by the clock, so one may have 23 hours. The rest is time that really passes.
#[derive(Clone, Copy, Default)]
pub struct Length {
    pub days: Millis,
    pub exact: Millis,
}

impl Time {
    /// Reads `20260309`, `20260309T100000` in `zone`, or `20260309T100000Z`.
    pub fn parse(text: &str, zone: &Zone) -> Option<Self> {
        let (text, zone) = match text.trim().strip_suffix(['Z', 'z']) {
            Some(text) => (text, &Zone::Utc),
            None => (text.trim(), zone),
        };
        let time = Self { wall: wall_of(text.parse().ok()?), zone: zone.clone(), is_day: false };
        Some(if text.contains(['T', 't']) { time } else { time.day() })
    }

    pub fn moment(&self) -> Timestamp {
        self.zone.moment(self.wall)
    }

    /// The day that it is in, by its own clock.
    pub fn day(&self) -> Self {
        Self { wall: midnight(self.wall), zone: Zone::Floating, is_day: true }
    }

    /// The day that it stands for in an all-day series. Outlook writes the local midnight in UTC,
    /// and names no zone. Nearly everybody lives between ten hours west and thirteen east.
    pub fn day_of_series(&self) -> Wall {
        let lead = if matches!(self.zone, Zone::Utc) { 13 * 3600 + 1800 } else { 0 };
        midnight(self.wall + Millis::seconds(lead))
    }

    pub fn at(&self, wall: Wall) -> Self {
        Self { wall, ..self.clone() }
    }

    pub fn after(&self, length: Length) -> Timestamp {
        self.zone.moment(self.wall + length.days) + length.exact
    }
}

impl Zone {
    /// A time that the clock skips, or shows twice, has the offset from before the change.
    pub fn moment(&self, wall: Wall) -> Timestamp {
        let offset = match self {
            Self::Floating | Self::Utc => Millis::ZERO,
            Self::Fixed(offset) => *offset,
            Self::Known(zone) => known_offset(zone, wall).unwrap_or_default(),
            Self::Defined(changes) => {
                let is_past = |it: &OffsetChange| it.at + (it.to - it.from).max(Millis(0)) <= wall;
                match changes.partition_point(is_past) {
                    0 => changes.first().map(|first| first.from).unwrap_or_default(),
                    count => changes[count - 1].to,
                }
            }
        };
        Timestamp((wall - offset).0)
    }

    /// What the clock shows at `moment`. The first guess is off only around a change.
    pub fn wall(&self, moment: Timestamp) -> Wall {
        let improve = |guess: Wall| guess + (moment - self.moment(guess));
        improve(improve(Millis(moment.0)))
    }
}

impl Length {
    /// Reads `PT1H30M` or `P2D`.
    pub fn parse(text: &str) -> Option<Self> {
        let span: Span = text.trim().parse().ok()?;
        let days = 7 * i64::from(span.get_weeks()) + i64::from(span.get_days());
        let minutes = 60 * i64::from(span.get_hours()) + span.get_minutes();
        let exact = Millis::seconds(60 * minutes + span.get_seconds());
        Some(Self { days: Millis(days * DAY.0), exact })
    }

    pub fn between(start: &Time, end: &Time) -> Self {
        let end = if start.is_day { Timestamp(end.wall.0) } else { end.moment() };
        Self { days: Millis::ZERO, exact: end - start.moment() }
    }

    pub fn total(self) -> Millis {
        self.days + self.exact
    }
}

pub fn wall_of(time: DateTime) -> Wall {
    Millis::seconds(time.duration_since(date(1970, 1, 1).at(0, 0, 0, 0)).as_secs())
}

pub fn midnight(wall: Wall) -> Wall {
    Millis(wall.0 - wall.0.rem_euclid(DAY.0))
}

fn known_offset(zone: &TimeZone, wall: Wall) -> Option<Millis> {
    let time = Offset::UTC.to_datetime(jiff::Timestamp::from_millisecond(wall.0).ok()?);
    let (AmbiguousOffset::Unambiguous { offset }
    | AmbiguousOffset::Gap { before: offset, .. }
    | AmbiguousOffset::Fold { before: offset, .. }) = zone.to_ambiguous_timestamp(time).offset();
    Some(Millis::seconds(offset.seconds().into()))
}
