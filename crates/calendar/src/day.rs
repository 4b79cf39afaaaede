//! The events of one day, for a person in one time zone.

use ieum_core::{CalendarEvent, Millis, Timestamp, Timing};
use jiff::{civil::Date, tz::TimeZone};

use crate::{
    series::overlaps,
    time::{DAY, Zone, wall_of},
};

/// The events that reach into `day`, with real moments for those that had only a day or a clock's
/// time. They are in order of their start, and one that is in several calendars comes once.
pub fn events_on(
    day: Date,
    zone: TimeZone,
    events: impl IntoIterator<Item = CalendarEvent>,
) -> Vec<CalendarEvent> {
    let (zone, midnight) = (Zone::Known(zone), wall_of(day.at(0, 0, 0, 0)));
    let span = zone.moment(midnight)..zone.moment(midnight + DAY);
    let mut found = Vec::<CalendarEvent>::new();
    for mut event in events {
        if event.timing != Timing::Fixed {
            let place = |wall: Timestamp| zone.moment(Millis(wall.0));
            (event.start, event.end) = (place(event.start), place(event.end));
        }
        if !overlaps(event.start..event.end, &span) {
            continue;
        }
        match found.iter_mut().find(|other| other.id == event.id) {
            Some(other) => other.private |= event.private,
            None => found.push(event),
        }
    }
    found.sort_by_key(|event| (event.start, event.end));
    found
}
