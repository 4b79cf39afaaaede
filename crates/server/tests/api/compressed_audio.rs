//! Kept audio as Opus.

use std::{fs, path::PathBuf};

use axum::body::to_bytes;
use ieum_media::opus::is_faithful;
use ieum_testkit::sounds::{bytes, english, silence};
use serde_json::json;

use crate::{
    faults::during,
    harness::*,
    kept_audio::{DAY, keeping},
    teams::team,
    unclear,
};

const CHUNK: usize = 80_000;

fn short_talk() -> Vec<i16> {
    let mut audio = english("We decided to open the new office on Friday.");
    audio.resize(2 * CHUNK, 0);
    audio
}

/// Ended, with no job run yet.
async fn ended(server: &Server, person: &Client, audio: &[i16]) -> Recording {
    let recording = person.record().await;
    person.upload(&recording.capture, audio, CHUNK).await;
    person.pause(&recording.capture).await;
    server.wait(90);
    person.end(&recording.meeting).await;
    recording
}

fn files(server: &Server, meeting: &str) -> Vec<PathBuf> {
    let folder = server.scratch.folder.path().join("audio").join(id(meeting));
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

/// How many of its objects are PCM, and how many Opus.
fn forms(server: &Server, meeting: &str) -> [usize; 2] {
    let files = files(server, meeting);
    ["pcm", "opus"].map(|form| files.iter().filter(|it| it.extension().unwrap() == form).count())
}

async fn played(person: &Client, path: &str) -> Vec<u8> {
    person.get(&format!("{path}/audio")).await.bytes[44..].to_vec()
}

async fn assert_sound(server: &Server, person: &Client, capture: &str, audio: &[i16]) {
    assert!(is_faithful(&bytes(audio), &played(person, capture).await));
    assert_eq!(ieum_server::check(&server.app).await.unwrap().problems, [""; 0]);
}

#[tokio::test]
async fn kept_audio_shrinks_and_still_plays_seeks_is_transcribed_again_and_goes_in_its_time() {
    let server = Server::start().await;
    let person = keeping(&server).await;
    // The second sentence lies across the end of the first pack.
    let audio = [short_talk(), silence(49), english("I will send the report today."), silence(1)];
    let audio = audio.concat();
    let Recording { meeting, capture } = ended(&server, &person, &audio).await;
    let begun_before = person.request("GET", &format!("{meeting}/audio"), "").await.into_body();
    server.work().await;

    assert_eq!(forms(&server, &meeting), [0, 2]);
    let size: u64 = files(&server, &meeting).iter().map(|it| it.metadata().unwrap().len()).sum();
    assert!(size * 3600 * 16_000 / (audio.len() as u64) < 15_000_000);
    assert_sound(&server, &person, &capture, &audio).await;
    let whole = person.get(&format!("{meeting}/audio")).await.bytes;
    assert!(to_bytes(begun_before, usize::MAX).await.unwrap() == whole);
    let part = person.with("range", "bytes=1900001-1950000").get(&format!("{meeting}/audio")).await;
    assert!(part.status == 206 && part.bytes == whole[1_900_001..=1_950_000]);

    // A late retry is still known for what it is.
    person.chunk(&capture, 0, 0, &audio[..CHUNK]).await.expect(200);
    let before = person.rows(&meeting).await;
    person.post(&format!("{meeting}/transcribe"), json!({ "language": "en" })).await.expect(200);
    server.work().await;
    let text = person.text(&meeting).await;
    assert!(text.contains("friday") && text.contains("report"), "{text}");
    assert_ne!(person.rows(&meeting).await[0]["id"], before[0]["id"]);
    assert_eq!(forms(&server, &meeting), [0, 2]);

    server.wait(2 * DAY);
    server.settle().await;
    assert_eq!(server.object_count(&meeting).await, 0);
}

#[tokio::test]
async fn lossless_audio_stays_exact_through_other_changes_and_after_the_choice_is_taken_back() {
    let server = Server::start().await;
    let person = keeping(&server).await;
    person.patch(&person.workspace(), json!({ "lossless_audio": true })).await.expect(200);
    let changed = person.patch(&person.workspace(), json!({ "keep_audio_days": 3 })).await;
    assert_eq!(changed.expect(200)["lossless_audio"], true);
    let Recording { meeting, capture } = ended(&server, &person, &short_talk()).await;
    server.work().await;

    person.patch(&person.workspace(), json!({ "lossless_audio": false })).await.expect(200);
    person.patch(&meeting, json!({ "keep_audio_days": 4 })).await.expect(200);
    server.work().await;
    assert!(played(&person, &capture).await == bytes(&short_talk()));
}

#[tokio::test]
async fn an_unfinished_meeting_that_leaves_a_lossless_workspace_stays_exact() {
    let server = Server::start().await;
    let [colleague, person] = team(&server).await;
    for (lossless, stored) in [(true, [2, 0]), (false, [0, 1])] {
        let choices = json!({ "keep_audio_days": 2, "lossless_audio": lossless });
        person.patch(&person.workspace(), choices).await.expect(200);
        let Recording { meeting, capture } = ended(&server, &person, &short_talk()).await;
        let moved = person.patch(&meeting, json!({ "workspace_id": colleague.user })).await;
        assert_eq!(moved.expect(200)["keep_audio_days"], 2);
        server.work().await;
        assert_eq!(forms(&server, &meeting), stored);
        assert_eq!(played(&person, &capture).await == bytes(&short_talk()), lossless);
    }
}

#[tokio::test]
async fn a_worker_that_dies_or_freezes_at_any_step_leaves_one_copy() {
    let server = Server::start().await;
    let person = keeping(&server).await;
    for (step, dies) in [("put", true), ("put", false), ("list", true), ("delete", true)] {
        let Recording { meeting, capture } = ended(&server, &person, &short_talk()).await;
        let stall = server.objects.stall_after(step);
        let worker = tokio::spawn(server.work());
        let stalled = stall.await.unwrap();
        assert_sound(&server, &person, &capture, &short_talk()).await;
        if dies {
            worker.abort();
        }
        server.wait(31);
        server.work().await;
        if dies {
            std::mem::forget(stalled);
        } else {
            drop(stalled);
            worker.await.unwrap();
        }
        assert_eq!(forms(&server, &meeting), [0, 1], "{step}");
        assert_sound(&server, &person, &capture, &short_talk()).await;
    }
}

#[tokio::test]
async fn a_pack_is_dropped_if_the_audio_is_deleted_or_wanted_as_it_is_meanwhile() {
    let server = Server::start().await;
    for (method, path, body, left) in [
        ("DELETE", "/audio", json!({}), 0),
        ("DELETE", "", json!({}), 0),
        ("PATCH", "workspace", json!({ "lossless_audio": true }), 2),
    ] {
        let person = keeping(&server).await;
        let meeting = ended(&server, &person, &short_talk()).await.meeting;
        let path =
            if path == "workspace" { person.workspace() } else { format!("{meeting}{path}") };
        let meanwhile = async {
            assert!(person.send(method, &path, body.to_string()).await.status < 300);
            server.work().await;
        };
        tokio::join!(during(server.objects.stall_after("put"), meanwhile), server.work());
        assert_eq!(forms(&server, &meeting), [left, 0], "{method} {path}");
    }
}

#[tokio::test]
async fn a_new_transcript_that_is_asked_for_meanwhile_reads_the_original() {
    let server = Server::start().await;
    let person = keeping(&server).await;
    let Recording { meeting, capture } = ended(&server, &person, &short_talk()).await;
    let again = format!("{meeting}/transcribe");
    let ask = async { person.post(&again, json!({ "language": "en" })).await.expect(200) };
    let engine = async {
        during(server.objects.stall_after("put"), ask).await;
        let look = async { assert_eq!(forms(&server, &meeting), [2, 0]) };
        during(server.engine.stall_after("submit"), look).await;
    };
    tokio::join!(engine, server.work());
    assert_eq!(forms(&server, &meeting), [0, 1]);
    assert_sound(&server, &person, &capture, &short_talk()).await;
}

#[tokio::test]
async fn late_audio_outlives_the_deletion_of_the_originals() {
    let server = Server::start().await;
    let person = keeping(&server).await;
    let late = english("I will send the report.");
    let Recording { meeting, capture } = ended(&server, &person, &short_talk()).await;
    // Its object is stored, and has no row yet, while the originals are listed and deleted.
    let stall = server.objects.stall_after("put");
    let upload = person.chunk(&capture, 2, 2 * CHUNK, &late);
    let compress = async {
        server.work().await;
        assert_eq!(forms(&server, &meeting), [0, 1]);
    };
    tokio::join!(upload, during(stall, compress)).0.expect(200);

    server.wait(60);
    server.work().await;
    assert!(person.text(&meeting).await.contains("report"));
    assert_eq!(forms(&server, &meeting), [0, 2]);
    assert_sound(&server, &person, &capture, &[short_talk(), late].concat()).await;
}

#[tokio::test]
async fn a_damaged_pack_fails_the_check_and_its_chunks_can_be_sent_again() {
    let server = Server::start().await;
    let person = keeping(&server).await;
    let Recording { meeting, capture } = ended(&server, &person, &short_talk()).await;
    server.work().await;
    fs::write(&files(&server, &meeting)[0], "damaged").unwrap();
    assert_eq!(ieum_server::check(&server.app).await.unwrap().problems.len(), 1);
    assert!(played(&person, &capture).await == bytes(&silence(10)));

    person.upload(&capture, &short_talk(), CHUNK).await;
    assert_sound(&server, &person, &capture, &short_talk()).await;
}

#[tokio::test]
async fn an_unclear_stretch_plays_from_its_pack_and_outlives_it() {
    let server = Server::start().await;
    let person = keeping(&server).await;
    let meeting = unclear::ended(&server, &person, "small").await;
    server.work().await;
    assert_eq!(forms(&server, &meeting), [0, 1]);
    let (_, row) = unclear::the_unclear_row(&person, &meeting).await;
    let stretch = played(&person, &row).await;
    assert!(stretch.iter().filter(|&&byte| byte != 0).count() > 16_000);

    server.wait(2 * DAY);
    server.work().await;
    assert_eq!(forms(&server, &meeting)[1], 0);
    assert!(played(&person, &row).await == stretch);
}
