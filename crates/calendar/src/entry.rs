//! One `VEVENT`: a single event, a series, or a change to one of a series' occurrences.

use crate::{
    components::{Component, parameter},
    time::{DAY, Length, Time},
    zones::Zones,
};

pub struct Entry<'a> {
    pub component: &'a Component<'a>,
    pub start: Time,
    pub length: Length,
    /// Where the occurrence that it changes would have been.
    pub replaces: Option<Time>,
    /// It changes the later occurrences too.
    pub goes_on: bool,
    /// A later version of an entry has a higher one.
    pub sequence: i64,
}

impl<'a> Entry<'a> {
    /// None if it does not say when it is.
    pub fn read(component: &'a Component<'a>, zones: &mut Zones) -> Option<Self> {
        let (original, usual) = (component.first("RECURRENCE-ID"), zones.usual.clone());
        let mut start =
            zones.time(component.first("DTSTART").as_ref().or(original.as_ref())?, &usual)?;
        let replaces = match &original {
            Some(original) => Some(zones.time(original, &start.zone)?),
            None => None,
        };
        if component.says("X-MICROSOFT-CDO-ALLDAYEVENT", "TRUE") && start.day().wall == start.wall {
            start = start.day();
        }
        let end = component.first("DTEND").and_then(|end| zones.time(&end, &start.zone));
        let length = end.map(|end| Length::between(&start, &end));
        let length = length.or_else(|| Length::parse(&component.text("DURATION")?));
        let least = if start.is_day {
            Length { days: DAY, ..Length::default() }
        } else {
            Length::default()
        };
        let range = original.and_then(|original| parameter(&original, "RANGE"));
        Some(Self {
            component,
            start,
            length: length.filter(|length| length.total() > least.total()).unwrap_or(least),
            replaces,
            goes_on: range.is_some_and(|range| range.eq_ignore_ascii_case("THISANDFUTURE")),
            sequence: component.text("SEQUENCE").and_then(|it| it.parse().ok()).unwrap_or(0),
        })
    }

    /// The times that `RDATE` or `EXDATE` lists, each with its length if it has one of its own.
    pub fn dates(&self, name: &'static str, zones: &mut Zones) -> Vec<(Time, Option<Length>)> {
        let mut dates = Vec::new();
        for property in self.component.all(name) {
            let (values, zone) = zones.values(&property, &self.start.zone);
            dates.extend(values.split(',').filter_map(|value| {
                let (start, end) = value.split_once('/').unwrap_or((value, ""));
                let start = Time::parse(start, &zone)?;
                let length = Time::parse(end, &zone).map(|end| Length::between(&start, &end));
                Some((start, length.or_else(|| Length::parse(end))))
            }));
        }
        dates
    }

    pub fn is_cancelled(&self) -> bool {
        self.component.says("STATUS", "CANCELLED")
    }

    /// The standard has a class that a reader does not know treated as private.
    pub fn is_private(&self) -> bool {
        self.component.text("CLASS").is_some_and(|class| !class.eq_ignore_ascii_case("PUBLIC"))
    }
}
