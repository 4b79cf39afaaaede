use ieum_core::*;

use crate::scene::*;

/// Its excerpts are stored, its audio is gone, and a local model's minutes are to follow.
fn awaiting_model() -> Scene {
    let mut scene = Scene::finished(5, &[(0..5, "We decided to go.")], &[], 0);
    scene.delete_audio();
    write_excerpts(&mut scene, None);
    scene
}

fn write_excerpts(scene: &mut Scene, current: Option<MinutesMark>) {
    scene.meeting.expect_model_minutes(current);
    scene.meeting.minutes_written();
}

fn asks_model(scene: &Scene) -> bool {
    scene.work().contains(&(Task::AskLocalModel, 0))
}

#[test]
fn the_meeting_is_done_while_the_model_writes_and_when_it_fails() {
    let mut scene = awaiting_model();
    assert_eq!(scene.work(), [(Task::AskLocalModel, 0)]);
    assert_eq!(scene.meeting.state(), MeetingState::Done);
    scene.meeting.end_model_minutes(Some(ModelMinutesFailure::Crashed));
    assert_eq!((scene.work(), scene.meeting.state()), (vec![], MeetingState::Done));

    scene.meeting.regenerate_minutes(None, None).unwrap();
    assert_eq!(scene.meeting.model_minutes(), None);
    write_excerpts(&mut scene, None);
    assert!(asks_model(&scene));
}

#[test]
fn late_audio_and_deletion_call_the_model_off() {
    let (mut late, mut deleted) = (awaiting_model(), awaiting_model());
    late.wait(1);
    late.open(B, OpenMode::Backlog, 100).unwrap();
    late.send(B, chunk(0, 0..5)).unwrap();
    deleted.meeting.delete(deleted.clock);
    for scene in [late, deleted] {
        assert!(!asks_model(&scene));
        assert!(!scene.meeting.calls_for_same_model_minutes(&awaiting_model().meeting));
    }
}

#[test]
fn a_correction_or_regenerating_outdates_a_request_that_is_under_way() {
    let before = awaiting_model().meeting;
    let (mut corrected, mut regenerated) = (awaiting_model(), awaiting_model());
    assert!(corrected.meeting.calls_for_same_model_minutes(&before));
    corrected.correct(1, "We decided to stay.");
    regenerated.meeting.regenerate_minutes(None, None).unwrap();
    write_excerpts(&mut regenerated, None);
    for scene in [corrected, regenerated] {
        assert!(asks_model(&scene) && !scene.meeting.calls_for_same_model_minutes(&before));
    }
}

#[test]
fn regenerating_gives_up_only_what_had_been_done_to_the_minutes_by_then() {
    let mut minutes = Minutes { actions: vec![MinutesItem::default()], ..Minutes::default() };
    let (mut scene, asked) = (awaiting_model(), MinutesMark::of(2, &minutes));
    write_excerpts(&mut scene, Some(asked));
    assert!(!scene.meeting.has_asked_to_replace(asked));

    scene.meeting.regenerate_minutes(None, None).unwrap();
    scene.meeting.expect_model_minutes(Some(asked));
    for source in [MinutesSource::Edited, MinutesSource::Model] {
        assert!(!scene.meeting.may_replace((&minutes, source), MinutesSource::Excerpts));
    }
    scene.meeting.minutes_written();
    assert!(scene.meeting.has_asked_to_replace(asked));

    // Excerpts that nobody asked for, as after late audio, neither renew the wish nor end it.
    let edited = MinutesMark::of(3, &minutes);
    write_excerpts(&mut scene, Some(edited));
    minutes.actions[0].tick(true);
    let marks = [asked, edited, MinutesMark::of(2, &minutes)];
    assert_eq!(marks.map(|mark| scene.meeting.has_asked_to_replace(mark)), [true, false, false]);
}
