//! The day on which a meeting was held, from which its deadlines are counted.

use ieum_core::Meeting;
use ieum_store::Read;
use jiff::{Timestamp, ZonedDateTime, civil::Date, tz::TimeZone};

use crate::{error::Result, validation::read_time_zone};

/// None for an imported file, which may be of any earlier day.
pub async fn held_on(tx: &Read, meeting: &Meeting) -> Result<Option<Date>> {
    if meeting.import().is_some() {
        return Ok(None);
    }
    let zone = match meeting.time_zone() {
        Some(zone) => Some(zone.to_owned()),
        None => tx.user(meeting.owner()).await?.and_then(|owner| owner.time_zone),
    };
    let zone = zone.and_then(|name| read_time_zone(&name).ok()).unwrap_or(TimeZone::UTC);
    let start = Timestamp::from_millisecond(meeting.created_at().0).ok();
    Ok(start.map(|start| ZonedDateTime::new(start, zone).date()))
}
