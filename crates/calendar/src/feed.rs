//! Reads a whole feed.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
};

use ieum_core::{
    Calendar, CalendarEvent, EventId, FeedFailure, Millis, Timestamp, Timing, text::one_line,
};
use uuid::Uuid;

use crate::{
    components::{Component, split, unfold},
    entry::Entry,
    invitees::invitees,
    rule::Budget,
    series::{Occurrence, Series},
    time::Zone,
    zones::Zones,
};

/// In the span that is asked for.
const MAX_EVENTS: usize = 3_000;
/// Of one series in that span.
const MAX_OCCURRENCES: usize = 1_000;
/// As for a meeting's title.
const MAX_TITLE_CHARS: usize = 200;

/// The events that reach into `span`, in order of their start. An event that cannot be read is
/// counted and left out.
pub fn read(bytes: Vec<u8>, span: Range<Timestamp>) -> Result<Calendar, FeedFailure> {
    let bytes = unfold(bytes);
    let text = String::from_utf8_lossy(&bytes);
    let components = split(&text)?;
    let budget = Budget::default();
    let mut zones = Zones::of(&components, Millis(span.end.0) + Millis::days(366), &budget);

    let mut by_uid = BTreeMap::<String, Vec<&Component>>::new();
    for component in components.iter().filter(|component| component.is("VEVENT")) {
        let uid = component.text("UID").unwrap_or_else(|| component.lines.concat());
        by_uid.entry(uid).or_default().push(component);
    }
    let (mut events, mut unreadable) = (HashMap::new(), 0);
    for (uid, parts) in by_uid {
        let entries = Vec::from_iter(parts.iter().filter_map(|it| Entry::read(it, &mut zones)));
        let series = Series::of(&entries);
        let found = series.occurrences(&span, &mut zones, &budget);
        let found = found.filter(|found| found.len() <= MAX_OCCURRENCES);
        unreadable += parts.len() - entries.len() + usize::from(found.is_none());
        let found = found.unwrap_or_default();
        if budget.is_spent() || events.len() + found.len() > MAX_EVENTS {
            return Err(FeedFailure::TooLarge);
        }
        events.extend(found.iter().map(|it| event(&uid, it, series.master)).map(|it| (it.id, it)));
    }
    let mut events = Vec::from_iter(events.into_values());
    events.sort_by_key(|event| (event.start, event.end, event.id));
    let name = components[0].text("X-WR-CALNAME").or_else(|| components[0].text("NAME"));
    Ok(Calendar { name: title(name), events, unreadable })
}

/// What a changed occurrence leaves out is taken from its series.
fn event(uid: &str, occurrence: &Occurrence, master: Option<&Entry>) -> CalendarEvent {
    let Occurrence { original, start, end, entry } = occurrence;
    let entries = || [Some(*entry), master].into_iter().flatten();
    let id = Uuid::new_v5(&Uuid::NAMESPACE_OID, format!("{} {uid}", original.0).as_bytes());
    CalendarEvent {
        id: EventId(id),
        title: title(entries().find_map(|entry| entry.component.text("SUMMARY"))),
        start: start.moment(),
        end: *end,
        timing: match start.zone {
            _ if start.is_day => Timing::AllDay,
            Zone::Floating => Timing::Floating,
            _ => Timing::Fixed,
        },
        private: entries().any(Entry::is_private),
        invitees: entries().find_map(|entry| invitees(entry.component)).unwrap_or_default(),
    }
}

fn title(text: Option<String>) -> String {
    one_line(&text.unwrap_or_default()).chars().take(MAX_TITLE_CHARS).collect()
}
