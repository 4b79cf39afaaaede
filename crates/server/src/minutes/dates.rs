//! The day on which a meeting was held, from which its deadlines are counted.

use ieum_core::{Meeting, Minutes};
use ieum_documents::MeetingDate;
use ieum_store::{Read, Write};
use jiff::{Timestamp, ZonedDateTime, civil::Date};

use super::revisions;
use crate::{error::Result, meetings::held};

/// Sets what the server works out of minutes that are about to be stored: owners' names, and dates.
pub async fn fill_in(tx: &Read, meeting: &Meeting, minutes: &mut Minutes) -> Result<()> {
    meeting.name_owners(minutes);
    ieum_minutes::date_actions(minutes, held_on(tx, meeting).await?);
    Ok(())
}

/// None for an import that neither its file nor a person has dated.
pub async fn held_on(tx: &Read, meeting: &Meeting) -> Result<Option<Date>> {
    match held::date_of(meeting) {
        _ if !meeting.is_dated() => Ok(None),
        MeetingDate::Day(day) => Ok(Some(day)),
        MeetingDate::Instant(at) => {
            let zone = held::time_zone(tx, meeting).await?;
            let start = Timestamp::from_millisecond(at.0).ok();
            Ok(start.map(|start| ZonedDateTime::new(start, zone).date()))
        }
    }
}

/// Counts the deadlines of every revision from the meeting's present date.
pub async fn redate(tx: &Write, meeting: &Meeting) -> Result<()> {
    let day = held_on(tx, meeting).await?;
    revisions::amend_all(tx, meeting, |minutes| {
        let before = minutes.actions.clone();
        ieum_minutes::date_actions(minutes, day);
        minutes.actions != before
    })
    .await
}

/// Minutes that an earlier release wrote have deadlines only as they were said.
pub async fn date_old_actions(tx: &Write, meeting: &Meeting) -> Result<()> {
    let is_dated = |minutes: &Minutes| minutes.actions.iter().any(|it| it.due_date.is_some());
    let current = tx.minutes(meeting.id(), None).await?;
    let Some(mut stored) = current.filter(|it| !is_dated(&it.minutes)) else { return Ok(()) };
    ieum_minutes::date_actions(&mut stored.minutes, held_on(tx, meeting).await?);
    if is_dated(&stored.minutes) {
        tx.amend_minutes(meeting.id(), &stored).await?;
    }
    Ok(())
}
