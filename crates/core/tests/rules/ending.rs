use ieum_core::*;

use crate::scene::*;

const WEEK: i64 = 7 * 24 * 3600;

#[test]
fn silence_interrupts_a_meeting_and_only_retention_ends_it() {
    let mut scene = Scene::recording(5);
    scene.wait(599);
    scene.sweep();
    assert_eq!(scene.meeting.state(), MeetingState::Recording);

    scene.wait(WEEK);
    scene.sweep();
    assert_eq!(scene.stop(A), Some(Stop::CaptureClosed));
    assert!(scene.meeting.interrupted());

    scene.wait(WEEK - 1);
    scene.sweep();
    assert_eq!(scene.meeting.state(), MeetingState::Paused);
    scene.wait(1);
    scene.sweep();
    assert_eq!(scene.meeting.ended_at(), Some(scene.clock));
}

#[test]
fn a_resume_that_comes_before_the_sweep_wins() {
    let mut scene = Scene::recording(5);
    scene.close(A, CloseReason::Paused, Some((5, 1)));
    assert!(!scene.meeting.interrupted());
    scene.wait(2 * WEEK);
    scene.open(B, OpenMode::Plain, 0).unwrap();
    scene.sweep();
    assert_eq!(scene.meeting.state(), MeetingState::Recording);
}

#[test]
fn a_stale_end_does_not_stop_a_newer_recording() {
    let mut scene = Scene::recording(30);
    assert_eq!(scene.end(3), Err(Refusal::ResumedSince), "audio has come in since");
    scene.open(B, OpenMode::Replaces(A), 0).unwrap();
    scene.close(B, CloseReason::Paused, None);
    assert_eq!(scene.end(3), Err(Refusal::ResumedSince), "a capture has started since");
    assert_eq!(scene.end(2), Ok(()), "within the slack");
}

#[test]
fn ending_again_changes_nothing() {
    let mut scene = Scene::recording(5);
    scene.end(0).unwrap();
    let ended = scene.meeting.clone();
    scene.wait(100);
    assert_eq!(scene.end(1000), Ok(()));
    assert_eq!((scene.stop(A), &scene.meeting), (Some(Stop::MeetingEnded), &ended));
}

#[test]
fn a_failed_range_keeps_the_audio_until_its_owner_decides() {
    let mut scene = Scene::recording(10);
    assert_eq!(scene.meeting.give_up_audio(scene.clock), Err(Refusal::NotFailed));
    scene.end(0).unwrap();
    scene.meeting.transcription_failed(Pass::First, A, samples(0..5)).unwrap();
    assert_eq!(scene.meeting.state(), MeetingState::Processing);
    scene.transcribe(A, 5..10, &[]);
    assert_eq!((scene.meeting.state(), scene.work()), (MeetingState::Failed, vec![]));

    let mut retried = scene.clone();
    retried.meeting.retry();
    assert_eq!(retried.work(), [(Task::Transcribe(A), 0)]);

    scene.meeting.give_up_audio(scene.clock).unwrap();
    assert_eq!(
        (scene.work(), scene.rows()),
        (vec![(Task::WriteMinutes, 0), (Task::DeleteAudio, 5)], vec!["0-5 Failed".into()])
    );
    assert!(!scene.meeting.nothing_heard());
}
