use ieum_core::*;

use crate::scene::*;

const WEEK: i64 = 7 * 24 * 3600;

fn with_two_unclear() -> Scene {
    Scene::finished(30, &[(0..20, "hello")], &[(21, 23), (25, 28)], 0)
}

#[test]
fn an_unclear_stretch_alone_keeps_its_audio_until_the_date_that_is_shown() {
    let mut scene = with_two_unclear();
    assert_eq!(scene.delete_audio(), Some(vec![(21, 23), (25, 28)]));
    assert_eq!(
        (scene.meeting.state(), scene.meeting.audio()),
        (MeetingState::Done, AudioState::Kept)
    );
    let Timeline { rows, totals, .. } = scene.timeline();
    let until = scene.clock + Millis::seconds(WEEK);
    assert_eq!(rows[1].kind, RowKind::unclear(Some(AudioState::Kept), Some(until)));
    assert_eq!((totals.untranscribed_ms, totals.silence_ms), (Millis(5000), Millis(5000)));
    assert_eq!(scene.work(), [(Task::DeleteAudio, WEEK)]);

    scene.wait(WEEK);
    assert_eq!(scene.delete_audio(), Some(vec![]));
    assert_eq!((scene.meeting.audio(), scene.work()), (AudioState::Deleted, vec![]));
    assert_eq!(scene.rows(), ["0-20 hello", "21-23 Unclear", "25-28 Unclear"]);
    assert_eq!(scene.meeting.unclear_source(&rows[1].id), Err(Refusal::AudioDeleted));
}

#[test]
fn typing_a_stretch_in_or_dismissing_it_lets_its_audio_go() {
    let mut scene = with_two_unclear();
    scene.delete_audio().unwrap();
    let (cursor, rows) = (scene.changes("").cursor, scene.timeline().rows);
    let typed = scene.meeting.settle_unclear(&rows[1].id, "on Friday").unwrap();
    scene.save(vec![typed]);
    assert_eq!(scene.work(), [(Task::WriteMinutes, 0), (Task::DeleteAudio, 5)]);
    assert_eq!(scene.delete_audio(), Some(vec![(25, 28)]));
    assert!(scene.changes(&cursor).removed.contains(&rows[1].id));

    let dismissed = scene.meeting.settle_unclear(&rows[2].id, "").unwrap();
    scene.save(vec![dismissed]);
    assert_eq!(scene.delete_audio(), Some(vec![]));
    assert_eq!(scene.rows(), ["0-20 hello", "21-23 on Friday"]);
    assert_eq!(scene.meeting.settle_unclear(&rows[2].id, ""), Err(Refusal::UnknownRow));
}

#[test]
fn no_words_for_most_of_the_voice_is_a_failure_that_keeps_all_of_the_audio() {
    let mut scene = Scene::finished(30, &[(0..5, "hello")], &[(10, 20)], 0);
    assert_eq!(scene.meeting.failure(), Some(Failure::NoWords));
    scene.wait(10 * WEEK);
    assert_eq!((scene.delete_audio(), scene.work()), (None, vec![]));

    let mut retried = scene.clone();
    retried.meeting.retry();
    assert_eq!(retried.rows(), ["0-5 hello", "10-20 Audio"]);

    scene.meeting.give_up_audio(scene.clock).unwrap();
    assert_eq!(scene.delete_audio(), Some(vec![]));
    assert_eq!(scene.rows(), ["0-5 hello", "10-20 Unclear"]);
}

#[test]
fn a_late_check_adds_and_removes_rows_and_leaves_what_a_person_wrote() {
    let mut scene = Scene::recording(30);
    scene.end(0).unwrap();
    scene.transcribe_unchecked(A, 0..30, &[(0..5, "Bye."), (5..10, "hello"), (20..25, "helo")]);
    scene.meeting.minutes_written();
    scene.save(vec![Speech { text: "mine".into(), corrected: true, ..scene.speech[2].clone() }]);

    let now = [(5..9, "hello"), (10..15, "found"), (20..22, "helo")];
    let found = findings(&now, &[(16, 18), (22, 25)]);
    let changed = scene.meeting.checked_late(A, samples(0..30), &scene.speech, spoken(&now), found);
    scene.save(changed.unwrap());
    assert_eq!(scene.rows(), ["5-9 hello", "10-15 found", "16-18 Unclear", "20-25 mine"]);
    assert_eq!(scene.work(), [(Task::WriteMinutes, 0)]);
}

#[test]
fn a_removed_row_inside_missing_words_settles_only_its_own_time() {
    for (now, wordless) in [(vec![], vec![(0, 15)]), (vec![(0..15, "all of it")], vec![])] {
        let mut scene = Scene::recording(30);
        scene.transcribe_unchecked(A, 0..30, &[(5..6, "junk")]);
        scene.save(vec![Speech { text: "".into(), corrected: true, ..scene.speech[0].clone() }]);
        let found = findings(&now, &wordless);
        let changed =
            scene.meeting.checked_late(A, samples(0..30), &scene.speech, spoken(&now), found);
        scene.save(changed.unwrap());
        assert_eq!(scene.rows(), ["0-5 Unclear", "6-15 Unclear"]);
    }
}

