//! What a meeting of many captures costs to read, counted in the bytes that are allocated.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use ieum_core::{CaptureId, Durations, Millis, Open, OpenMode, Timestamp};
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

#[tokio::test]
async fn a_meetings_own_row_is_not_read_again_for_each_capture() {
    const CAPTURES: usize = 200;
    const TITLE_BYTES: usize = 50_000;
    let scratch = Scratch::new().await;
    let db = scratch.open().await;
    let before = add_meeting(&db, true).await;
    let mut after = before.clone();
    after.rename(None, "a".repeat(TITLE_BYTES)).unwrap();
    for _ in 0..CAPTURES {
        let (id, device) = (CaptureId(Uuid::new_v4()), "laptop".into());
        let open = Open { id, device, started_ago: Millis::ZERO, mode: OpenMode::Backlog };
        after.open(open, Timestamp(1000), &Durations::default()).unwrap();
    }
    let tx = db.write().await.unwrap();
    tx.save_meeting(&before, &after).await.unwrap();
    tx.commit().await.unwrap();

    let (tx, start) = (db.read().await.unwrap(), ALLOCATED.get());
    let read = tx.meeting(after.id()).await.unwrap().unwrap();
    let allocated = ALLOCATED.get() - start;
    assert!(read.facts() == after.facts());
    assert!(allocated < CAPTURES * TITLE_BYTES, "{allocated}");
}
