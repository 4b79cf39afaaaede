//! What a commit publishes, in its own process and to others.

use std::{collections::HashSet, time::Duration};

use futures_util::FutureExt;
use ieum_core::{MeetingId, Queue};
use ieum_store::{Database, Notice};
use ieum_testkit::{Scratch, services::Postgres};
use tokio::time::timeout;
use uuid::Uuid;

#[tokio::test]
async fn only_a_commit_publishes_and_equal_notices_merge() {
    let scratch = Scratch::new().await;
    let (db, id) = (scratch.open().await, new_id());
    let subscription = db.subscribe(id);

    let tx = db.write().await.unwrap();
    tx.publish(Notice::Minutes(id));
    drop(tx);
    let tx = db.write_in_batch().await.unwrap();
    tx.publish(Notice::Notes(id));
    assert_eq!(subscription.next().now_or_never(), None);
    tx.commit().await.unwrap();
    commit(&db, [Notice::Notes(id), Notice::Meeting(new_id())]).await;

    assert_eq!(subscription.next().now_or_never(), Some([Notice::Notes(id)].into()));
    assert_eq!(subscription.next().now_or_never(), None);
}

#[tokio::test]
async fn notices_reach_another_process_also_after_postgres_was_away() {
    let Some(mut postgres) = Postgres::start().await else { return };
    let url = postgres.create_database().await;
    let open = async || Database::open_url(&url).await.unwrap();
    let (here, there) = (open().await, open().await);

    // More than one message holds.
    let ids = Vec::from_iter((0..400).map(|_| new_id()));
    let subscriptions = Vec::from_iter(ids.iter().map(|&id| there.subscribe(id)));
    commit(&here, ids.iter().map(|&id| Notice::Minutes(id))).await;
    for (&id, subscription) in ids.iter().zip(&subscriptions) {
        assert_eq!(soon(subscription.next()).await, [Notice::Minutes(id)].into());
    }
    commit(&here, [Notice::Work(Queue::Imports)]).await;
    soon(there.work_queued(Queue::Imports)).await;

    let (id, subscription) = (ids[0], &subscriptions[0]);
    postgres.crash();
    postgres.start_again().await;
    // Nobody knows what was missed meanwhile.
    let everything = HashSet::from([Notice::Meeting(id), Notice::Minutes(id), Notice::Notes(id)]);
    assert_eq!(soon(subscription.next()).await, everything);
    commit(&here, [Notice::Notes(id)]).await;
    assert_eq!(soon(subscription.next()).await, [Notice::Notes(id)].into());
}

fn new_id() -> MeetingId {
    MeetingId(Uuid::new_v4())
}

async fn commit(db: &Database, notices: impl IntoIterator<Item = Notice>) {
    let tx = db.write().await.unwrap();
    notices.into_iter().for_each(|notice| tx.publish(notice));
    tx.commit().await.unwrap();
}

/// The limit only keeps a failure from hanging.
async fn soon<T>(notice: impl Future<Output = T>) -> T {
    timeout(Duration::from_secs(120), notice).await.expect("no notice came")
}
