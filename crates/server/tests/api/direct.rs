//! Uploads that go straight to a real bucket.

use std::time::Duration;

use ieum_core::Checksum;
use ieum_testkit::{
    http,
    services::{Bucket, S3Kind, S3Server},
    sounds::{bytes, english},
};
use serde_json::{Value, json};

use crate::{faults::during, harness::*};

/// A recording whose first chunk is about to go to the bucket.
struct Direct {
    server: Server,
    bucket: Bucket,
    person: Client,
    meeting: String,
    capture: String,
    audio: Vec<u8>,
}

impl Direct {
    async fn start(kind: S3Kind, versions: bool) -> Option<Self> {
        let bucket = S3Server::shared(kind).await?.create_bucket(versions).await;
        let server = Server::start_as(Setup { bucket: Some(&bucket), ..Setup::default() }).await;
        let person = server.person().await;
        let Recording { meeting, capture } = person.record().await;
        let audio = bytes(&english("We will meet again on Friday."));
        Some(Self { server, bucket, person, meeting, capture, audio })
    }

    /// On MinIO with versions, with the object in place.
    async fn uploaded() -> Option<Self> {
        let direct = Self::start(S3Kind::Minio, true).await?;
        direct.upload(&direct.reserve().await).await;
        Some(direct)
    }

    async fn reserve(&self) -> Value {
        let chunk =
            json!({ "start": 0, "bytes": self.audio.len(), "sha256": Checksum::of(&self.audio) });
        self.person.post(&format!("{}/chunks/0/reserve", self.capture), chunk).await.expect(200)
    }

    async fn upload(&self, reservation: &Value) {
        let mut request = http().put(reservation["url"].as_str().unwrap()).body(self.audio.clone());
        for (name, value) in reservation["headers"].as_object().unwrap() {
            request = request.header(name, value.as_str().unwrap());
        }
        request.send().await.unwrap().error_for_status().unwrap();
    }

    async fn overwrite(&self, reservation: &Value) {
        let mut other = bytes(&english("Buy a lot of red apples, and more."));
        other.resize(self.audio.len(), 0);
        self.bucket.overwrite(reservation["url"].as_str().unwrap(), other).await;
    }

    async fn complete(&self) -> Answer {
        self.person.post(&format!("{}/chunks/0/complete", self.capture), json!({})).await
    }

    /// Runs `meanwhile` between the look at the store and the commit.
    async fn complete_around(&self, meanwhile: impl Future) -> Answer {
        tokio::join!(during(self.server.objects.stall_after("inspect"), meanwhile), self.complete())
            .1
    }

    async fn track(&self) -> Vec<u8> {
        self.person.get(&format!("{}/audio", self.capture)).await.bytes[44..].into()
    }

    async fn finish(&self) -> [String; 2] {
        self.person.end(&self.meeting).await;
        self.server.settle().await;
        self.person.state(&self.meeting).await
    }
}

#[tokio::test]
async fn only_the_reserved_audio_is_acknowledged_and_no_version_outlives_the_meeting() {
    for kind in [S3Kind::Minio, S3Kind::SeaweedFs] {
        let Some(it) = Direct::start(kind, true).await else { continue };
        let reopened =
            it.person.put(&it.capture, json!({ "device": "x", "started_ms_ago": 0 })).await;
        assert_eq!(reopened.expect(200)["upload"], "direct");
        it.complete().await.refused(409, "object_missing");
        let reservation = it.reserve().await;
        it.complete().await.refused(409, "object_missing");
        it.overwrite(&reservation).await;
        it.complete().await.refused(409, "object_mismatch");
        assert_eq!(it.person.get(&it.meeting).await.json["duration_ms"], 0);

        it.upload(&it.reserve().await).await;
        let acknowledgement = it.complete().await.expect(200);
        assert_eq!(it.complete().await.expect(200), acknowledgement);
        assert_eq!(it.reserve().await, json!({ "stored": acknowledgement }));
        assert!(it.track().await == it.audio);
        assert_eq!(it.finish().await, ["done", "deleted"]);
        assert_eq!(it.bucket.entries().await.len(), 0);
    }
}

#[tokio::test]
async fn an_object_overwritten_after_confirmation_is_never_what_gets_transcribed() {
    for (kind, versions) in
        [(S3Kind::Minio, true), (S3Kind::SeaweedFs, true), (S3Kind::SeaweedFs, false)]
    {
        let Some(it) = Direct::start(kind, versions).await else { continue };
        let reservation = it.reserve().await;
        it.upload(&reservation).await;
        it.complete().await.expect(200);
        it.overwrite(&reservation).await;
        let (state, text) = (it.finish().await, it.person.text(&it.meeting).await);
        if versions {
            assert!(state[0] == "done" && text.contains("friday"), "{state:?} {text}");
        } else {
            assert_eq!((&*state[0], &*text), ("failed", ""));
        }
    }
}

