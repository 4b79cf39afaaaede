//! Listing actions across meetings.

use std::collections::{HashMap, hash_map::Entry};

use ieum_core::{MeetingId, Timestamp, UserId, WorkspaceId};
use ieum_minutes::Members;
use ieum_store::{ActionFilter, ActionKey, ListedAction, Member, Read};
use jiff::{ZonedDateTime, tz::TimeZone};

use crate::{
    App,
    error::{Rejection, Result},
    validation::read_time_zone,
};

/// Of a person's list, for which many are read and few may be theirs.
const CANDIDATES_PER_READ: usize = 2_000;

pub struct Found {
    pub actions: Vec<ListedAction>,
    pub more: bool,
    /// The reader's, as `YYYY-MM-DD`.
    pub today: String,
}

impl Found {
    pub fn is_overdue(&self, action: &ListedAction) -> bool {
        !action.item.done && action.item.due_date.as_ref().is_some_and(|due| *due < self.today)
    }
}

/// `after` is the [`cursor`] of the last action of the page before.
pub async fn list(
    app: &App,
    caller: UserId,
    filter: ActionFilter,
    time_zone: Option<&str>,
    after: Option<&str>,
    limit: usize,
) -> Result<Found> {
    let mut after =
        after.map(|it| read_cursor(it).ok_or_else(Rejection::unknown_page)).transpose()?;
    let tx = app.db.read().await?;
    let zone = match time_zone {
        Some(name) => read_time_zone(name)?,
        None => zone_of(&tx, caller).await?,
    };
    let today = day_at(tx.clock().await?, zone);

    let per_read = if filter.owner.is_some() { CANDIDATES_PER_READ } else { limit + 1 };
    let (mut actions, mut members) = (Vec::new(), HashMap::new());
    loop {
        let mut read = tx.actions_for(caller, filter, after, per_read as u64).await?;
        after = read.get(per_read - 1).map(|last| last.key);
        if let Some(owner) = filter.owner {
            keep_theirs(&tx, owner, &mut read, &mut members).await?;
        }
        actions.append(&mut read);
        if after.is_none() || actions.len() > limit {
            break;
        }
    }
    let more = actions.len() > limit;
    actions.truncate(limit);
    Ok(Found { actions, more, today })
}

pub fn cursor(action: &ListedAction) -> String {
    let ActionKey { due_day, held_at, meeting, place } = action.key;
    format!("{due_day}.{}.{meeting}.{place}", held_at.0)
}

/// The time zone that a person was last in, or else UTC.
pub async fn zone_of(tx: &Read, user: UserId) -> Result<TimeZone> {
    let name = tx.user(user).await?.and_then(|user| user.time_zone);
    Ok(name.and_then(|name| read_time_zone(&name).ok()).unwrap_or(TimeZone::UTC))
}

/// As `YYYY-MM-DD`.
pub fn day_at(at: Timestamp, zone: TimeZone) -> String {
    let at = jiff::Timestamp::from_millisecond(at.0).unwrap_or(jiff::Timestamp::UNIX_EPOCH);
    ZonedDateTime::new(at, zone).date().to_string()
}

/// Names are matched at each read, so the list follows a person who changes theirs.
async fn keep_theirs(
    tx: &Read,
    owner: UserId,
    actions: &mut Vec<ListedAction>,
    members: &mut HashMap<WorkspaceId, Members>,
) -> Result<()> {
    for action in actions.iter() {
        if let Entry::Vacant(entry) = members.entry(action.workspace) {
            let listed = tx.members(action.workspace).await?;
            entry.insert(Members::new(listed.iter().map(Member::person)));
        }
    }
    let written = actions.iter().filter(|it| it.item.owner_speaker.is_none());
    let written = written.filter(|it| it.item.owner.is_some()).map(|it| it.key.meeting);
    let meetings: Vec<MeetingId> = written.collect();
    let speakers = tx.speakers_in(&meetings).await?;
    actions.retain(|action| {
        let speakers = speakers.get(&action.key.meeting).map_or(&[][..], Vec::as_slice);
        members[&action.workspace].owns(owner, &action.item, speakers)
    });
    Ok(())
}

fn read_cursor(text: &str) -> Option<ActionKey> {
    let [due_day, held_at, meeting, place]: [&str; 4] =
        Vec::from_iter(text.split('.')).try_into().ok()?;
    Some(ActionKey {
        due_day: due_day.parse().ok()?,
        held_at: Timestamp(held_at.parse().ok()?),
        meeting: meeting.parse().ok()?,
        place: place.parse().ok()?,
    })
}
