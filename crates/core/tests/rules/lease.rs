use ieum_core::{OpenMode::*, *};

use crate::scene::*;

#[test]
fn a_live_lease_turns_another_recorder_away_and_names_its_holder() {
    let mut scene = Scene::recording(5);
    scene.wait(29);
    let before = scene.meeting.clone();
    let held = Refusal::LeaseHeld { capture: A, device: "laptop".into() };
    assert_eq!(scene.open(B, Plain, 0), Err(held));
    assert_eq!(scene.meeting, before);
}

#[test]
fn either_a_chunk_or_a_poll_keeps_the_lease() {
    let mut scene = Scene::recording(25);
    scene.record(A, 1, 25..50);
    scene.wait(25);
    assert_eq!(scene.lease(), Some(A));
    scene.meeting.renew(A, scene.clock).unwrap();
    scene.wait(29);
    assert_eq!(scene.lease(), Some(A));
    scene.wait(1);
    assert_eq!(scene.lease(), None);
}

#[test]
fn a_recorder_that_outlasts_its_lease_carries_on_if_nobody_came() {
    let mut scene = Scene::recording(5);
    scene.wait(120);
    scene.sweep();
    assert_eq!(scene.meeting.renew(A, scene.clock), Ok(()));
    assert_eq!(scene.lease(), Some(A));
}

#[test]
fn an_expired_lease_lets_another_recorder_in() {
    let mut scene = Scene::recording(5);
    scene.wait(30);
    assert_eq!(scene.open(B, Plain, 0), Ok(Written::Created));
    assert_eq!(scene.meeting.renew(A, scene.clock), Err(Refusal::TakenOver));
}

#[test]
fn a_takeover_is_immediate_and_a_stale_one_is_refused() {
    let mut scene = Scene::recording(5);
    scene.open(B, Replaces(A), 0).unwrap();
    assert_eq!((scene.stop(A), scene.lease()), (Some(Stop::TakenOver), Some(B)));
    assert_eq!(scene.open(C, Replaces(A), 0), Err(Refusal::TakenOver));
}

#[test]
fn a_replacement_dated_before_what_it_replaces_can_itself_be_replaced() {
    let mut scene = Scene::recording(1);
    scene.open(B, Replaces(A), 3).unwrap();
    assert_eq!(scene.open(C, Replaces(B), 0), Ok(Written::Created));
}

#[test]
fn a_resume_that_waited_offline_yields_to_a_later_capture() {
    let mut scene = Scene::recording(5);
    scene.close(A, CloseReason::Paused, Some((5, 1)));
    assert_eq!(scene.open(B, Plain, 60), Err(Refusal::TakenOver));
}

#[test]
fn backlog_takes_no_lease_and_closes_nothing() {
    let mut scene = Scene::recording(5);
    scene.open(B, Backlog, 1).unwrap();
    assert_eq!((scene.stop(B), scene.lease()), (Some(Stop::CaptureClosed), Some(A)));
    assert_eq!(scene.meeting.newest_capture().unwrap().id, A);
}

#[test]
fn a_closed_capture_takes_chunks_but_is_never_reopened() {
    let mut scene = Scene::recording(5);
    scene.close(A, CloseReason::Left, None);
    scene.record(A, 1, 5..10);
    assert_eq!(scene.open(A, Plain, 10), Ok(Written::Repeated));
    assert_eq!((scene.stop(A), scene.lease()), (Some(Stop::CaptureClosed), None));
}

#[test]
fn the_first_stop_reason_and_declared_length_each_stand() {
    let mut scene = Scene::recording(5);
    scene.wait(5);
    scene.open(B, Replaces(A), 0).unwrap();
    scene.close(A, CloseReason::Left, None);
    scene.close(A, CloseReason::Interrupted, Some((8, 2)));
    scene.close(A, CloseReason::Sleep, Some((9, 3)));
    let capture = scene.meeting.capture(A).unwrap();
    assert_eq!((capture.stop(), capture.reason), (Some(Stop::TakenOver), Some(CloseReason::Left)));
    assert_eq!(
        capture.declared,
        DeclaredLength { end: Some(Samples::seconds(8)), chunks: Some(2) }
    );
}

#[test]
fn a_meeting_has_a_limit_of_captures() {
    let mut scene = Scene::new();
    let mut open = |number| scene.open(CaptureId(uuid::Uuid::from_u128(number)), Backlog, 0);
    assert!((0..1000).all(|number| open(number).is_ok()));
    assert_eq!(open(1000), Err(Refusal::TooManyPieces));
}

#[test]
fn a_meeting_that_arrives_late_is_dated_when_it_was_held_and_keeps_its_retention() {
    const MONTH: i64 = 30 * 24 * 3600;
    let mut scene = Scene::new();
    scene.open(A, Backlog, MONTH).unwrap();
    scene.open(B, Backlog, 60).unwrap();
    assert_eq!(scene.meeting.created_at(), scene.clock - Millis::seconds(MONTH));
    scene.sweep();
    assert_eq!(scene.meeting.state(), MeetingState::Paused);
}

#[test]
fn a_recording_that_was_cut_off_while_offline_leaves_its_meeting_interrupted() {
    let mut scene = Scene::recording(10);
    scene.close(A, CloseReason::Paused, None);
    scene.wait(60);
    scene.open(B, Backlog, 65).unwrap();
    scene.close(B, CloseReason::Interrupted, None);
    assert!(!scene.meeting.interrupted(), "it began before the pause");
    scene.open(C, Backlog, 30).unwrap();
    scene.close(C, CloseReason::Interrupted, None);
    assert!(scene.meeting.interrupted());
}
