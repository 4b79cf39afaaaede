//! The meetings that were recorded for calendar events.

use std::collections::HashMap;

use ieum_core::{EventId, MeetingId, UserId};
use sea_orm::prelude::*;

use crate::db::{
    Read, Result,
    meeting::visible_to,
    tables::meetings::{Column, Entity},
};

impl Read {
    /// For each of these events, the newest meeting of a person's own, or else one that they may see.
    pub async fn meetings_of_events(
        &self,
        user: UserId,
        events: &[EventId],
    ) -> Result<HashMap<EventId, MeetingId>> {
        let query = Entity::find().filter(Column::EventId.is_in(events.iter().map(|id| id.0)));
        let mut rows = query.filter(visible_to(user)).all(&self.tx).await?;
        rows.sort_by_key(|row| (row.owner_id == user.0, row.created_at));
        Ok(rows
            .iter()
            .filter_map(|row| Some((EventId(row.event_id?), MeetingId(row.id))))
            .collect())
    }
}
