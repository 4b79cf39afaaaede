//! Writes that may share a commit.

use futures_util::future::join_all;
use ieum_core::Meeting;
use ieum_testkit::Scratch;

use crate::add_meeting;

#[tokio::test]
async fn each_of_a_batch_is_there_once_committed_or_else_leaves_nothing() {
    let scratch = Scratch::new().await;
    let db = &scratch.open().await;
    let mut meetings = Vec::new();
    for _ in 0..80 {
        meetings.push(add_meeting(db, false).await);
    }

    let assert_stored = async |expected: &Meeting| {
        let stored = db.read().await.unwrap().meeting(expected.id()).await.unwrap().unwrap();
        assert_eq!(stored.facts(), expected.facts());
    };
    let rename = async |(index, meeting): (usize, &Meeting)| {
        let tx = db.write_in_batch().await.unwrap();
        let before = tx.lock_meeting(meeting.id()).await.unwrap().unwrap();
        let mut after = before.clone();
        after.rename(None, "renamed".into()).unwrap();
        tx.save_meeting(&before, &after).await.unwrap();
        let expected = if index % 40 == 3 {
            drop(tx);
            before
        } else {
            tx.commit().await.unwrap();
            after
        };
        assert_stored(&expected).await;
        expected
    };
    for expected in join_all(meetings.iter().enumerate().map(rename)).await {
        assert_stored(&expected).await;
    }
}
