use std::ops::Range;

use ieum_core::*;

use crate::scene::*;

fn kept() -> Scene {
    Scene::finished(
        30,
        &[(0..5, "one"), (6..10, "two"), (11..15, "three"), (20..25, "four")],
        &[],
        1,
    )
}

fn correct(scene: &mut Scene, index: usize, text: &str) {
    scene.speech[index] =
        Speech { text: text.into(), corrected: true, ..scene.speech[index].clone() };
}

/// Returns the rows that were replaced, if any were.
fn again(
    scene: &mut Scene,
    said: &[(Range<i64>, &str)],
    wordless: &[(i64, i64)],
) -> Option<Vec<Speech>> {
    let meeting = &mut scene.meeting;
    meeting.transcribe_again(Some(Language::KOREAN), None, scene.clock).unwrap();
    let new = meeting.transcribed(Pass::Again, A, samples(0..30), spoken(said)).unwrap();
    meeting.checked(Pass::Again, A, samples(0..30), findings(said, wordless)).unwrap();
    assert!(meeting.is_retranscription_complete());
    let rows = meeting.replace_transcript(scene.speech.clone(), new)?;
    Some(std::mem::replace(&mut scene.speech, rows))
}

#[test]
fn the_old_text_and_the_audio_stay_while_the_new_is_written() {
    let mut scene = kept();
    let before = scene.rows();
    scene.meeting.transcribe_again(None, None, scene.clock).unwrap();
    scene.meeting.transcribed(Pass::Again, A, samples(0..15), spoken(&[(0..5, "new")])).unwrap();
    scene.wait(2 * 24 * 3600);
    assert_eq!((scene.rows(), scene.delete_audio()), (before, None));
    assert_eq!(
        (scene.meeting.retranscribed_percent(), scene.work()),
        (50, vec![(Task::TranscribeAgain(A), 0)])
    );
}

#[test]
fn corrections_and_removals_carry_over_by_their_place() {
    let mut scene = kept();
    correct(&mut scene, 0, "mine");
    correct(&mut scene, 3, "");
    again(
        &mut scene,
        &[(0..5, "ONE"), (6..15, "TWO THREE"), (17..19, "NEW"), (20..25, "FOUR")],
        &[],
    );
    assert_eq!(scene.rows(), ["0-5 mine", "6-15 TWO THREE", "17-19 NEW"]);
    assert_eq!(scene.meeting.language(), Some(Language::KOREAN));
}

#[test]
fn a_new_row_across_a_correction_loses_and_doubles_none_of_its_neighbours_words() {
    let mut scene = kept();
    correct(&mut scene, 1, "mine");
    again(&mut scene, &[(0..5, "ONE"), (6..15, "TWO THREE"), (20..25, "FOUR")], &[]);
    assert_eq!(scene.rows(), ["0-5 ONE", "6-10 mine", "11-15 three", "20-25 FOUR"]);
}

#[test]
fn citations_follow_their_audio() {
    let mut scene = kept();
    let replaced =
        again(&mut scene, &[(0..2, "O"), (2..5, "NE"), (6..15, "TWO THREE")], &[]).unwrap();
    let cites = |numbers: &[i64]| MinutesItem {
        rows: numbers.iter().copied().map(RowId::speech).collect(),
        ..MinutesItem::default()
    };
    let mut minutes =
        Minutes { decisions: vec![cites(&[1]), cites(&[2, 3])], ..Minutes::default() };
    assert!(move_citations(&mut minutes, &replaced, &scene.speech));
    assert_eq!(minutes.decisions, [cites(&[5, 6]), cites(&[7])]);
}

#[test]
fn a_new_transcript_without_words_for_most_of_the_voice_changes_nothing() {
    let mut scene = kept();
    let before = scene.rows();
    assert_eq!(again(&mut scene, &[(0..5, "ONE")], &[(6, 25)]), None);
    let failure = scene.meeting.retranscription().unwrap().failure;
    assert_eq!(failure, Some(RetranscriptionFailure::NoWords));
    assert_eq!((scene.rows(), scene.meeting.state()), (before, MeetingState::Done));
    assert_eq!(scene.meeting.language(), None);
}

#[test]
fn old_text_stays_where_the_new_reading_has_none_and_the_rest_of_that_voice_is_unclear() {
    let mut scene = kept();
    correct(&mut scene, 2, "mine");
    again(&mut scene, &[(0..5, "ONE"), (19..30, "FOUR")], &[(6, 18)]).unwrap();
    let expected =
        ["0-5 ONE", "6-10 two", "10-11 Unclear", "11-15 mine", "15-18 Unclear", "19-30 FOUR"];
    assert_eq!(scene.rows(), expected);
}

