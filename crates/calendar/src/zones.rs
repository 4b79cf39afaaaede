//! Finds the time zone that a feed means by a name.

use std::{collections::HashMap, ops::Range};

use icalendar::parser::Property;
use ieum_core::Millis;
use jiff::tz::TimeZone;
use windows_timezones::WindowsTimezone;

use crate::{
    components::{Component, parameter},
    rule::{self, Budget},
    time::{OffsetChange, Time, Wall, Zone},
};

/// Outlook's definitions begin in 1601, and have two changes a year.
const MAX_CHANGES: usize = 10_000;

pub struct Zones<'a> {
    /// By its name, the `STANDARD` and `DAYLIGHT` components of each `VTIMEZONE`.
    definitions: HashMap<String, &'a [Component<'a>]>,
    found: HashMap<String, Zone>,
    /// For a time that names no zone, or one that nothing is known of.
    pub usual: Zone,
    /// No later time is asked about.
    horizon: Wall,
    budget: &'a Budget,
}

impl<'a> Zones<'a> {
    pub fn of(components: &'a [Component<'a>], horizon: Wall, budget: &'a Budget) -> Self {
        let mut definitions = HashMap::new();
        for run in components.chunk_by(|_, next| next.is("STANDARD") || next.is("DAYLIGHT")) {
            let name = run[0].is("VTIMEZONE").then(|| run[0].text("TZID")).flatten();
            definitions.extend(name.map(|name| (name, &run[1..])));
        }
        let usual = components[0].text("X-WR-TIMEZONE").and_then(|name| by_name(&name));
        let usual = usual.unwrap_or(Zone::Floating);
        Self { definitions, found: HashMap::new(), usual, horizon, budget }
    }

    /// A property's values, and their zone: the one that it names, or else `unnamed`.
    pub fn values<'p>(&mut self, property: &'p Property, unnamed: &Zone) -> (&'p str, Zone) {
        let value = property.val.as_str();
        let Some(name) = parameter(property, "TZID") else { return (value, unnamed.clone()) };
        // Without quotes around it, `(UTC+09:00) Seoul` is cut at its colon.
        match value.rsplit_once(':') {
            Some((rest, value)) => (value, self.named(format!("{name}:{rest}"))),
            None => (value, self.named(name)),
        }
    }

    pub fn time(&mut self, property: &Property, unnamed: &Zone) -> Option<Time> {
        let (value, zone) = self.values(property, unnamed);
        Time::parse(value, &zone)
    }

    fn named(&mut self, name: String) -> Zone {
        if let Some(zone) = self.found.get(&name) {
            return zone.clone();
        }
        let bare = name.trim();
        let zone = by_name(bare).or_else(|| self.defined(bare)).or_else(|| by_label(bare));
        self.found.entry(name).or_insert(zone.unwrap_or_else(|| self.usual.clone())).clone()
    }

    fn defined(&self, name: &str) -> Option<Zone> {
        let mut changes = Vec::new();
        for period in *self.definitions.get(name)? {
            let from = offset(&period.text("TZOFFSETFROM")?)?;
            let to = offset(&period.text("TZOFFSETTO")?)?;
            let start = Time::parse(&period.text("DTSTART")?, &Zone::Fixed(from))?;
            let mut times = match period.text("RRULE") {
                Some(text) => {
                    rule::expand(&text, &start, &(start.wall..self.horizon), self.budget)?
                }
                None => vec![start.wall],
            };
            for dates in period.all("RDATE") {
                let dates = dates.val.as_str().split(',');
                times.extend(dates.filter_map(|date| Some(Time::parse(date, &start.zone)?.wall)));
            }
            changes.extend(times.into_iter().map(|at| OffsetChange { at, from, to }));
            if changes.len() > MAX_CHANGES {
                return None;
            }
        }
        changes.sort_by_key(|change| change.at);
        (!changes.is_empty()).then(|| Zone::Defined(changes.into()))
    }
}

/// `Asia/Seoul`, or Windows' `Korea Standard Time`.
fn by_name(name: &str) -> Option<Zone> {
    let name = name.strip_prefix("tzone://Microsoft/").unwrap_or(name);
    let name = name.parse::<WindowsTimezone>().map_or(name, |zone| zone.tzdb_id());
    TimeZone::get(name).ok().map(Zone::Known)
}

/// What Windows shows for a zone, such as `(UTC+09:00) Seoul`. A translated one gives only its offset.
fn by_label(label: &str) -> Option<Zone> {
    let label = label.replacen("GMT", "UTC", 1);
    let mut zones = chrono_tz::TZ_VARIANTS.iter().filter_map(|&zone| zone.try_into().ok());
    if let Some(zone) = zones.find(|zone: &WindowsTimezone| zone.description() == label) {
        return by_name(zone.tzdb_id());
    }
    let written = label.trim_start_matches('(').strip_prefix("UTC")?.split(')').next()?;
    offset(&written.replace([':', '.'], "")).map(Zone::Fixed)
}

/// Reads `+0900` or `-033000`.
fn offset(text: &str) -> Option<Millis> {
    let number = |range: Range<usize>| text.get(range)?.parse::<u8>().ok().map(i64::from);
    let seconds = 3600 * number(1..3)? + 60 * number(3..5)? + number(5..7).unwrap_or(0);
    Some(Millis::seconds(if text.starts_with('-') { -seconds } else { seconds }))
}
