use ieum_core::{Checksum, Durations, Millis};
use ieum_testkit::sounds::{self, english, silence};
use serde_json::{Value, json};

use crate::harness::*;

/// A file that ffmpeg writes with these arguments.
fn file(arguments: &str) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    sounds::run(sounds::ffmpeg().arg("-y").args(arguments.split(' ')).arg(file.path()));
    std::fs::read(file.path()).unwrap()
}

pub fn wav(audio: &[i16]) -> Vec<u8> {
    [ieum_media::wav_header(2 * audio.len() as u32), sounds::bytes(audio)].concat()
}

async fn begin(person: &Client, meeting: &str, file: &[u8]) -> Value {
    person.put(meeting, json!({ "language": "en", "backlog": true })).await;
    let plan = json!({ "name": "회의.txt", "bytes": file.len() });
    person.put(&format!("{meeting}/import"), plan).await.expect(200)
}

async fn send(person: &Client, meeting: &str, index: usize, part: &[u8]) -> Answer {
    let path = format!("{meeting}/import/parts/{index}?sha256={}", Checksum::of(part));
    person.send("PUT", &path, part.to_vec()).await
}

pub async fn import(server: &Server, person: &Client, file: &[u8]) -> (String, Value) {
    import_into(server, person, new_meeting(), file).await
}

/// The meeting may exist already.
pub async fn import_into(
    server: &Server,
    person: &Client,
    meeting: String,
    file: &[u8],
) -> (String, Value) {
    let size = begin(person, &meeting, file).await["part_bytes"].as_u64().unwrap();
    for (index, part) in file.chunks(size as usize).enumerate() {
        send(person, &meeting, index, part).await.expect(204);
    }
    person.post(&format!("{meeting}/import/complete"), json!({})).await.expect(200);
    server.settle().await;
    let shown = person.get(&meeting).await.expect(200);
    assert_eq!(server.object_count(&meeting).await, 0, "{shown}");
    (meeting, shown)
}

#[tokio::test]
async fn a_file_comes_in_parts_in_any_order_resumes_and_goes_through_the_same_pipeline() {
    let server = Server::start().await;
    let person = server.person().await;
    // The sentence lies across the border of two chunks.
    let audio = [silence(29), english("We decided to open the new office on Friday."), silence(30)]
        .concat();
    let (file, meeting) = (wav(&audio), new_meeting());
    let parts = Vec::from_iter(file.chunks(960_000));
    assert_eq!(begin(&person, &meeting, &file).await["missing"], json!([0, 1, 2]));
    for index in [2, 0, 0] {
        send(&person, &meeting, index, parts[index]).await.expect(204);
    }
    send(&person, &meeting, 0, parts[1]).await.refused(409, "import_conflict");
    send(&person, &meeting, 1, parts[2]).await.refused(422, "invalid_request");
    let complete = async || person.post(&format!("{meeting}/import/complete"), json!({})).await;
    complete().await.refused(409, "parts_missing");
    person
        .put(&new_capture(&meeting), json!({ "device": "x", "started_ms_ago": 0 }))
        .await
        .refused(409, "import_conflict");
    assert_eq!(begin(&person, &meeting, &file).await["missing"], json!([1]));
    send(&person, &meeting, 1, parts[1]).await.expect(204);
    assert_eq!(complete().await.expect(200)["state"], "processing");

    // The store goes away with one chunk stored, and the next attempt goes on from there.
    let fail = crate::faults::during(server.objects.stall_after("put"), async {
        server.objects.fail(true)
    });
    tokio::join!(server.work(), fail);
    server.objects.fail(false);
    server.settle().await;
    let done = complete().await.expect(200);
    assert_eq!((&done["state"], &done["duration_ms"]), (&json!("done"), &json!(audio.len() / 16)));
    assert_eq!(person.text(&meeting).await.matches("friday").count(), 1);
    assert_eq!(server.object_count(&meeting).await, 0);
}

#[tokio::test]
async fn formats_are_told_by_their_content_and_give_their_right_length() {
    let server = Server::start().await;
    let person = server.person().await;
    for format in [
        "-c:a libopus -f ogg",
        "-c:a libopus -live 1 -f webm",
        "-f lavfi -i color=s=32x32:r=2:d=6 -c:v mpeg4 -c:a aac -f mp4",
        "-ar 44100 -ac 2 -f mp3",
    ] {
        let shown =
            import(&server, &person, &file(&format!("-f lavfi -i sine=d=6 {format}"))).await.1;
        let length = shown["duration_ms"].as_i64().unwrap();
        assert!(shown["state"] == "done" && (length - 6_000).abs() < 100, "{format}: {shown}");
    }
}