#[tokio::test]
async fn a_meeting_deleted_during_the_look_at_the_store_is_caught_at_the_commit() {
    let Some(it) = Direct::uploaded().await else { return };
    it.complete_around(it.person.delete(&it.meeting)).await.refused(404, "not_found");
    it.server.settle().await;
    assert_eq!(it.bucket.entries().await.len(), 0);
}

#[tokio::test]
async fn a_member_removed_during_the_look_at_the_store_is_caught_at_the_commit() {
    let Some(it) = Direct::uploaded().await else { return };
    it.complete_around(it.server.scratch.execute("DELETE FROM members"))
        .await
        .refused(404, "not_found");
    let tx = it.server.db.read().await.unwrap();
    let meeting = tx.meeting(id(&it.meeting).parse().unwrap()).await.unwrap();
    assert_eq!(meeting.unwrap().facts().stored_samples.0, 0);
}

/// The polls take the meeting's lock, and the stall ends only after they are through.
#[tokio::test]
async fn a_store_that_stalls_for_ten_seconds_holds_no_lock() {
    let Some(it) = Direct::uploaded().await else { return };
    let polls = async {
        for _ in 0..10 {
            it.person.post(&format!("{}/poll", it.capture), json!({})).await.expect(200);
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    };
    it.complete_around(polls).await.expect(200);
}

#[tokio::test]
async fn clean_up_that_races_a_confirmation_loses_nothing() {
    let Some(it) = Direct::uploaded().await else { return };
    let clean_up = async {
        it.server.wait(600);
        ieum_server::sweep(&it.server.app).await.unwrap();
        assert_eq!(it.bucket.entries().await.len(), 0, "an abandoned object is deleted");
    };
    it.complete_around(clean_up).await.refused(409, "object_missing");

    it.upload(&it.reserve().await).await;
    it.complete().await.expect(200);
    it.server.wait(600);
    ieum_server::sweep(&it.server.app).await.unwrap();
    assert!(it.track().await == it.audio);
}

#[tokio::test]
async fn deletion_that_races_a_confirmation_loses_nothing() {
    let Some(it) = Direct::uploaded().await else { return };
    let deletion = async {
        it.person.end(&it.meeting).await;
        it.server.work().await;
    };
    it.complete_around(deletion).await.refused(409, "object_missing");
    it.upload(&it.reserve().await).await;
    it.complete().await.expect(200);
    it.server.settle().await;
    assert!(it.person.text(&it.meeting).await.contains("friday"));
}

#[tokio::test]
async fn what_an_old_url_uploads_after_deletion_goes_when_it_has_expired() {
    let Some(it) = Direct::start(S3Kind::Minio, true).await else { return };
    let reservation = it.reserve().await;
    it.person.end(&it.meeting).await;
    it.server.work().await;
    assert_eq!(it.person.state(&it.meeting).await, ["done", "deleted"]);
    it.upload(&reservation).await;
    assert_eq!(it.bucket.entries().await.len(), 1);
    it.server.settle().await;
    assert_eq!(it.bucket.entries().await.len(), 0);
}

#[tokio::test]
async fn a_reserved_chunk_can_still_go_through_the_server() {
    let Some(it) = Direct::uploaded().await else { return };
    let path = format!("{}/chunks/0?start=0&sha256={}", it.capture, Checksum::of(&it.audio));
    let acknowledgement = it.person.send("PUT", &path, it.audio.clone()).await.expect(200);
    assert_eq!(it.complete().await.expect(200), acknowledgement);
    it.server.wait(600);
    ieum_server::sweep(&it.server.app).await.unwrap();
    assert!(it.bucket.entries().await.len() == 1 && it.track().await == it.audio);
}

#[tokio::test]
async fn a_reservation_is_held_to_the_rules_for_chunks_and_needs_a_bucket() {
    let server = Server::start().await;
    let person = server.person().await;
    let path = format!("{}/chunks/0/reserve", person.record().await.capture);
    let reserve = |start: u64, bytes: u64| {
        person.post(&path, json!({ "start": start, "bytes": bytes, "sha256": Checksum([0; 32]) }))
    };
    reserve(0, 3).await.refused(422, "bad_audio");
    reserve(0, 960_002).await.refused(413, "chunk_too_large");
    reserve(1 << 40, 2).await.refused(409, "length_limit");
    reserve(0, 2).await.refused(409, "direct_upload_unavailable");
}
