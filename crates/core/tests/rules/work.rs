use ieum_core::*;
use uuid::Uuid;

use crate::scene::*;

fn stretch(scene: &Scene) -> Stretch {
    let capture = scene.meeting.capture(A).unwrap();
    capture.next_stretch(Pass::First, Samples::seconds(30), scene.clock, &scene.durations).unwrap()
}

#[test]
fn half_a_sentence_waits_for_the_next_chunk_but_not_for_ever() {
    let mut scene = Scene::recording(5);
    assert_eq!(stretch(&scene), Stretch { range: samples(0..5), ends: false });
    scene.meeting.listened(A, Samples::seconds(5)).unwrap();
    assert_eq!(scene.work(), [(Task::Transcribe(A), 15)]);

    let mut offline = scene.clone();
    offline.wait(15);
    assert!(stretch(&offline).ends);

    scene.record(A, 1, 5..10);
    assert_eq!(scene.work(), [(Task::Transcribe(A), 0)]);
    assert_eq!(stretch(&scene), Stretch { range: samples(0..10), ends: false });
}

#[test]
fn the_last_words_are_flushed_once_the_announced_chunks_are_in() {
    let mut scene = Scene::recording(5);
    scene.wait(2);
    scene.close(A, CloseReason::Paused, Some((7, 2)));
    assert!(!stretch(&scene).ends);
    scene.send(A, chunk(1, 5..7)).unwrap();
    assert_eq!(stretch(&scene), Stretch { range: samples(0..7), ends: true });
}

#[test]
fn a_step_stops_at_a_hole_and_at_its_limit() {
    let mut scene = Scene::recording(20);
    scene.record(A, 1, 20..40);
    scene.record(A, 2, 45..50);
    assert_eq!(stretch(&scene), Stretch { range: samples(0..30), ends: false });
    scene.transcribe(A, 0..28, &[]);
    assert_eq!(stretch(&scene), Stretch { range: samples(28..40), ends: true });
}

#[test]
fn a_chunk_that_others_overtook_is_waited_for_but_not_for_ever() {
    for (first, second, late) in [(0, 2, 1), (1, 2, 0)] {
        let send = |scene: &mut Scene, seq: u32| {
            scene.send(A, chunk(seq, i64::from(seq)..i64::from(seq) + 1)).unwrap();
        };
        let mut scene = Scene::new();
        scene.open(A, OpenMode::Plain, 30).unwrap();
        send(&mut scene, first);
        send(&mut scene, second);
        assert_eq!(scene.work(), [(Task::Transcribe(A), 15)]);
        let (capture, most) = (scene.meeting.capture(A).unwrap(), Samples::seconds(30));
        assert_eq!(capture.next_stretch(Pass::First, most, scene.clock, &scene.durations), None);

        let (mut offline, mut going_on) = (scene.clone(), scene.clone());
        offline.wait(15);
        assert!(stretch(&offline).ends);
        (3..20).for_each(|seq| send(&mut going_on, seq));
        assert_eq!(going_on.work(), [(Task::Transcribe(A), 0)]);

        send(&mut scene, late);
        assert_eq!(scene.work(), [(Task::Transcribe(A), 0)]);
        assert_eq!(stretch(&scene).range, samples(0..3));
    }
}

#[test]
fn minutes_wait_a_while_for_announced_chunks() {
    let mut scene = Scene::recording(5);
    scene.transcribe(A, 0..5, &[]);
    scene.wait(5);
    scene.close(A, CloseReason::Paused, Some((10, 2)));
    scene.end(0).unwrap();
    assert_eq!(scene.work(), [(Task::WriteMinutes, 60)]);
    scene.send(A, chunk(1, 5..10)).unwrap();
    assert_eq!(scene.work(), [(Task::Transcribe(A), 0)]);
    scene.transcribe(A, 5..10, &[]);
    assert_eq!(scene.work(), [(Task::WriteMinutes, 0)]);
}

#[test]
fn a_result_counts_only_with_the_whole_fence_and_a_live_lease() {
    let (one, other) = (Uuid::from_u128(1), Uuid::from_u128(2));
    let fence = Fence { attempt: AttemptId(one), owner: WorkerId(one), epoch: 1 };
    let (job, meeting) = (JobId(one), MeetingId(one));
    let claim =
        Claim { job, meeting, task: Task::WriteMinutes, fence, attempts: 1, waited: Millis::ZERO };
    let lease = JobLease { fence, expires_at: Timestamp(100) };
    assert!(lease.admits(&claim, Timestamp(99)));
    assert!(!lease.admits(&claim, Timestamp(100)));
    for fence in [
        Fence { attempt: AttemptId(other), ..fence },
        Fence { owner: WorkerId(other), ..fence },
        Fence { epoch: 2, ..fence },
    ] {
        assert!(!JobLease { fence, ..lease }.admits(&claim, Timestamp(0)));
    }
}

#[test]
fn every_task_is_read_back_from_its_stored_name() {
    let of_capture = [Task::Transcribe(A), Task::TranscribeAgain(A), Task::CheckWords(B)];
    let of_meeting = [Task::DecodeImport, Task::WriteMinutes, Task::DeleteAudio, Task::Announce];
    for task in of_capture.into_iter().chain(of_meeting) {
        assert_eq!(task.to_string().parse::<Task>().unwrap(), task);
    }
    assert!("transcribe".parse::<Task>().is_err());
}

#[test]
fn a_recording_that_goes_on_in_a_backlog_meeting_does_not_wait_with_the_imports() {
    let priority = |scene: &Scene| Task::Transcribe(A).kind().priority(&scene.meeting);
    let live = priority(&Scene::new());
    let mut scene = Scene::with(Choices { backlog: true, ..Choices::default() });
    scene.open(A, OpenMode::Backlog, 60).unwrap();
    assert!(priority(&scene) > live);
    scene.open(B, OpenMode::Plain, 0).unwrap();
    assert_eq!(priority(&scene), live);
}

#[test]
fn the_vectors_of_old_text_wait_for_fresh_changes() {
    let Scene { mut meeting, clock, .. } = Scene::recording(5);
    let priority = |meeting: &Meeting| Task::IndexPassages.kind().priority(meeting);
    meeting.indexed(0, Indexed::Partly, clock);
    assert_eq!(priority(&meeting), 3);
    meeting.text_changed(clock);
    assert_eq!(priority(&meeting), 0);

    meeting.indexed(1, Indexed::WithoutVectors, clock);
    meeting.vectors_possible(clock);
    meeting.indexed(1, Indexed::Partly, clock);
    assert_eq!(priority(&meeting), 3);
    meeting.text_changed(clock);
    assert_eq!(priority(&meeting), 0);
}
