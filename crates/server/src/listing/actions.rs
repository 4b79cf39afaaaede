//! Finding meetings by tag, person and date.

use ieum_core::{Meeting, MeetingId, Minutes, Role, Timestamp, UserId, WorkspaceId, text::folded};
use ieum_store::{DayBound, Days, MeetingFilter, Read};
use jiff::{civil::Date, tz::TimeZone};

use crate::{
    App,
    change::Snapshot,
    error::{Rejection, Result},
    validation::{MAX_NAME_CHARS, check_text, read_time_zone},
    workspaces::roles::require_role,
};

/// Of the tags, and of the speakers' names, that are offered.
const MAX_OFFERED: u64 = 500;

/// As the caller wrote it.
pub struct Wanted {
    pub workspace: Option<WorkspaceId>,
    pub tag: Option<String>,
    pub person: Option<String>,
    pub from: Option<String>,
    pub to: Option<String>,
    pub time_zone: Option<String>,
}

/// Each meeting with its current minutes. `after` is the [`cursor`] of the last of the page before.
pub async fn list(
    app: &App,
    caller: UserId,
    wanted: Wanted,
    after: Option<&str>,
    limit: u64,
) -> Result<Vec<(Snapshot, Option<Minutes>)>> {
    let after = after.map(|it| read_cursor(it).ok_or_else(Rejection::unknown_page)).transpose()?;
    let tx = app.db.read().await?;
    let filter = MeetingFilter {
        workspace: wanted.workspace,
        tag: given("tag", wanted.tag)?,
        person: given("person", wanted.person)?,
        days: days(&tx, caller, [wanted.from, wanted.to], wanted.time_zone).await?,
    };
    let meetings = tx.meetings_for(caller, &filter, after, limit).await?;
    let mut minutes = tx.minutes_of(&Vec::from_iter(meetings.iter().map(|it| it.id()))).await?;
    let rows = Snapshot::of_all(&tx, meetings).await?.into_iter().map(|snapshot| {
        let minutes = minutes.remove(&snapshot.meeting.id());
        (snapshot, minutes)
    });
    Ok(rows.collect())
}

pub fn cursor(meeting: &Meeting) -> String {
    format!("{}.{}", meeting.held_at().0, meeting.id())
}

/// The tags and the people of a workspace's meetings, as far as the caller sees those.
pub async fn filters(
    app: &App,
    caller: UserId,
    id: WorkspaceId,
) -> Result<(Vec<String>, Vec<String>)> {
    let tx = app.db.read().await?;
    require_role(&tx, caller, id, Role::Member).await?;
    let recorders = tx.recorders(caller, Some(id)).await?;
    let mut people = Vec::from_iter(recorders.iter().map(|user| user.person().name));
    people.extend(tx.named_speakers(caller, id, MAX_OFFERED).await?);
    people.sort_by_cached_key(|name| folded(name));
    people.dedup_by_key(|name| folded(name));
    Ok((tx.tags(caller, id, MAX_OFFERED).await?, people))
}

/// From one day to another, both included. Without a time zone, they are in the caller's.
pub async fn days(
    tx: &Read,
    caller: UserId,
    [from, to]: [Option<String>; 2],
    time_zone: Option<String>,
) -> Result<Days> {
    let zone = match time_zone {
        Some(name) => Some(name),
        None => tx.user(caller).await?.and_then(|user| user.time_zone),
    };
    let zone = zone.as_deref().map(read_time_zone).transpose()?.unwrap_or(TimeZone::UTC);
    Ok(Days {
        from: bound("from", from, &zone, Some)?,
        before: bound("to", to, &zone, |day| day.tomorrow().ok())?,
    })
}

/// A form sends a field that was left empty, too.
fn given(field: &str, text: Option<String>) -> Result<Option<String>> {
    check_text(field, text.as_deref().unwrap_or_default(), MAX_NAME_CHARS)?;
    Ok(text.filter(|text| !text.trim().is_empty()))
}

fn bound(
    field: &str,
    text: Option<String>,
    zone: &TimeZone,
    step: impl Fn(Date) -> Option<Date>,
) -> Result<Option<DayBound>> {
    let Some(text) = given(field, text)? else { return Ok(None) };
    let day = text.parse().ok().filter(|day: &Date| day.year() > 0).and_then(step);
    let bound = day.and_then(|day| {
        let start = zone.to_timestamp(day.at(0, 0, 0, 0)).ok()?;
        Some(DayBound { day: day.to_string(), start: Timestamp(start.as_millisecond()) })
    });
    let invalid = || Rejection::field(field, format!("`{field}` is a day such as 2026-03-02."));
    Ok(Some(bound.ok_or_else(invalid)?))
}

fn read_cursor(text: &str) -> Option<(Timestamp, MeetingId)> {
    let (held_at, id) = text.split_once('.')?;
    Some((Timestamp(held_at.parse().ok()?), id.parse().ok()?))
}
