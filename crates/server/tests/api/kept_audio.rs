use ieum_testkit::sounds;
use serde_json::json;

use crate::harness::*;

pub const DAY: i64 = 24 * 3600;

pub async fn keeping(server: &Server) -> Client {
    let person = server.person().await;
    person.patch(&person.workspace(), json!({ "keep_audio_days": 2 })).await.expect(200);
    person
}

#[tokio::test]
async fn audio_stays_for_the_chosen_days_and_new_minutes_do_not_lengthen_that() {
    let server = Server::start().await;
    let person = keeping(&server).await;
    let meeting = server.finished(&person).await.meeting;
    let shown = person.get(&meeting).await.expect(200);
    assert_eq!(shown["audio_until"], shown["ended_at"].as_i64().unwrap() + 2 * DAY * 1000);

    server.wait(2 * DAY - 60);
    person.post(&format!("{meeting}/minutes/regenerate"), json!({})).await.expect(200);
    server.work().await;
    assert_eq!(person.state(&meeting).await, ["done", "kept"]);
    server.wait(60);
    server.work().await;
    assert_eq!(person.state(&meeting).await, ["done", "deleted"]);
    assert_eq!(server.object_count(&meeting).await, 0);
    person.get(&format!("{meeting}/audio")).await.refused(410, "audio_deleted");
    person
        .post(&format!("{meeting}/transcribe"), json!({ "language": "en" }))
        .await
        .refused(410, "audio_deleted");
}

#[tokio::test]
async fn deleting_the_audio_or_the_meeting_does_not_wait_for_those_days() {
    let server = Server::start().await;
    let person = keeping(&server).await;
    for what in ["/audio", ""] {
        let meeting = server.finished(&person).await.meeting;
        assert!(server.object_count(&meeting).await > 0);
        assert!(person.delete(&format!("{meeting}{what}")).await.status < 300);
        server.work().await;
        assert_eq!(server.object_count(&meeting).await, 0);
    }
}

#[tokio::test]
async fn playback_is_the_timeline_with_the_later_of_two_devices_and_any_range_of_it() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture: laptop } = person.record().await;
    server.wait(1);
    let phone = new_capture(&meeting);
    person
        .put(&phone, json!({ "device": "phone", "started_ms_ago": 0, "replaces": id(&laptop) }))
        .await
        .expect(201);
    let (first, second) = (Vec::from_iter(0..32_000), Vec::from_iter(-8_000..0));
    person.upload(&laptop, &first, 10_000).await;
    person.chunk(&phone, 0, 0, &second).await.expect(200);
    person.chunk(&phone, 1, 24_000, &second).await.expect(200);

    let path = format!("{meeting}/audio");
    let whole = person.get(&path).await.bytes;
    let expected = [&first[..16_000], &second, &first[24_000..], &[0; 8_000], &second].concat();
    assert!(whole[44..] == sounds::bytes(&expected));
    for (range, bytes) in [
        ("3-60001", 3..60_002),
        ("70001-", 70_001..whole.len()),
        ("-5", whole.len() - 5..whole.len()),
    ] {
        let answer = person.with("range", &format!("bytes={range}")).get(&path).await;
        assert!(answer.status == 206 && answer.bytes == whole[bytes], "{range}");
    }
    person.with("range", "bytes=999999-").get(&path).await.refused(416, "bad_range");
}

#[tokio::test]
async fn one_meeting_can_keep_its_audio_from_its_start_its_end_or_later() {
    let server = Server::start().await;
    let person = server.person().await;
    let days = json!({ "keep_audio_days": 3 });
    for when in ["PUT", "end", "PATCH"] {
        let (meeting, choice) =
            (new_meeting(), |now| if now == when { days.clone() } else { json!({}) });
        let capture = new_capture(&meeting);
        person.put(&meeting, choice("PUT")).await.expect(201);
        person.put(&capture, json!({ "device": "laptop", "started_ms_ago": 0 })).await.expect(201);
        person.upload(&capture, &sounds::silence(2), 80_000).await;
        server.wait(30);
        person.post(&format!("{meeting}/end"), choice("end")).await.expect(200);
        person.patch(&meeting, choice("PATCH")).await.expect(200);
        server.wait(2 * DAY);
        server.work().await;
        assert_eq!(person.state(&meeting).await, ["done", "kept"], "{when}");
        person
            .patch(&meeting, json!({ "keep_audio_days": 3651 }))
            .await
            .refused(422, "invalid_request");
        server.wait(DAY);
        server.work().await;
        assert_eq!(person.state(&meeting).await, ["done", "deleted"], "{when}");
        person.patch(&meeting, days.clone()).await.refused(410, "audio_deleted");
    }
}
