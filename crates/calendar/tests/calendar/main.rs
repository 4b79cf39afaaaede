//! Feeds written for these tests, in the ways of Google, Outlook and iCloud.

mod files;
mod people;
mod series;
mod zones;

use std::ops::Range;

use ieum_core::{Calendar, Timestamp};

/// From the start of one day to the start of another, in UTC.
fn span(from: &str, to: &str) -> Range<Timestamp> {
    let moment = |day: &str| format!("{day}T00:00Z").parse::<jiff::Timestamp>().unwrap();
    Timestamp(moment(from).as_millisecond())..Timestamp(moment(to).as_millisecond())
}

/// In 2026, clocks go forward on 8 March in New York and on 29 March in Berlin.
fn march() -> Range<Timestamp> {
    span("2026-03-01", "2026-04-01")
}

/// A `|` stands for a line's end.
fn feed(head: &str, events: &[&str]) -> String {
    let events =
        String::from_iter(events.iter().map(|it| format!("BEGIN:VEVENT|{it}|END:VEVENT|")));
    format!("BEGIN:VCALENDAR|{head}|{events}END:VCALENDAR|").replace('|', "\r\n")
}

fn read(head: &str, events: &[&str]) -> Calendar {
    ieum_calendar::read(feed(head, events).into(), march()).unwrap()
}

/// As `DD HH:MM` in UTC.
fn written(moment: Timestamp) -> String {
    jiff::Timestamp::from_millisecond(moment.0).unwrap().strftime("%d %H:%M").to_string()
}

/// When the events of March begin. All of them have to be readable.
fn starts(head: &str, events: &[&str]) -> Vec<String> {
    let calendar = read(head, events);
    assert_eq!(calendar.unreadable, 0);
    calendar.events.iter().map(|event| written(event.start)).collect()
}
