use ieum_core::*;

use crate::scene::*;

#[test]
fn a_body_is_whole_samples_up_to_thirty_seconds_with_the_given_hash() {
    let measure = |bytes: usize| Chunk::measure(&vec![7; bytes], Checksum::of(&vec![7; bytes]));
    assert_eq!(measure(2), Ok(Samples(1)));
    assert_eq!(measure(960_000), Ok(Samples::seconds(30)));
    assert_eq!(measure(0), Err(Refusal::BadAudio));
    assert_eq!(measure(3), Err(Refusal::BadAudio));
    assert_eq!(measure(960_002), Err(Refusal::ChunkTooLarge));
    assert_eq!(Chunk::measure(b"ab", Checksum::of(b"ba")), Err(Refusal::ChecksumMismatch));
}

#[test]
fn a_retry_is_acknowledged_again_and_changes_nothing() {
    let mut scene = Scene::recording(5);
    let before = scene.meeting.clone();
    scene.wait(3);
    assert_eq!(scene.send(A, chunk(0, 0..5)), Ok(Written::Repeated));
    assert_eq!(scene.meeting, before);
}

#[test]
fn other_audio_under_a_stored_number_or_position_conflicts() {
    let mut scene = Scene::recording(5);
    let other_hash = Chunk { sha256: Checksum([9; 32]), ..chunk(0, 0..5) };
    for conflicting in [other_hash, chunk(0, 0..4), chunk(0, 5..10), chunk(1, 4..9)] {
        assert_eq!(scene.send(A, conflicting), Err(Refusal::ChunkConflict));
    }
}

#[test]
fn after_the_end_only_audio_from_before_it_is_taken() {
    let mut scene = Scene::recording(5);
    scene.wait(5);
    scene.end(0).unwrap();
    assert_eq!(scene.send(A, chunk(3, 13..14)), Err(Refusal::MeetingEnded));
    assert_eq!(scene.send(A, chunk(2, 12..13)), Ok(Written::Created), "within the slack");
    scene.wait(10);
    assert_eq!(scene.open(B, OpenMode::Backlog, 9), Err(Refusal::MeetingEnded));
    assert_eq!(scene.open(B, OpenMode::Backlog, 11), Ok(Written::Created));
    assert_eq!(scene.open(C, OpenMode::Plain, 11), Err(Refusal::MeetingEnded));
}

#[test]
fn the_length_limit_counts_the_timeline_and_not_pauses() {
    let mut scene = Scene::recording(20);
    scene.durations.max_recording_ms = Millis::seconds(30);
    scene.close(A, CloseReason::Paused, Some((20, 1)));
    scene.wait(3600);
    scene.open(B, OpenMode::Plain, 0).unwrap();
    assert_eq!(scene.send(B, chunk(0, 0..11)), Err(Refusal::LengthLimit));
    assert_eq!(scene.send(B, chunk(0, 0..10)), Ok(Written::Created));
}

#[test]
fn overlapping_captures_may_store_twice_the_limit_and_no_more() {
    let mut scene = Scene::recording(30);
    scene.durations.max_recording_ms = Millis::seconds(30);
    scene.open(B, OpenMode::Backlog, 30).unwrap();
    scene.open(C, OpenMode::Backlog, 30).unwrap();
    assert_eq!(scene.send(B, chunk(0, 0..30)), Ok(Written::Created));
    assert_eq!(scene.send(C, chunk(0, 0..1)), Err(Refusal::LengthLimit));
}

#[test]
fn a_tracks_stored_form_does_not_change() {
    let mut scene = Scene::recording(5);
    scene.record(A, 1, 5..10);
    scene.send(A, Chunk { gap: Some(Gap::Microphone), ..chunk(2, 12..13) }).unwrap();
    scene.transcribe(A, 0..4, &[]);
    scene.meeting.transcription_failed(Pass::First, A, samples(4..5)).unwrap();
    let stored = r#"{
        "runs": [
            {"start": 0, "end": 160000, "first_seq": 0, "last_seq": 1, "gap": null},
            {"start": 192000, "end": 208000, "first_seq": 2, "last_seq": 2, "gap": "microphone"}
        ],
        "transcribed": [[0, 64000]], "failed": [[64000, 80000]], "abandoned": []
    }"#;
    assert_eq!(serde_json::from_str::<Track>(stored).unwrap(), scene.meeting.captures()[0].track);
}
