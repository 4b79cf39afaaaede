use std::collections::HashSet;

use ieum_core::*;
use ieum_store::{Database, ManualClock};
use ieum_testkit::Scratch;
use tokio::task::JoinSet;
use uuid::Uuid;

use crate::add_meeting;

const LEASE: Millis = Millis::seconds(30);

async fn open() -> (Scratch, Database, ManualClock) {
    let (scratch, clock) = (Scratch::new().await, ManualClock::default());
    let db = scratch.open().await.with_clock(clock.clone());
    (scratch, db, clock)
}

fn transcribe(number: u128) -> Task {
    Task::Transcribe(CaptureId(Uuid::from_u128(number)))
}

async fn schedule(db: &Database, meeting: &Meeting, task: Task, due_at: i64) {
    let tx = db.write().await.unwrap();
    tx.schedule(meeting, Work { task, due_at: Timestamp(due_at) }).await.unwrap();
    tx.commit().await.unwrap();
}

async fn claim(db: &Database) -> Option<Claim> {
    let tx = db.write().await.unwrap();
    let claim = tx.claim(Queue::Speech, WorkerId(Uuid::new_v4()), LEASE).await.unwrap();
    tx.commit().await.unwrap();
    claim
}

#[tokio::test(flavor = "multi_thread")]
async fn workers_that_race_claim_each_job_once() {
    let (_scratch, db, _) = open().await;
    let meeting = add_meeting(&db, false).await;
    for number in 0..100 {
        schedule(&db, &meeting, transcribe(number), 0).await;
    }
    let mut workers = JoinSet::new();
    for db in vec![db; 8] {
        workers.spawn(async move {
            let mut claimed = Vec::new();
            while let Some(claim) = claim(&db).await {
                claimed.push(claim.job);
            }
            claimed
        });
    }
    let claimed = workers.join_all().await.concat();
    assert_eq!((claimed.len(), claimed.iter().collect::<HashSet<_>>().len()), (100, 100));
}

#[tokio::test]
async fn a_job_passes_on_when_renewal_stops_and_the_late_worker_is_refused() {
    let (_scratch, db, clock) = open().await;
    schedule(&db, &add_meeting(&db, false).await, transcribe(1), 0).await;
    let first = claim(&db).await.unwrap();

    clock.set(Timestamp(20_000));
    let tx = db.write().await.unwrap();
    assert!(tx.renew_job(&first, LEASE).await.unwrap());
    tx.commit().await.unwrap();
    clock.set(Timestamp(49_999));
    assert_eq!(claim(&db).await, None);

    clock.set(Timestamp(50_000));
    let tx = db.write().await.unwrap();
    assert!(!tx.finish_job(&first).await.unwrap(), "expired");
    // A dropped transaction keeps the row's lock for a moment, and a claim would skip the job.
    tx.commit().await.unwrap();
    let second = claim(&db).await.unwrap();
    assert_eq!((second.job, second.fence.epoch, second.attempts), (first.job, 2, 2));
    assert_ne!(second.fence.attempt, first.fence.attempt);

    let tx = db.write().await.unwrap();
    assert!(!tx.renew_job(&first, LEASE).await.unwrap());
    tx.release_job(&first, Millis::ZERO, false).await.unwrap();
    assert!(!tx.finish_job(&first).await.unwrap());
    assert!(tx.finish_job(&second).await.unwrap());
}

#[tokio::test]
async fn live_meetings_go_first_and_the_longest_waiting_among_them() {
    let (_scratch, db, clock) = open().await;
    let (import, live) = (add_meeting(&db, true).await, add_meeting(&db, false).await);
    schedule(&db, &import, transcribe(1), 1).await;
    schedule(&db, &live, transcribe(2), 3).await;
    schedule(&db, &live, transcribe(3), 2).await;
    schedule(&db, &live, transcribe(3), 4).await;
    schedule(&db, &live, transcribe(4), 99).await;
    schedule(&db, &live, Task::WriteMinutes, 0).await;
    clock.set(Timestamp(10));
    let mut order = Vec::new();
    while let Some(claim) = claim(&db).await {
        order.push(claim.task);
    }
    assert_eq!(order, [3, 2, 1].map(transcribe));
}

#[tokio::test]
async fn new_work_brings_a_job_forward_but_does_not_cut_its_backoff_short() {
    let (_scratch, db, clock) = open().await;
    let meeting = add_meeting(&db, false).await;
    schedule(&db, &meeting, transcribe(1), 500).await;
    schedule(&db, &meeting, transcribe(1), 0).await;
    let first = claim(&db).await.unwrap();

    let tx = db.write().await.unwrap();
    tx.release_job(&first, Millis(1000), true).await.unwrap();
    tx.commit().await.unwrap();
    schedule(&db, &meeting, transcribe(1), 0).await;
    assert_eq!(claim(&db).await, None);
    clock.set(Timestamp(1000));
    assert_eq!(claim(&db).await.unwrap().attempts, 2);
}
