use ieum_core::{CloseReason::*, OpenMode::*, *};

use crate::scene::*;

#[test]
fn time_between_captures_is_taken_out_and_shown_as_one_row() {
    let mut scene = Scene::recording(10);
    scene.close(A, Left, None);
    scene.wait(60);
    scene.open(B, Plain, 0).unwrap();
    scene.record(B, 0, 0..5);
    scene.wait(90);
    scene.open(C, Plain, 0).unwrap();
    scene.record(C, 0, 0..5);
    scene.transcribe(B, 0..5, &[(1..3, "hello")]);
    assert_eq!(
        scene.rows(),
        [
            "0-10 Audio",
            "10-10 Paused for 60",
            "11-13 hello",
            "15-15 Interrupted for 90",
            "15-20 Audio"
        ]
    );
    let expected = Totals {
        duration_ms: Millis(20_000),
        speech_ms: Millis(2_000),
        untranscribed_ms: Millis(15_000),
        silence_ms: Millis(3_000),
        unrecorded_ms: Millis::ZERO,
        paused_ms: Millis(150_000),
    };
    assert_eq!(scene.timeline().totals, expected);
}

#[test]
fn a_short_handover_and_an_empty_capture_make_no_row_of_their_own() {
    let mut scene = Scene::recording(10);
    scene.wait(1);
    scene.open(B, Replaces(A), 0).unwrap();
    scene.wait(1);
    scene.open(C, Replaces(B), 0).unwrap();
    scene.record(C, 0, 0..5);
    assert_eq!(scene.rows(), ["0-15 Audio"]);
}

#[test]
fn a_fast_audio_clock_does_not_make_the_next_capture_overlap() {
    let mut scene = Scene::new();
    scene.open(A, Plain, 0).unwrap();
    scene.send(A, chunk(0, 0..30)).unwrap();
    scene.open(B, Replaces(A), 0).unwrap();
    scene.send(B, chunk(0, 0..5)).unwrap();
    assert_eq!(scene.rows(), ["0-35 Audio"]);
}

#[test]
fn each_hole_has_its_cause_and_one_not_uploaded_goes_when_it_arrives() {
    let mut scene = Scene::recording(5);
    scene.send(A, chunk(1, 7..10)).unwrap();
    scene.send(A, Chunk { gap: Some(Gap::Microphone), ..chunk(2, 12..15) }).unwrap();
    scene.send(A, chunk(4, 20..25)).unwrap();
    let holes = |scene: &Scene| {
        scene.rows().into_iter().filter(|row| !row.ends_with("Audio")).collect::<Vec<_>>()
    };
    assert_eq!(holes(&scene), ["5-7 Sleep", "10-12 Microphone", "15-20 NotUploaded"]);
    scene.send(A, chunk(3, 15..20)).unwrap();
    assert_eq!(holes(&scene), ["5-7 Sleep", "10-12 Microphone"]);
}

#[test]
fn a_tail_has_the_cause_that_its_close_implies() {
    for (reason, chunks, tail) in
        [(Sleep, 1, "5-65 Sleep"), (Sleep, 2, "5-65 NotUploaded"), (Paused, 1, "5-65 Microphone")]
    {
        let mut scene = Scene::recording(5);
        scene.wait(60);
        scene.close(A, reason, Some((65, chunks)));
        assert_eq!(scene.rows(), ["0-5 Audio", tail]);
    }
}

#[test]
fn a_declared_end_counts_only_as_far_as_it_can_be_true() {
    let duration = |waited, chunks, ended_ago: Option<i64>| {
        let mut scene = Scene::recording(5);
        scene.wait(waited);
        scene.close(A, Sleep, Some((100_000, chunks)));
        if let Some(ago) = ended_ago {
            scene.end(ago).unwrap();
        }
        scene.wait(1000);
        scene.timeline().totals.duration_ms.0 / 1000
    };
    assert_eq!(duration(20, 1, None), 25, "not past now");
    assert_eq!(duration(20, 1, Some(10)), 15, "not past the meeting's end");
    assert_eq!(duration(3000, 1, None), 605, "not far past the last chunk");
    assert_eq!(duration(3000, 2, None), 3005, "unless chunks are owed");
}

