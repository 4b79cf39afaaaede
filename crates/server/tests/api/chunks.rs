use ieum_core::Checksum;
use ieum_testkit::sounds::{bytes, ffmpeg, run};
use serde_json::json;

use crate::harness::*;

#[tokio::test]
async fn the_track_is_a_wav_of_the_acknowledged_audio_with_zeros_for_holes() {
    let server = Server::start().await;
    let person = server.person().await;
    let capture = person.record().await.capture;
    let acknowledged = person.chunk(&capture, 1, 100_000, &[-2; 50]).await.expect(200);
    assert_eq!(
        acknowledged,
        json!({ "seq": 1, "sha256": Checksum::of(&bytes(&[-2; 50])), "stop": null })
    );
    person.chunk(&capture, 0, 10, &[1; 90]).await.expect(200);

    let wav = server.scratch.folder.path().join("track.wav");
    std::fs::write(&wav, person.get(&format!("{capture}/audio")).await.bytes).unwrap();
    let decoded = run(ffmpeg().arg("-i").arg(wav).args(["-ar", "16000", "-f", "s16le", "-"]));
    assert!(decoded == bytes(&[&[0; 10][..], &[1; 90], &[0; 99_900], &[-2; 50]].concat()));
}

#[tokio::test]
async fn a_refused_chunk_gets_its_code_and_leaves_nothing_behind() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    let first = person.chunk(&capture, 0, 0, &[1; 160]).await.expect(200);
    let before = person.rows(&meeting).await;

    let path = format!("{capture}/chunks/1?start=160&sha256={}", Checksum::of(b"odd"));
    person.send("PUT", &path, "odd").await.refused(422, "bad_audio");
    person.send("PUT", &path, "").await.refused(422, "bad_audio");
    person.send("PUT", &path, "even").await.refused(422, "checksum_mismatch");
    person.chunk(&capture, 1, 160, &vec![1; 480_001]).await.refused(413, "chunk_too_large");
    person.chunk(&capture, 0, 0, &[2; 160]).await.refused(409, "chunk_conflict");
    person.chunk(&capture, 1, 159, &[2; 160]).await.refused(409, "chunk_conflict");
    person.chunk(&capture, 1, 4 * 3600 * 16_000, &[2]).await.refused(409, "length_limit");
    person.chunk(&capture, 1, usize::MAX, &[2]).await.refused(422, "invalid_request");
    person.chunk(&new_capture(&meeting), 0, 0, &[2]).await.refused(404, "not_found");

    assert_eq!(person.chunk(&capture, 0, 0, &[1; 160]).await.expect(200), first);
    assert_eq!((person.rows(&meeting).await, server.object_count(&meeting).await), (before, 1));
}

#[tokio::test]
async fn a_failed_write_is_never_acknowledged_and_the_retry_is() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    server.objects.fail(true);
    person.chunk(&capture, 0, 0, &[1; 160]).await.refused(503, "unavailable");
    server.objects.fail(false);

    server.scratch.execute("ALTER TABLE jobs RENAME TO away").await;
    person.chunk(&capture, 0, 0, &[1; 160]).await.refused(500, "internal");
    server.scratch.execute("ALTER TABLE away RENAME TO jobs").await;
    assert_eq!(person.get(&meeting).await.json["duration_ms"], 0);

    person.chunk(&capture, 0, 0, &[1; 160]).await.expect(200);
    assert_eq!(person.get(&meeting).await.json["duration_ms"], 10);
    person.end(&meeting).await;
    server.settle().await;
    assert_eq!(server.object_count(&meeting).await, 0, "the object without a row goes too");
}
