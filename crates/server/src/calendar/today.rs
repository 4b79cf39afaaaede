//! A person's events of today, with the meetings that were recorded for them.

use std::collections::{HashMap, HashSet};

use ieum_calendar::{events_on, name_from_address};
use ieum_core::{CalendarEvent, EventId, MeetingId, UserId};
use ieum_store::{Feed, Read};
use jiff::{civil::Date, tz::TimeZone};

use super::refresh::current_feeds;
use crate::{App, error::Result, validation::read_time_zone};

pub struct Agenda {
    pub day: Date,
    /// Their invitees all have names.
    pub events: Vec<CalendarEvent>,
    pub meetings: HashMap<EventId, MeetingId>,
    pub feeds: Vec<Feed>,
}

/// Without a `zone`, it is the account's, or else UTC.
pub async fn get(app: &App, caller: UserId, zone: Option<String>) -> Result<Agenda> {
    let asked = zone.map(|name| read_time_zone(&name)).transpose()?;
    let (feeds, clock) = current_feeds(app, caller).await?;
    let tx = app.db.read().await?;
    let own = tx.user(caller).await?.and_then(|user| read_time_zone(&user.time_zone?).ok());
    let zone = asked.or(own).unwrap_or(TimeZone::UTC);
    let day =
        zone.to_datetime(jiff::Timestamp::from_millisecond(clock.0).unwrap_or_default()).date();

    let all = feeds.iter().flat_map(|feed| feed.calendar.events.iter().cloned());
    let mut events = events_on(day, zone, all);
    name_invitees(&tx, caller, &mut events).await?;
    let ids = Vec::from_iter(events.iter().map(|event| event.id));
    Ok(Agenda { day, events, meetings: tx.meetings_of_events(caller, &ids).await?, feeds })
}

/// Google names most attendees only by their address. A colleague's account has their name.
async fn name_invitees(tx: &Read, caller: UserId, events: &mut [CalendarEvent]) -> Result<()> {
    let is_address = |invitee: &String| invitee.contains('@');
    if !events.iter().any(|event| event.invitees.iter().any(is_address)) {
        return Ok(());
    }
    let mut names = HashMap::new();
    for (workspace, _) in tx.workspaces_of(caller).await? {
        let members = tx.members(workspace).await?.into_iter();
        names.extend(members.filter_map(|it| Some((it.email.to_lowercase(), it.name?))));
    }
    for event in events {
        for invitee in event.invitees.iter_mut().filter(|invitee| is_address(invitee)) {
            *invitee = names.get(invitee).cloned().unwrap_or_else(|| name_from_address(invitee));
        }
        let mut seen = HashSet::new();
        event.invitees.retain(|name| !name.is_empty() && seen.insert(name.clone()));
    }
    Ok(())
}
