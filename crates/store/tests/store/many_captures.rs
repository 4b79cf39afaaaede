//! What a meeting of many captures costs to read, counted in the bytes that are allocated, and that
//! what is read is always what was committed.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use ieum_core::{
    CaptureId, CloseReason, DeclaredLength, Durations, Meeting, MeetingId, Millis, Open, OpenMode,
    Timestamp,
};
use ieum_store::{Database, Write};
use ieum_testkit::Scratch;
use uuid::Uuid;

use crate::add_meeting;

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

thread_local! {
    /// For each thread, so that other tests do not count.
    static ALLOCATED: Cell<usize> = const { Cell::new(0) };
}

// SAFETY: every call is passed on to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get() + layout.size());
        // SAFETY: the caller's promises hold.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises hold.
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn open_captures(meeting: &mut Meeting, count: usize) {
    for _ in 0..count {
        let (id, device) = (CaptureId(Uuid::new_v4()), "laptop".into());
        let open = Open { id, device, started_ago: Millis::ZERO, mode: OpenMode::Backlog };
        meeting.open(open, Timestamp(1000), &Durations::default()).unwrap();
    }
}

/// Saved, and not yet committed.
async fn change(db: &Database, id: MeetingId, rule: impl FnOnce(&mut Meeting)) -> (Write, Meeting) {
    let tx = db.write().await.unwrap();
    let before = tx.lock_meeting(id).await.unwrap().unwrap();
    let mut after = before.clone();
    rule(&mut after);
    tx.save_meeting(&before, &after).await.unwrap();
    (tx, after)
}

/// Reads the meeting as it should be, with and without its lock, and gives the greater cost.
async fn bytes_to_read(db: &Database, wanted: &Meeting) -> usize {
    let (tx, start) = (db.read().await.unwrap(), ALLOCATED.get());
    assert!(tx.meeting(wanted.id()).await.unwrap().unwrap().facts() == wanted.facts());
    let reading = ALLOCATED.get() - start;
    let (tx, start) = (db.write().await.unwrap(), ALLOCATED.get());
    assert!(tx.lock_meeting(wanted.id()).await.unwrap().unwrap().facts() == wanted.facts());
    reading.max(ALLOCATED.get() - start)
}

#[tokio::test]
async fn a_meetings_own_row_is_not_read_again_for_each_capture() {
    const CAPTURES: usize = 200;
    const TITLE_BYTES: usize = 50_000;
    let scratch = Scratch::new().await;
    let db = scratch.open().await;
    let (tx, saved) = change(&db, add_meeting(&db, true).await.id(), |meeting| {
        meeting.rename(None, "a".repeat(TITLE_BYTES)).unwrap();
        open_captures(meeting, CAPTURES);
    })
    .await;
    tx.commit().await.unwrap();

    let allocated = bytes_to_read(&scratch.open().await, &saved).await;
    assert!(allocated < CAPTURES * TITLE_BYTES, "{allocated}");
}

#[tokio::test]
async fn the_process_that_saved_many_captures_does_not_read_them_again() {
    let scratch = Scratch::new().await;
    let (db, other) = (scratch.open().await, scratch.open().await);
    let id = add_meeting(&db, true).await.id();
    let (tx, saved) = change(&db, id, |meeting| open_captures(meeting, 953)).await;
    tx.commit().await.unwrap();

    let (here, there) = (bytes_to_read(&db, &saved).await, bytes_to_read(&other, &saved).await);
    assert!(3 * here < there, "{here} against {there}");
}

#[tokio::test]
async fn neither_a_rollback_nor_another_process_leaves_stale_captures() {
    let scratch = Scratch::new().await;
    let nodes = [scratch.open().await, scratch.open().await];
    let id = add_meeting(&nodes[0], true).await.id();
    let (tx, mut committed) = change(&nodes[1], id, |it| open_captures(it, 40)).await;
    tx.commit().await.unwrap();
    // Each node follows itself and the other, after a commit and after a rollback.
    for round in 0..32 {
        let (node, commits) = (&nodes[round / 2 % 2], round % 3 != 0);
        let (tx, saved) = change(node, id, |meeting| {
            let capture = meeting.captures()[round].id;
            let (reason, length) = (CloseReason::Paused, DeclaredLength::default());
            meeting.close(capture, reason, length, Timestamp(1000)).unwrap();
            open_captures(meeting, round % 2);
        })
        .await;
        if commits {
            tx.commit().await.unwrap();
            committed = saved;
        } else {
            drop(tx);
        }
        for node in &nodes {
            bytes_to_read(node, &committed).await;
        }
    }
}