#[test]
fn the_minutes_are_written_anew_only_when_a_late_check_is_through() {
    let mut scene = Scene::recording(30);
    scene.end(0).unwrap();
    scene.transcribe_unchecked(A, 0..30, &[]);
    scene.meeting.minutes_written();
    let found = [(0..5, "found")];
    scene
        .meeting
        .checked_late(A, samples(0..15), &[], spoken(&found), findings(&found, &[]))
        .unwrap();
    assert_eq!(scene.work(), [(Task::CheckWords(A), 0)]);
    scene.meeting.checked_late(A, samples(15..30), &[], vec![], Findings::default()).unwrap();
    assert_eq!(scene.work(), [(Task::WriteMinutes, 0)]);
}

#[test]
fn many_short_answers_with_no_row_at_all_are_a_failure_and_not_silence() {
    let mut scene = Scene::recording(30);
    scene.end(0).unwrap();
    scene.transcribe_unchecked(A, 0..30, &[]);
    let roll_call = Findings { voice: Samples::seconds(6), wordless: vec![] };
    scene.meeting.checked(Pass::First, A, samples(0..30), roll_call).unwrap();
    scene.settle(0);
    assert_eq!((scene.meeting.failure(), scene.delete_audio()), (Some(Failure::NoWords), None));

    let mut retried = scene.clone();
    retried.meeting.retry();
    assert_eq!(retried.rows(), ["0-30 Audio"]);
    scene.meeting.give_up_audio(scene.clock).unwrap();
    assert_eq!(scene.delete_audio(), Some(vec![]));
}

#[test]
fn text_without_voice_goes_though_a_late_check_meets_it_in_two_steps() {
    let mut scene = Scene::recording(30);
    scene.transcribe_unchecked(A, 0..30, &[(8..12, "made up")]);
    scene.meeting.doubted(Pass::First, A, samples(8..12)).unwrap();
    for step in [0..10, 10..30] {
        assert!(scene.meeting.is_doubted(&scene.speech[0]));
        let (old, found) = (&scene.speech, Findings::default());
        let changed = scene.meeting.checked_late(A, samples(step), old, vec![], found);
        scene.save(changed.unwrap());
    }
    assert_eq!(scene.rows(), [""; 0]);
}

#[test]
fn a_retry_does_not_double_the_few_words_of_an_unclear_stretch() {
    let mut scene = Scene::finished(30, &[(0..2, "hello"), (10..11, "so")], &[(10, 20)], 0);
    let cleared = scene.meeting.clear_for_retry(scene.speech.clone());
    scene.save(cleared);
    scene.meeting.retry();
    scene.transcribe(A, 10..20, &[(10..20, "so we agree")]);
    assert_eq!(scene.rows(), ["0-2 hello", "10-20 so we agree"]);
}

#[test]
fn a_reader_is_not_sent_a_retried_row_whose_words_a_later_capture_has() {
    let mut scene = Scene::recording(30);
    scene.open(B, OpenMode::Backlog, 20).unwrap();
    scene.send(B, chunk(0, 0..5)).unwrap();
    scene.end(0).unwrap();
    scene.transcribe(B, 0..5, &[(0..5, "we agree")]);
    scene.transcribe_but(A, 0..30, &[], &[(0, 30)]);
    let cursor = scene.changes("").cursor;
    scene.meeting.retry();
    scene.transcribe(A, 0..30, &[(10..15, "we agree")]);
    assert_eq!(scene.rows(), ["10-15 we agree"]);
    assert_eq!(scene.changes(&cursor).rows, scene.timeline().rows);
}

#[test]
fn a_retry_for_late_audio_does_not_ask_for_audio_that_is_deleted() {
    let mut scene = Scene::finished(5, &[], &[], 0);
    assert_eq!(scene.delete_audio(), Some(vec![]));
    scene.open(B, OpenMode::Backlog, 4).unwrap();
    scene.send(B, chunk(0, 0..4)).unwrap();
    scene.close(B, CloseReason::Paused, Some((4, 1)));
    scene.transcribe_but(B, 0..4, &[], &[(0, 4)]);
    assert_eq!(scene.meeting.failure(), Some(Failure::NoWords));
    scene.meeting.retry();
    assert_eq!(scene.work(), [(Task::Transcribe(B), 0)]);
}

#[test]
fn a_late_check_does_not_double_the_words_of_a_row_that_runs_across_a_correction() {
    let mut scene = Scene::recording(30);
    scene.end(0).unwrap();
    scene.transcribe_unchecked(A, 0..30, &[(0..15, "one"), (5..10, "too")]);
    scene.correct(2, "mine");
    let now = [(0..5, "one and"), (5..10, "two"), (10..15, "three")];
    let found = findings(&now, &[]);
    let changed = scene.meeting.checked_late(A, samples(0..30), &scene.speech, spoken(&now), found);
    scene.save(changed.unwrap());
    assert_eq!(scene.rows(), ["0-5 one and", "5-10 mine", "10-15 three"]);
}