#[tokio::test]
async fn a_file_that_cannot_be_used_names_its_cause_and_leaves_nothing() {
    let durations = Durations { max_recording_ms: Millis::seconds(20), ..Durations::default() };
    let server = Server::start_as(Setup { durations, ..Setup::default() }).await;
    let person = server.person().await;
    let playlist = b"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.wav\n#EXT-X-ENDLIST\n";
    let m4a = file("-f lavfi -i sine=d=3 -f ipod");
    for (file, cause) in [
        (m4a[..m4a.len() / 2].to_vec(), "unfinished"),
        (file("-f lavfi -i color=s=32x32:r=2:d=1 -c:v mpeg4 -f mp4"), "no_audio"),
        (b"not audio at all".to_vec(), "unreadable"),
        (playlist.to_vec(), "unreadable"),
        (wav(&silence(21)), "too_long"),
    ] {
        let (meeting, shown) = import(&server, &person, &file).await;
        assert_eq!(
            (&shown["state"], &shown["import"]["failure"]),
            (&json!("failed"), &json!(cause))
        );
        assert_eq!(person.rows(&meeting).await, [] as [Value; 0]);
        assert_eq!(server.object_count(&meeting).await, 0, "{cause}");
        for table in ["parts", "chunks", "speech", "jobs"] {
            assert_eq!(
                ieum_testkit::count(&server.scratch.url, table).await,
                0,
                "{cause}: {table}"
            );
        }
    }

    let meeting = new_meeting();
    person.put(&meeting, json!({})).await.expect(201);
    let begin = async |bytes: u64| {
        person.put(&format!("{meeting}/import"), json!({ "name": "x", "bytes": bytes })).await
    };
    begin(0).await.refused(422, "empty_file");
    begin(9 << 30).await.refused(413, "file_too_large");
}

#[tokio::test]
async fn an_upload_that_is_abandoned_goes_at_the_retention_limit() {
    let server = Server::start().await;
    let (person, meeting) = (server.person().await, new_meeting());
    begin(&person, &meeting, b"abc").await;
    send(&person, &meeting, 0, b"abc").await.expect(204);
    server.wait(7 * 24 * 3600);
    ieum_server::sweep(&server.app).await.unwrap();
    server.settle().await;
    person.get(&meeting).await.refused(404, "not_found");
    assert_eq!(server.object_count(&meeting).await, 0);
}

#[tokio::test]
async fn a_file_that_the_server_gave_up_on_is_kept_for_a_retry() {
    let server = Server::start().await;
    let (person, meeting, file) = (server.person().await, new_meeting(), wav(&silence(2)));
    begin(&person, &meeting, &file).await;
    send(&person, &meeting, 0, &file).await.expect(204);
    person.post(&format!("{meeting}/import/complete"), json!({})).await.expect(200);
    // Each worker that takes the job dies.
    for _ in 0..8 {
        let tx = server.db.write().await.unwrap();
        let worker = ieum_core::WorkerId(uuid::Uuid::new_v4());
        tx.claim(ieum_core::Queue::Imports, worker, Millis::seconds(1)).await.unwrap().unwrap();
        tx.commit().await.unwrap();
        server.wait(2);
    }
    server.settle().await;
    assert_eq!(person.get(&meeting).await.expect(200)["import"]["failure"], "server_failed");

    person.post(&format!("{meeting}/retry"), json!({})).await.expect(200);
    server.settle().await;
    let done = person.get(&meeting).await.expect(200);
    assert_eq!((&done["state"], &done["duration_ms"]), (&json!("done"), &json!(2000)));
}

#[tokio::test]
async fn what_a_file_lacks_is_shown_with_its_cause_and_later_speech_keeps_its_time() {
    let server = Server::start().await;
    let person = server.person().await;
    let talk = tempfile::NamedTempFile::new().unwrap();
    let audio = [silence(2), english("We will meet again on Friday."), silence(12)].concat();
    std::fs::write(&talk, wav(&audio[..12 * 16_000])).unwrap();
    let stalled = file(&format!(
        "-i {} -af asetnsamples=320,asetpts=PTS+gte(T\\,1)*40/TB -c:a pcm_s16le -f matroska",
        talk.path().display()
    ));
    let cut = &stalled[..stalled.len() * 2 / 3];

    for (file, holes) in [
        (&stalled[..], vec![("not_in_file", 1, 41)]),
        (cut, vec![("damaged", 1, 41), ("damaged", 48, 52)]),
    ] {
        let (meeting, shown) = import(&server, &person, file).await;
        assert_eq!((&shown["state"], &shown["duration_ms"]), (&json!("done"), &json!(52_000)));
        let second = |ms: &Value| (ms.as_i64().unwrap() + 500) / 1000;
        let rows = person.rows(&meeting).await;
        let (speech, others): (Vec<_>, Vec<_>) = rows.iter().partition(|it| it["kind"] == "speech");
        let shown = others.iter().map(|row| {
            (row["cause"].as_str().unwrap(), second(&row["start_ms"]), second(&row["end_ms"]))
        });
        assert_eq!(Vec::from_iter(shown), holes);
        assert_eq!(second(&speech[0]["start_ms"]), 42);
    }
}

#[tokio::test]
async fn an_import_finishes_although_its_owner_is_removed_meanwhile() {
    let server = Server::start().await;
    let [owner, member] = crate::teams::team(&server).await;
    let (meeting, file) = (new_meeting(), file("-f lavfi -i anullsrc=d=70:r=8000 -f flac"));
    member
        .put(&meeting, json!({ "workspace_id": id(&owner.workspace()), "backlog": true }))
        .await
        .expect(201);
    begin(&member, &meeting, &file).await;
    send(&member, &meeting, 0, &file).await.expect(204);
    member.post(&format!("{meeting}/import/complete"), json!({})).await.expect(200);

    let remove = crate::faults::during(server.objects.stall_after("put"), async {
        owner.delete(&format!("{}/members/{}", owner.workspace(), member.user)).await.expect(204)
    });
    tokio::join!(server.work(), remove);
    server.settle().await;
    let done = owner.get(&meeting).await.expect(200);
    assert_eq!((&done["state"], &done["duration_ms"]), (&json!("done"), &json!(70_000)));
    assert_eq!(server.object_count(&meeting).await, 0);
}
