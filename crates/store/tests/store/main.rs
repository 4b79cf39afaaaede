//! One suite for every database, and one for every object store.

mod batches;
mod errors;
mod hosted;
mod jobs;
mod many_captures;
mod meetings;
mod migrations;
mod notices;
mod objects;
mod poolers;
mod transfer;

use ieum_core::{Choices, Meeting, MeetingId, Timestamp, WorkspaceId};
use ieum_store::Database;
use uuid::Uuid;

/// A new person's first meeting.
async fn add_meeting(db: &Database, backlog: bool) -> Meeting {
    let owner = ieum_testkit::add_person(db).await.unwrap().id;
    let (id, choices) = (MeetingId(Uuid::new_v4()), Choices { backlog, ..Choices::default() });
    let meeting = Meeting::new(id, WorkspaceId(owner.0), owner, choices, Timestamp(0));
    let tx = db.write().await.unwrap();
    tx.add_meeting(&meeting).await.unwrap();
    tx.commit().await.unwrap();
    meeting
}
