//! What a poll brings after a person has written a row.

use std::collections::BTreeMap;

use ieum_core::*;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::scene::*;

/// Polls, and returns the rows and the removed ids.
fn poll(scene: &Scene, cursor: &mut String) -> [Vec<String>; 2] {
    let changes = scene.changes(cursor);
    *cursor = changes.cursor;
    [
        changes.rows.iter().map(describe).collect(),
        changes.removed.into_iter().map(|id| id.0).collect(),
    ]
}

#[test]
fn a_correction_sends_its_row_and_no_other() {
    let mut scene = Scene::recording(30);
    scene.transcribe(A, 0..20, &[(0..2, "one"), (5..7, "two"), (10..12, "three")]);
    let mut cursor = scene.changes("").cursor;
    let mut slow_reader = cursor.clone();

    scene.correct(2, "too");
    assert_eq!(poll(&scene, &mut cursor), [vec!["5-7 too"], vec![]]);
    assert_eq!(poll(&scene, &mut cursor), [[""; 0]; 2]);
    scene.correct(1, "");
    assert_eq!(poll(&scene, &mut cursor), [vec![], vec!["speech-1"]]);

    scene.correct(2, "to");
    scene.transcribe(A, 20..25, &[(20..22, "four")]);
    scene.correct(4, "for");
    let rows = vec!["5-7 to", "20-22 for", "25-30 Audio"];
    assert_eq!(poll(&scene, &mut slow_reader), [rows, vec!["speech-1"]]);
}

#[test]
fn typing_in_or_dismissing_an_unclear_row_sends_none_of_the_others() {
    let mut scene = Scene::finished(30, &[(0..15, "one")], &[(16, 18), (20, 22), (24, 26)], 0);
    let mut cursor = scene.changes("").cursor;
    scene.type_in(2, "two");
    assert_eq!(poll(&scene, &mut cursor), [vec!["20-22 two"], vec!["unclear-2"]]);
    scene.type_in(1, "");
    assert_eq!(poll(&scene, &mut cursor), [vec![], vec!["speech-3", "unclear-1", "unclear-2"]]);
}

#[test]
fn where_captures_overlap_a_correction_brings_back_the_row_that_it_hid() {
    let mut scene = Scene::recording(30);
    scene.open(B, OpenMode::Backlog, 20).unwrap();
    scene.send(B, chunk(0, 0..5)).unwrap();
    scene.transcribe(A, 0..30, &[(0..2, "hello"), (10..15, "we agree")]);
    scene.transcribe(B, 0..5, &[(0..5, "we agree")]);
    let mut cursor = scene.changes("").cursor;

    scene.correct(1, "hi");
    assert_eq!(poll(&scene, &mut cursor), [vec!["0-2 hi"], vec![]]);
    scene.correct(3, "we disagree");
    let rows = vec!["0-2 hi", "10-15 we disagree", "10-15 we agree"];
    assert_eq!(poll(&scene, &mut cursor), [rows, vec![]]);
}

#[test]
fn a_reader_who_is_ahead_of_a_restored_backup_is_sent_every_row() {
    let backup = Scene::finished(30, &[(0..2, "one"), (5..7, "two")], &[], 0);
    let mut scene = backup.clone();
    scene.correct(1, "lost");
    assert_eq!(backup.changes(&scene.changes("").cursor).rows, backup.timeline().rows);
}

#[test]
fn a_cursor_without_a_count_of_corrections_is_sent_all_of_them() {
    let mut scene = Scene::finished(30, &[(0..2, "one"), (5..7, "two")], &[], 0);
    let mut cursor = scene.changes("").cursor.rsplit_once('.').unwrap().0.to_owned();
    scene.correct(2, "too");
    assert_eq!(poll(&scene, &mut cursor), [vec!["5-7 too"], vec![]]);
}

#[test]
fn minutes_that_were_written_before_a_correction_no_longer_fit() {
    let mut scene = Scene::finished(30, &[(0..2, "one")], &[], 0);
    let earlier = scene.meeting.clone();
    assert!(scene.meeting.calls_for_same_minutes(&earlier));
    scene.correct(1, "won");
    assert!(!scene.meeting.calls_for_same_minutes(&earlier));
}

/// Three captures of 20 s, each with four rows of the same word and two unclear ones.
fn three_captures(starts: [i64; 3]) -> Scene {
    let mut scene = Scene::new();
    let said = [0..2, 5..7, 10..12, 18..20].map(|at| (at, "yes"));
    for (id, start) in [A, B, C].into_iter().zip(starts) {
        scene.open(id, OpenMode::Backlog, 100 - start).unwrap();
        scene.send(id, chunk(0, 0..20)).unwrap();
        scene.transcribe_but(id, 0..20, &said, &[(3, 4), (14, 16)]);
    }
    scene
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_reader_who_polls_between_corrections_has_the_timeline(
        starts in prop::array::uniform3(0..60_i64),
        edits in prop::collection::vec((0..18_usize, prop::sample::select(vec!["yes", "no", ""])), 1..30),
        every in 1..4_usize,
    ) {
        let (mut scene, mut cursor, mut held) = (three_captures(starts), String::new(), BTreeMap::new());
        for edits in edits.chunks(every) {
            for &(index, text) in edits {
                match scene.speech.get(index) {
                    Some(row) => scene.correct(row.number, text),
                    None => {
                        let (_, unclear) = scene.meeting.unclear().nth(index - scene.speech.len()).unwrap();
                        let row = scene.meeting.settle_unclear(&unclear.id(), text).unwrap();
                        scene.save(vec![row]);
                    }
                }
            }
            let changes = scene.changes(&cursor);
            held.retain(|id, _| !changes.removed.contains(id));
            held.extend(changes.rows.into_iter().map(|row| (row.id.clone(), row)));
            cursor = changes.cursor;
            let whole: BTreeMap<_, _> = scene.timeline().rows.into_iter().map(|row| (row.id.clone(), row)).collect();
            prop_assert_eq!(&held, &whole);
        }
    }
}
