//! The parts of a file that is being imported.

use ieum_core::{Checksum, MeetingId};
use sea_orm::{QueryOrder, entity::*, prelude::*};

use crate::db::{
    Read, Result, Write,
    encoding::{from_word, to_word},
    tables::parts::{Column, Entity, Model},
};
use crate::{Object, ObjectKey};

/// One uploaded part of a file that is being imported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub index: u32,
    pub sha256: Checksum,
    pub object: Object,
}

impl Read {
    /// The part with this index, if it has arrived.
    pub async fn part(&self, meeting: MeetingId, index: u32) -> Result<Option<Part>> {
        Entity::find_by_id((meeting.0, index as i32)).one(&self.tx).await?.map(part).transpose()
    }

    /// The parts that have arrived, in order.
    pub async fn parts(&self, meeting: MeetingId) -> Result<Vec<Part>> {
        let query = Entity::find().filter(Column::MeetingId.eq(meeting.0));
        query.order_by_asc(Column::Number).all(&self.tx).await?.into_iter().map(part).collect()
    }
}

impl Write {
    /// Adds a part whose object is durable.
    pub async fn add_part(&self, meeting: MeetingId, part: Part) -> Result<()> {
        let row = Model {
            meeting_id: meeting.0,
            number: part.index as i32,
            sha256: to_word(part.sha256),
            object_key: part.object.key.0,
            object_version: part.object.version,
        };
        self.insert(row.into_active_model()).await
    }

    /// Removes the rows of all parts. Their objects are the caller's to delete.
    pub async fn remove_parts(&self, meeting: MeetingId) -> Result<()> {
        self.clear::<Entity>(Column::MeetingId, meeting).await
    }
}

fn part(row: Model) -> Result<Part> {
    let object = Object { key: ObjectKey(row.object_key), version: row.object_version };
    Ok(Part { index: row.number as u32, sha256: from_word(row.sha256)?, object })
}