#[test]
fn what_the_store_has_lost_since_keeps_its_text_and_its_marks() {
    let mut scene = Scene::finished(30, &[(0..10, "one")], &[(12, 14)], 1);
    let before = scene.rows();
    scene.meeting.transcribe_again(None, None, scene.clock).unwrap();
    scene.meeting.chunk_damaged(A, &chunk(0, 0..20)).unwrap();
    let new =
        scene.meeting.transcribed(Pass::Again, A, samples(20..30), spoken(&[(20..22, "NEW")]));
    scene.speech = scene.meeting.replace_transcript(scene.speech.clone(), new.unwrap()).unwrap();
    assert_eq!(scene.rows(), [before, vec!["20-22 NEW".into()]].concat());
}

/// Its second row may have only a few of the words of its time.
fn never_checked() -> Scene {
    let mut scene = Scene::recording(30);
    scene.close(A, CloseReason::Paused, Some((30, 1)));
    scene.end(0).unwrap();
    scene.transcribe_unchecked(A, 0..30, &[(0..2, "one"), (2..10, "two")]);
    scene.meeting.minutes_written();
    scene
}

#[test]
fn text_that_was_never_checked_does_not_keep_out_a_new_row_with_more_words() {
    let mut scene = never_checked();
    correct(&mut scene, 0, "mine");
    again(&mut scene, &[(0..10, "ONE TWO THREE FOUR")], &[]);
    assert_eq!(scene.rows(), ["0-2 mine", "0-10 ONE TWO THREE FOUR"]);
}

#[test]
fn text_that_was_never_checked_does_not_stand_for_an_unclear_stretch() {
    let mut scene = never_checked();
    again(&mut scene, &[(0..2, "ONE"), (12..30, "MORE")], &[(2, 10)]);
    assert_eq!(scene.rows(), ["0-2 ONE", "2-10 two", "2-10 Unclear", "12-30 MORE"]);
}

#[test]
fn a_citation_of_a_removed_row_does_not_move_to_its_neighbour() {
    let mut scene = kept();
    correct(&mut scene, 1, "");
    let replaced =
        again(&mut scene, &[(0..5, "ONE"), (6..10, "TWO"), (11..25, "REST")], &[]).unwrap();
    let item = MinutesItem { rows: vec![RowId::speech(2)], ..MinutesItem::default() };
    let mut minutes = Minutes { summary: vec![item], ..Minutes::default() };
    move_citations(&mut minutes, &replaced, &scene.speech);
    assert!(scene.timeline().rows.iter().all(|row| !minutes.summary[0].rows.contains(&row.id)));
}

#[test]
fn the_few_words_of_a_stretch_that_is_unclear_both_times_are_written_once() {
    for (new, kept) in [
        ((20..22, "SO WE"), "SO WE"),
        ((20..23, "SO WE DO"), "SO WE DO"),
        ((20..21, "SO"), "so we"),
    ] {
        let mut scene = Scene::finished(30, &[(0..19, "one"), (20..22, "so we")], &[(20, 30)], 1);
        again(&mut scene, &[(0..19, "ONE"), new], &[(20, 30)]).unwrap();
        assert_eq!(Vec::from_iter(scene.speech.iter().map(|row| &row.text)), ["ONE", kept]);
    }
}

#[test]
fn an_unchecked_row_that_is_now_partly_unclear_gives_way_to_a_new_row() {
    let mut scene = never_checked();
    again(&mut scene, &[(0..2, "ONE"), (6..10, "TWO"), (12..30, "MORE")], &[(2, 6)]);
    assert_eq!(scene.rows(), ["0-2 ONE", "2-6 Unclear", "6-10 TWO", "12-30 MORE"]);
}

#[test]
fn an_old_row_stays_beside_a_new_row_that_a_correction_displaces() {
    let mut scene = Scene::finished(30, &[(2..3, "so"), (4..10, "two"), (12..20, "more")], &[], 1);
    correct(&mut scene, 1, "mine");
    again(&mut scene, &[(3..10, "AND TWO"), (12..20, "MORE")], &[]).unwrap();
    assert_eq!(scene.rows(), ["2-3 so", "4-10 mine", "12-20 MORE"]);
}
