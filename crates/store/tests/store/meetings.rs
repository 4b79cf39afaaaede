use ieum_core::*;
use ieum_testkit::Scratch;
use tokio::task::JoinSet;
use uuid::Uuid;

use crate::add_meeting;

#[tokio::test]
async fn a_meeting_reads_back_as_it_was_saved() {
    let scratch = Scratch::new().await;
    let db = scratch.open().await;
    let before = add_meeting(&db, false).await;

    let (mut after, durations) = (before.clone(), Durations::default());
    after.rename(None, "주간 회의'); --".into()).unwrap();
    after.language_detected(Pass::First, Some(Language::KOREAN));
    for (number, mode) in [(9, OpenMode::Plain), (3, OpenMode::Backlog)] {
        let id = CaptureId(Uuid::from_u128(number));
        let open = Open { id, device: "휴대폰".into(), started_ago: Millis(500), mode };
        after.open(open, Timestamp(1000), &durations).unwrap();
        let sha256 = Checksum::of(b"");
        let chunk = Chunk {
            seq: 1,
            start: Samples(16),
            length: Samples(32),
            sha256,
            gap: Some(Gap::Sleep),
        };
        after.admit(id, &chunk, None, Timestamp(2000), &durations).unwrap();
        after.transcribed(Pass::First, id, Samples(16)..Samples(24), []).unwrap();
        let wordless = vec![Wordless { range: Samples(16)..Samples(18), voice: Samples(1) }];
        let findings = Findings { voice: Samples(3), wordless };
        after.checked(Pass::First, id, Samples(16)..Samples(20), findings).unwrap();
        after.listened(id, Samples(48)).unwrap();
        let declared = DeclaredLength { end: Some(Samples(64)), chunks: Some(u32::MAX) };
        after.close(id, CloseReason::Sleep, declared, Timestamp(3000)).unwrap();
    }
    after.keep_audio(3).unwrap();
    after.end(Millis::ZERO, Timestamp(4000), &durations).unwrap();

    let tx = db.write().await.unwrap();
    tx.save_meeting(&before, &after).await.unwrap();
    tx.commit().await.unwrap();
    let read = db.read().await.unwrap().meeting(after.id()).await.unwrap().unwrap();
    assert_eq!(read.facts(), after.facts());
}

#[tokio::test(flavor = "multi_thread")]
async fn changes_to_one_meeting_take_turns() {
    let scratch = Scratch::new().await;
    let nodes = [scratch.open().await, scratch.open().await];
    let id = add_meeting(&nodes[0], false).await.id();
    let mut changes = JoinSet::new();
    for db in nodes.into_iter().cycle().take(40) {
        changes.spawn(async move {
            let tx = db.write().await.unwrap();
            let before = tx.lock_meeting(id).await.unwrap().unwrap();
            let mut after = before.clone();
            after.rename(None, format!("{}x", before.title())).unwrap();
            tx.save_meeting(&before, &after).await.unwrap();
            tx.commit().await.unwrap();
        });
    }
    changes.join_all().await;
    let meeting = scratch.open().await.read().await.unwrap().meeting(id).await.unwrap();
    assert_eq!(meeting.unwrap().title().len(), 40);
}

#[tokio::test]
async fn the_clock_is_unix_time_in_milliseconds() {
    let scratch = Scratch::new().await;
    let db = scratch.open().await;
    let system = || std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64;
    let (before, clock) = (system(), db.read().await.unwrap().clock().await.unwrap());
    assert!((before..=system()).contains(&clock.0));
}