#[test]
fn late_audio_moves_what_comes_after_it() {
    let mut scene = Scene::recording(5);
    scene.wait(60);
    scene.open(B, Plain, 0).unwrap();
    scene.record(B, 0, 0..5);
    scene.transcribe(B, 0..5, &[(0..2, "back")]);
    assert_eq!(scene.rows(), ["0-5 Audio", "5-5 Interrupted for 60", "5-7 back"]);
    scene.send(A, chunk(1, 5..10)).unwrap();
    assert_eq!(scene.rows(), ["0-10 Audio", "10-10 Interrupted for 55", "10-12 back"]);
}

#[test]
fn where_two_devices_heard_the_same_time_only_the_same_words_show_once() {
    let mut scene = Scene::recording(10);
    scene.open(B, Replaces(A), 0).unwrap();
    scene.record(B, 0, 0..20);
    scene.record(B, 1, 25..30);
    scene.send(A, chunk(1, 10..40)).unwrap();
    let laptop = [
        (11..13, "we will not ship"),
        (16..18, "Both, here."),
        (22..24, "only A"),
        (31..34, "hole"),
    ];
    scene.transcribe(A, 0..40, &laptop);
    assert_eq!(scene.timeline().rows.iter().filter_map(Row::text).count(), 4);

    scene.transcribe(
        B,
        0..20,
        &[(1..3, "we will ship"), (6..8, "so both here"), (12..14, "only B")],
    );
    scene.transcribe(B, 25..30, &[]);
    let mut rows = scene.rows();
    rows.sort();
    let expected = [
        "11-13 we will not ship",
        "11-13 we will ship",
        "16-18 so both here",
        "22-24 only A",
        "22-24 only B",
        "31-34 hole",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn a_poll_brings_only_what_is_new_even_across_a_resume() {
    let mut scene = Scene::recording(10);
    scene.transcribe(A, 0..5, &[(0..2, "one")]);
    let first = scene.changes("");
    assert_eq!(first.rows, scene.timeline().rows);
    assert_eq!(scene.changes("no cursor"), first);
    assert_eq!(scene.changes(&first.cursor).rows, []);

    scene.transcribe(A, 5..10, &[(6..8, "two")]);
    scene.open(B, Replaces(A), 0).unwrap();
    let second = scene.changes(&first.cursor);
    assert_eq!(second.rows.iter().map(describe).collect::<Vec<_>>(), ["6-8 two"]);
    assert_eq!(second.removed, [first.rows[1].id.clone()]);
}

#[test]
fn recording_that_was_cut_off_and_never_resumed_says_so_at_the_end() {
    let ended = |reason: Option<CloseReason>, after: i64| {
        let mut scene = Scene::recording(10);
        reason.inspect(|&reason| scene.close(A, reason, Some((10, 1))));
        scene.wait(after);
        scene.end(0).unwrap();
        scene.rows()
    };
    assert_eq!(ended(Some(Interrupted), 90), ["0-10 Audio", "10-10 Interrupted for 90"]);
    assert_eq!(ended(None, 90), ["0-10 Audio", "10-10 Interrupted for 90"]);
    assert_eq!(ended(Some(Interrupted), 2), ["0-10 Audio"]);
    assert_eq!(ended(Some(Paused), 90), ["0-10 Audio"]);
}

#[test]
fn a_last_capture_that_sent_nothing_is_an_interruption_until_its_audio_arrives() {
    let mut scene = Scene::recording(10);
    scene.close(A, Paused, Some((10, 1)));
    scene.open(B, Plain, 0).unwrap();
    scene.wait(20);
    scene.end(0).unwrap();
    assert_eq!(scene.rows(), ["0-10 Audio", "10-10 Interrupted for 20"]);
    scene.send(B, chunk(0, 0..20)).unwrap();
    assert_eq!(scene.rows(), ["0-30 Audio"]);
}
