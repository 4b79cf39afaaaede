//! When the entries that share a `UID` take place: a series, less its exceptions, with its changes.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    ops::Range,
};

use ieum_core::{Millis, Timestamp};

use crate::{
    entry::Entry,
    rule::{self, Budget},
    time::{DAY, Length, Time, Wall, Zone, midnight},
    zones::Zones,
};

pub struct Occurrence<'a> {
    /// Where its series would have had it. With the `UID`, this tells it from every other.
    pub original: Timestamp,
    pub start: Time,
    pub end: Timestamp,
    /// What describes it.
    pub entry: &'a Entry<'a>,
}

/// How an exception or a change names an occurrence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Mark {
    Day(Wall),
    Moment(Timestamp),
}

/// The entries of one `UID`, without the versions that later ones have replaced.
pub struct Series<'a> {
    /// None where somebody was invited only to single occurrences.
    pub master: Option<&'a Entry<'a>>,
    changes: BTreeMap<Mark, &'a Entry<'a>>,
}

impl<'a> Series<'a> {
    pub fn of(entries: &'a [Entry<'a>]) -> Self {
        let masters = entries.iter().filter(|entry| entry.replaces.is_none());
        let master = masters.max_by_key(|entry| entry.sequence);
        let mut changes = BTreeMap::<Mark, &Entry>::new();
        for entry in entries {
            let Some(original) = &entry.replaces else { continue };
            let mark = Mark::of(original, &master.unwrap_or(entry).start);
            if changes.get(&mark).is_none_or(|other| other.sequence <= entry.sequence) {
                changes.insert(mark, entry);
            }
        }
        Self { master, changes }
    }

    /// Those that reach into `span`. None if the rule cannot be followed.
    pub fn occurrences(
        &self,
        span: &Range<Timestamp>,
        zones: &mut Zones,
        budget: &Budget,
    ) -> Option<Vec<Occurrence<'a>>> {
        let (mut found, mut excluded) = (Vec::new(), HashSet::new());
        if let Some(master) = self.master {
            if master.is_cancelled() {
                return Some(found);
            }
            let dates = master.dates("EXDATE", zones);
            excluded.extend(dates.iter().map(|(time, _)| Mark::of(time, &master.start)));
            found = self.unchanged(master, &excluded, span, zones, budget)?;
        }
        for (mark, &entry) in &self.changes {
            // An occurrence that was changed and then deleted may leave its change behind.
            let is_older = self.master.is_some_and(|master| entry.sequence < master.sequence);
            if !(is_older && excluded.contains(mark)) {
                found.push(Occurrence::new(
                    mark.moment(),
                    entry.start.clone(),
                    entry.length,
                    entry,
                ));
            }
        }
        found.retain(|it| overlaps(it.start.moment()..it.end, span) && !it.entry.is_cancelled());
        Some(found)
    }

    /// The occurrences that have no entry of their own.
    fn unchanged(
        &self,
        master: &'a Entry<'a>,
        excluded: &HashSet<Mark>,
        span: &Range<Timestamp>,
        zones: &mut Zones,
        budget: &Budget,
    ) -> Option<Vec<Occurrence<'a>>> {
        let lasting = self.changes.iter().filter(|(_, entry)| entry.goes_on);
        let lasting = Vec::from_iter(lasting.map(|(mark, &entry)| (mark.moment(), entry)));
        // Wide enough for any zone's offset, and for what is moved into the span or lasts into it.
        let reach = |&(from, entry): &(Timestamp, &Entry)| {
            Millis((entry.start.moment() - from).0.abs()) + entry.length.total()
        };
        let margin = DAY + lasting.iter().map(reach).max().unwrap_or_default();
        let near =
            Millis(span.start.0) - margin - master.length.total()..Millis(span.end.0) + margin;

        let mut rules = Vec::from_iter(master.component.all("RRULE"));
        rules.retain(|rule| !rule.val.as_str().is_empty());
        let mut walls = BTreeSet::from_iter(rules.is_empty().then_some(master.start.wall));
        for rule in rules {
            walls.extend(rule::expand(rule.val.as_str(), &master.start, &near, budget)?);
        }
        let mut starts = Vec::from_iter(walls.into_iter().map(|it| (master.start.at(it), None)));
        for (time, length) in master.dates("RDATE", zones) {
            let start = match Mark::of(&time, &master.start) {
                Mark::Day(day) => {
                    master.start.at(day + master.start.wall - master.start.day().wall)
                }
                Mark::Moment(_) => time,
            };
            starts.push((start, length));
        }
        starts.retain(|(start, _)| {
            let marks = [Mark::Day(midnight(start.wall)), Mark::Moment(start.moment())];
            !marks.iter().any(|mark| excluded.contains(mark) || self.changes.contains_key(mark))
        });
        let place = |(start, length): (Time, Option<Length>)| {
            let original = start.moment();
            match lasting[..lasting.partition_point(|&(from, _)| from < original)].last() {
                Some(&(from, entry)) => {
                    let moved =
                        entry.start.at(entry.start.wall + start.wall - start.zone.wall(from));
                    Occurrence::new(original, moved, entry.length, entry)
                }
                None => Occurrence::new(original, start, length.unwrap_or(master.length), master),
            }
        };
        Some(starts.into_iter().map(place).collect())
    }
}

impl<'a> Occurrence<'a> {
    fn new(original: Timestamp, start: Time, length: Length, entry: &'a Entry<'a>) -> Self {
        Self { original, end: start.after(length).max(start.moment()), start, entry }
    }
}

impl Mark {
    /// `first` is the start of the series. Feeds mix days and times, and zones, in one series.
    fn of(time: &Time, first: &Time) -> Self {
        match time.zone {
            _ if first.is_day || time.is_day => Self::Day(time.day_of_series()),
            _ if matches!(first.zone, Zone::Floating) => Self::Moment(Timestamp(time.wall.0)),
            Zone::Floating => Self::Moment(first.zone.moment(time.wall)),
            _ => Self::Moment(time.moment()),
        }
    }

    fn moment(self) -> Timestamp {
        match self {
            Self::Day(day) => Timestamp(day.0),
            Self::Moment(moment) => moment,
        }
    }
}

/// An event of no length is in the span that it begins in.
pub fn overlaps(event: Range<Timestamp>, span: &Range<Timestamp>) -> bool {
    span.contains(&event.start) || (event.start < span.start && span.start < event.end)
}
