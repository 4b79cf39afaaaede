//! A meeting's date, between moments and days. The core knows no calendar.

use ieum_core::{Held, Meeting, Timestamp};
use ieum_documents::MeetingDate;
use ieum_store::Read;
use jiff::tz::TimeZone;

use crate::{
    error::{Rejection, Result},
    validation::read_time_zone,
};

/// The date that a request gives, if any.
pub fn given(held_at: Option<Timestamp>, held_on: Option<String>) -> Result<Option<MeetingDate>> {
    match (held_at, held_on) {
        (at, None) => Ok(at.map(MeetingDate::Instant)),
        (None, Some(day)) => {
            Ok(Some(MeetingDate::Day(day.parse().map_err(|_| invalid("held_on"))?)))
        }
        (Some(_), Some(_)) => Err(invalid("held_on").into()),
    }
}

/// Gives the meeting the date that a person chose.
pub async fn set(tx: &Read, meeting: &mut Meeting, date: MeetingDate) -> Result<()> {
    let held = in_zone(date, time_zone(tx, meeting).await?).filter(Held::is_believable);
    let field = if matches!(date, MeetingDate::Day(_)) { "held_on" } else { "held_at" };
    meeting.set_held(held.ok_or_else(|| invalid(field))?);
    Ok(())
}

/// None for a day at the very edge of the calendar.
pub fn in_zone(date: MeetingDate, zone: TimeZone) -> Option<Held> {
    match date {
        MeetingDate::Instant(at) => Some(Held { at, day: None }),
        MeetingDate::Day(day) => {
            // Noon is on the same day for most of those who read it in another zone.
            let noon = zone.to_timestamp(day.at(12, 0, 0, 0)).ok()?;
            Some(Held { at: Timestamp(noon.as_millisecond()), day: Some(day.to_string()) })
        }
    }
}

/// When the meeting was held, as exactly as that is known.
pub fn date_of(meeting: &Meeting) -> MeetingDate {
    let day = meeting.held_on().and_then(|day| day.parse().ok());
    day.map_or(MeetingDate::Instant(meeting.held_at()), MeetingDate::Day)
}

/// The zone in which it was held, or else its recorder's, or else UTC.
pub async fn time_zone(tx: &Read, meeting: &Meeting) -> Result<TimeZone> {
    let name = match meeting.time_zone() {
        Some(name) => Some(name.to_owned()),
        None => tx.user(meeting.recorder()).await?.and_then(|user| user.time_zone),
    };
    Ok(name.and_then(|name| read_time_zone(&name).ok()).unwrap_or(TimeZone::UTC))
}

fn invalid(field: &str) -> Rejection {
    Rejection::field(
        field,
        "Give either `held_at` in milliseconds since 1970, or `held_on` as a day such as \
         2026-03-02. The year is from 1980 to 2099.",
    )
}
