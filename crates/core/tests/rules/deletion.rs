use ieum_core::*;

use crate::scene::*;

const DAY: i64 = 24 * 3600;

#[test]
fn audio_goes_only_once_its_text_is_written_and_checked() {
    let mut scene = Scene::recording(5);
    scene.end(0).unwrap();
    scene.settle(0);
    assert_eq!(scene.delete_audio(), None);

    scene.transcribe_unchecked(A, 0..5, &[]);
    scene.settle(0);
    scene.meeting.minutes_written();
    assert_eq!((scene.delete_audio(), scene.work()), (None, vec![(Task::CheckWords(A), 0)]));
    assert!(!scene.meeting.nothing_heard(), "the engine's word is not enough");

    scene.meeting.checked(Pass::First, A, samples(0..5), Findings::default()).unwrap();
    assert!(scene.meeting.nothing_heard());
    assert_eq!(scene.delete_audio(), Some(vec![]));
    assert_eq!((scene.meeting.audio(), scene.work()), (AudioState::Deleted, vec![]));
}

#[test]
fn minutes_that_are_slow_or_fail_do_not_hold_the_deletion_up() {
    let mut scene = Scene::recording(5);
    scene.end(0).unwrap();
    scene.transcribe(A, 0..5, &[(0..5, "hello")]);
    scene.settle(0);
    assert_eq!(scene.work(), [(Task::WriteMinutes, 0), (Task::DeleteAudio, 5)]);
    scene.meeting.minutes_failed();
    assert_eq!(scene.work(), [(Task::DeleteAudio, 0)]);
    assert_eq!(scene.meeting.failure(), Some(Failure::Minutes));
}

#[test]
fn audio_that_comes_during_a_deletion_stays_until_it_has_its_text() {
    let mut scene = Scene::recording(5);
    scene.wait(5);
    scene.end(0).unwrap();
    scene.transcribe(A, 0..5, &[]);
    scene.settle(0);
    let plan = scene.meeting.plan_deletion(scene.clock).unwrap();
    scene.meeting.begin_deletion(&plan, scene.clock);
    scene.send(A, chunk(1, 5..10)).unwrap();
    scene.meeting.audio_deleted(scene.clock);
    assert_eq!((scene.meeting.audio(), scene.delete_audio()), (AudioState::Kept, None));
}

#[test]
fn the_owners_choice_for_a_meeting_counts_before_the_workspaces() {
    for (own, workspace, due) in [(Some(3), 0, 3 * DAY), (Some(0), 9, 0), (None, 9, 9 * DAY)] {
        let mut scene = Scene::recording(5);
        own.inspect(|&days| scene.meeting.keep_audio(days).unwrap());
        scene.end(0).unwrap();
        scene.transcribe(A, 0..5, &[]);
        scene.settle(workspace);
        scene.meeting.minutes_written();
        assert_eq!(scene.work(), [(Task::DeleteAudio, due)]);
        assert_eq!(scene.delete_audio().is_some(), due == 0);
    }
}

#[test]
fn the_days_can_be_changed_for_as_long_as_the_audio_is_there() {
    let mut scene = Scene::finished(5, &[], &[], 1);
    scene.meeting.keep_audio(2).unwrap();
    scene.wait(DAY);
    assert_eq!(scene.delete_audio(), None);
    scene.wait(DAY);
    scene.delete_audio().unwrap();
    assert_eq!(scene.meeting.keep_audio(3), Err(Refusal::AudioDeleted));
}

#[test]
fn a_damaged_chunk_costs_only_its_own_time_until_it_is_sent_again() {
    let mut scene = Scene::recording(5);
    scene.record(A, 1, 5..10);
    scene.record(A, 2, 10..15);
    scene.meeting.chunk_damaged(A, &chunk(1, 5..10)).unwrap();
    assert_eq!(scene.rows(), ["0-5 Audio", "5-10 Damaged", "10-15 Audio"]);
    let (clock, durations) = (scene.clock, scene.durations);
    scene.meeting.chunk_restored(A, &chunk(1, 5..10), Samples::ZERO, clock, &durations).unwrap();
    assert_eq!(scene.rows(), ["0-15 Audio"]);
}

#[test]
fn a_store_that_has_lost_most_of_a_meeting_fails_it_and_nothing_is_deleted() {
    let mut scene = Scene::recording(5);
    scene.end(0).unwrap();
    scene.meeting.chunk_damaged(A, &chunk(0, 0..5)).unwrap();
    scene.settle(0);
    assert_eq!((scene.meeting.failure(), scene.delete_audio()), (Some(Failure::Damaged), None));
    scene.meeting.retry();
    assert_eq!(scene.work(), [(Task::Transcribe(A), 0)]);
}

#[test]
fn unchecked_audio_that_is_lost_and_restored_still_waits_for_its_check() {
    let mut scene = Scene::recording(5);
    scene.transcribe_unchecked(A, 0..5, &[]);
    scene.meeting.chunk_damaged(A, &chunk(0, 0..5)).unwrap();
    assert_eq!(scene.work(), []);
    let (clock, durations) = (scene.clock, scene.durations);
    scene.meeting.chunk_restored(A, &chunk(0, 0..5), Samples::ZERO, clock, &durations).unwrap();
    assert_eq!(scene.work(), [(Task::CheckWords(A), 0)]);
}

#[test]
fn a_late_end_keeps_the_audio_that_came_with_it_and_never_shortens_the_days() {
    let mut scene = Scene::recording(5);
    scene.wait(5);
    scene.meeting.keep_audio_at_end(0).unwrap();
    scene.end(0).unwrap();
    scene.transcribe(A, 0..5, &[]);
    scene.settle(0);
    scene.delete_audio().unwrap();

    scene.send(A, chunk(1, 5..10)).unwrap();
    scene.meeting.keep_audio_at_end(2).unwrap();
    scene.meeting.keep_audio_at_end(1).unwrap();
    scene.transcribe(A, 5..10, &[]);
    scene.meeting.minutes_written();
    assert_eq!(scene.work(), [(Task::DeleteAudio, 2 * DAY)]);
}
