use std::{collections::BTreeSet, ops::Range};

use ieum_core::*;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::scene::*;

const WAIT: i64 = 600;

impl Scene {
    fn begin_final_pass(&mut self) {
        self.meeting.begin_final_pass(Millis::seconds(WAIT), self.clock);
    }

    fn live_text(&mut self, seconds: Range<i64>, said: &[(Range<i64>, &str)]) {
        self.transcribe(A, seconds, said);
        self.meeting.models_wrote(Pass::First, BTreeSet::from(["quick".into()]));
    }

    /// The seconds that the final model's next step would be given, and whether they end the audio.
    fn final_stretch(&self) -> Option<(i64, i64, bool)> {
        let capture = self.meeting.capture(A).unwrap();
        let next = self.meeting.next_final_stretch(capture, self.clock, &self.durations)?;
        Some((next.range.start.millis().0 / 1000, next.range.end.millis().0 / 1000, next.ends))
    }

    fn final_text(&mut self, seconds: Range<i64>, said: &[(Range<i64>, &str)]) -> Vec<Speech> {
        let (pass, range) = (self.meeting.final_model_writes().unwrap(), samples(seconds));
        let rows = self.meeting.transcribed(pass, A, range.clone(), spoken(said)).unwrap();
        self.meeting.checked(pass, A, range, findings(said, &[])).unwrap();
        self.meeting.models_wrote(pass, BTreeSet::from(["best".into()]));
        self.meeting.final_step_taken(self.clock);
        rows
    }

    fn due_in(&self, task: Task) -> Option<i64> {
        self.work().into_iter().find(|work| work.0 == task).map(|work| work.1)
    }

    fn models(&self) -> Vec<&str> {
        self.meeting.written_by().iter().map(String::as_str).collect()
    }
}

#[test]
fn the_final_model_waits_for_an_overtaken_chunk_too() {
    let mut scene = Scene::with(Choices { backlog: true, ..Choices::default() });
    scene.open(A, OpenMode::Backlog, 100).unwrap();
    scene.send(A, chunk(0, 0..10)).unwrap();
    scene.send(A, chunk(2, 20..30)).unwrap();
    scene.begin_final_pass();
    assert_eq!((scene.final_stretch(), scene.due_in(Task::FinalPass(A))), (None, Some(3)));
    scene.send(A, chunk(1, 10..20)).unwrap();
    assert_eq!(scene.final_stretch(), Some((0, 28, false)));
}

#[test]
fn behind_live_text_it_is_due_again_when_the_wait_for_a_chunk_is_over() {
    let mut scene = Scene::recording(30);
    scene.begin_final_pass();
    scene.live_text(0..29, &[]);
    scene.record(A, 2, 35..40);
    assert_eq!((scene.final_stretch(), scene.due_in(Task::FinalPass(A))), (None, Some(15)));
    scene.wait(15);
    assert_eq!(scene.final_stretch(), Some((0, 28, false)));
}

const LIVE: [(Range<i64>, &str); 3] = [(0..5, "one"), (6..7, "yes"), (10..15, "two")];

/// Ended, with its live text and none of its final text.
fn ended() -> Scene {
    let mut scene = Scene::recording(20);
    scene.begin_final_pass();
    scene.live_text(0..20, &LIVE);
    scene.close(A, CloseReason::Paused, Some((20, 1)));
    scene.end(0).unwrap();
    scene.settle(0);
    scene
}

fn replace(scene: &mut Scene, new: Vec<Speech>) {
    assert!(scene.meeting.is_retranscription_complete());
    let rows = scene.meeting.replace_transcript(scene.speech.clone(), new);
    scene.speech = rows.unwrap_or(scene.speech.clone());
    scene.settle(0);
}

fn backlog(seconds: i64) -> Scene {
    let mut scene = Scene::with(Choices { backlog: true, ..Choices::default() });
    scene.open(A, OpenMode::Backlog, 1000).unwrap();
    scene.send(A, chunk(0, 0..seconds)).unwrap();
    scene.close(A, CloseReason::Paused, Some((seconds, 1)));
    scene.end(0).unwrap();
    scene.begin_final_pass();
    scene
}

#[test]
fn it_stays_behind_the_live_text_and_waits_for_a_whole_step() {
    let mut scene = Scene::recording(30);
    scene.begin_final_pass();
    scene.record(A, 1, 30..40);
    assert_eq!(scene.work(), [(Task::Transcribe(A), 0)]);
    scene.live_text(0..27, &[]);
    assert_eq!((scene.final_stretch(), scene.due_in(Task::FinalPass(A))), (None, None));
    scene.live_text(27..35, &[]);
    assert_eq!(scene.final_stretch(), Some((0, 28, false)));

    scene.final_text(0..25, &[]);
    scene.live_text(35..40, &[]);
    assert_eq!((scene.final_stretch(), scene.due_in(Task::FinalPass(A))), (None, Some(15)));
    scene.close(A, CloseReason::Paused, Some((40, 2)));
    assert_eq!(scene.final_stretch(), Some((25, 40, true)));
    scene.final_text(25..40, &[]);
    assert!(!scene.meeting.is_retranscription_complete(), "the meeting may be resumed");
}

#[test]
fn the_minutes_and_the_deletion_wait_for_it_and_it_replaces_all_but_corrections() {
    let mut scene = ended();
    scene.correct(1, "mine");
    scene.meeting.language_detected(Pass::First, Some(Language::KOREAN));
    assert_eq!(scene.work(), [(Task::FinalPass(A), 0), (Task::GiveUpFinalPass, WAIT)]);
    assert_eq!((scene.meeting.state(), scene.delete_audio()), (MeetingState::Processing, None));

    let new = scene.final_text(0..20, &[(0..5, "ONE"), (6..15, "YES TWO")]);
    replace(&mut scene, new);
    assert_eq!(scene.rows(), ["0-5 mine", "6-15 YES TWO"]);
    assert_eq!((scene.models(), scene.meeting.language()), (vec!["best"], Some(Language::KOREAN)));
    assert_eq!(scene.work(), [(Task::WriteMinutes, 0), (Task::DeleteAudio, 5)]);
}

#[test]
fn a_live_row_stays_where_the_final_model_has_nothing() {
    let mut scene = ended();
    let new = scene.final_text(0..20, &[(0..5, "ONE"), (10..15, "TWO")]);
    replace(&mut scene, new);
    assert_eq!(scene.rows(), ["0-5 ONE", "6-7 yes", "10-15 TWO"]);
    assert_eq!(scene.models(), ["best", "quick"]);
}

#[test]
fn a_word_is_not_doubled_because_the_two_models_place_it_a_little_apart() {
    let mut scene = ended();
    let new = scene.final_text(0..20, &[(0..5, "ONE"), (7..15, "Yes, two.")]);
    replace(&mut scene, new);
    assert_eq!(scene.rows(), ["0-5 ONE", "7-15 Yes, two."]);
}

#[test]
fn a_short_answer_is_not_lost_to_the_same_word_within_the_next_sentence() {
    let mut scene = ended();
    let new = scene.final_text(0..20, &[(0..5, "ONE"), (7..15, "They all said yes.")]);
    replace(&mut scene, new);
    assert_eq!(scene.rows(), ["0-5 ONE", "6-7 yes", "7-15 They all said yes."]);
}

#[test]
fn a_removed_word_does_not_come_back_a_little_later() {
    let mut scene = ended();
    scene.correct(2, "");
    let new = scene.final_text(0..20, &[(0..5, "ONE"), (7..15, "Yes, two.")]);
    replace(&mut scene, new);
    assert_eq!(scene.rows(), ["0-5 ONE", "7-10 Unclear", "10-15 two"]);
}

#[test]
fn removed_words_do_not_come_back_in_a_longer_row_and_the_rest_of_that_is_unclear() {
    let mut scene = ended();
    scene.correct(3, "");
    let new = scene.final_text(0..20, &[(0..7, "ONE YES"), (10..19, "TWO AND MORE")]);
    replace(&mut scene, new);
    assert_eq!(scene.rows(), ["0-7 ONE YES", "15-19 Unclear"]);
}

#[test]
fn the_live_model_never_finishes_a_new_transcript_that_would_replace_a_final_one() {
    let mut scene = ended();
    scene.meeting.keep_audio(1).unwrap();
    let new = scene.final_text(0..20, &[(0..15, "ALL")]);
    replace(&mut scene, new);
    scene.meeting.minutes_written();
    for _ in 0..2 {
        scene.meeting.transcribe_again(None, None, scene.clock).unwrap();
        scene.begin_final_pass();
        scene.meeting.final_model_missing(scene.clock);
        let failure = scene.meeting.retranscription().unwrap().failure;
        assert_eq!(
            (failure, scene.meeting.state()),
            (Some(RetranscriptionFailure::Model), MeetingState::Done)
        );
    }
    assert_eq!(scene.meeting.final_pass_failure(), None);
}

#[test]
fn however_it_is_given_up_the_live_text_stands_and_the_deletion_goes_ahead() {
    let ways: [(fn(&mut Scene), _); 4] = [
        (|it| it.meeting.final_model_missing(it.clock), FinalPassFailure::Model),
        (|it| it.meeting.cancel_retranscription(), FinalPassFailure::Cancelled),
        (|it| it.meeting.give_up_final_pass(FinalPassFailure::Wait), FinalPassFailure::Wait),
        (
            |scene| {
                scene.final_text(10..20, &[]);
                replace(scene, Vec::new());
            },
            FinalPassFailure::Engine,
        ),
    ];
    for (give_up, why) in ways {
        let mut scene = ended();
        let live = scene.rows();
        scene.final_text(0..10, &[]);
        give_up(&mut scene);
        scene.settle(0);
        assert_eq!((scene.rows(), scene.models()), (live, vec!["quick"]));
        assert_eq!(scene.meeting.final_pass_failure(), Some(why));
        assert!(scene.meeting.retranscription().is_none() && !scene.meeting.wants_final_pass());
        assert_eq!(scene.work(), [(Task::WriteMinutes, 0), (Task::DeleteAudio, 5)]);
    }
}

#[test]
fn a_missing_model_is_tried_again_during_the_meeting_and_at_once_at_its_end() {
    let mut scene = Scene::recording(30);
    scene.begin_final_pass();
    scene.live_text(0..30, &[]);
    scene.meeting.final_model_missing(scene.clock);
    assert_eq!(scene.due_in(Task::FinalPass(A)), Some(300));
    scene.end(0).unwrap();
    assert_eq!(scene.due_in(Task::FinalPass(A)), Some(0));
}

#[test]
fn an_end_that_waited_in_an_outbox_leaves_it_its_whole_wait() {
    let mut scene = Scene::recording(20);
    scene.begin_final_pass();
    scene.wait(3600);
    scene.end(3600).unwrap();
    assert_eq!(scene.due_in(Task::GiveUpFinalPass), Some(WAIT));
}

#[test]
fn audio_that_nobody_reads_along_goes_to_the_final_model_for_as_long_as_that_gets_further() {
    let mut scene = backlog(30);
    assert_eq!(scene.work(), [(Task::FinalPass(A), 0), (Task::GiveUpFinalPass, WAIT)]);
    scene.wait(WAIT - 1);
    scene.speech = scene.final_text(0..20, &[(0..5, "ONE")]);
    assert_eq!(scene.rows(), ["0-5 ONE", "20-30 Audio"]);
    assert_eq!(scene.due_in(Task::GiveUpFinalPass), Some(WAIT));

    scene.meeting.final_model_missing(scene.clock);
    assert_eq!(scene.work(), [(Task::Transcribe(A), 0)]);
    scene.live_text(20..30, &[(21..25, "two")]);
    assert_eq!(scene.models(), ["best", "quick"]);
}

#[test]
fn late_audio_goes_to_the_final_model_alone() {
    let mut scene = ended();
    let new = scene.final_text(0..20, &[(0..15, "ALL")]);
    replace(&mut scene, new);
    scene.delete_audio().unwrap();
    scene.open(B, OpenMode::Backlog, 60).unwrap();
    scene.send(B, chunk(0, 0..10)).unwrap();
    scene.close(B, CloseReason::Paused, Some((10, 1)));
    assert_eq!(scene.work(), [(Task::FinalPass(B), 0), (Task::GiveUpFinalPass, WAIT)]);
}

#[test]
fn transcribing_again_uses_the_final_model_unless_another_is_named() {
    let again = |model: Option<&str>| {
        let mut scene = Scene::finished(20, &LIVE, &[], 1);
        scene.meeting.transcribe_again(None, model.map(String::from), scene.clock).unwrap();
        scene.begin_final_pass();
        scene
    };
    assert_eq!(again(Some("quick")).work(), [(Task::TranscribeAgain(A), 0)]);
    let mut scene = again(None);
    assert_eq!(scene.work(), [(Task::FinalPass(A), 0), (Task::GiveUpFinalPass, WAIT)]);
    scene.meeting.final_model_missing(scene.clock);
    assert_eq!(scene.work(), [(Task::TranscribeAgain(A), 0)]);
}

#[test]
fn a_guess_is_shown_until_its_audio_has_text_or_its_capture_is_closed() {
    let mut scene = Scene::recording(10);
    let before = scene.changes("").cursor;
    scene.meeting.guessed(A, "we dec".into()).unwrap();
    let guessed = scene.changes(&before);
    assert!(guessed.provisional == "we dec" && guessed.rows.is_empty() && guessed.cursor != before);
    scene.transcribe(A, 0..8, &[(0..7, "We decided.")]);
    assert_eq!(scene.changes(&before).provisional, "");

    scene.meeting.guessed(A, "a secret".into()).unwrap();
    scene.close(A, CloseReason::Paused, None);
    assert_eq!(scene.changes(&before).provisional, "");
    scene.end(0).unwrap();
    scene.meeting.guessed(A, "a secret".into()).unwrap();
    assert!(!format!("{:?}", scene.meeting.facts()).contains("secret"));
}

/// Does one job that is due, with a word for each second, and says whether there was one.
fn do_job(
    scene: &mut Scene,
    next: &mut Vec<Speech>,
    choice: usize,
    model_is_missing: bool,
) -> bool {
    let due = Vec::from_iter(scene.work().into_iter().filter(|work| work.1 == 0));
    let Some(&(task, _)) = due.get(choice % due.len().max(1)) else { return false };
    let words = |from: i64, to: i64| Vec::from_iter((from..to).map(|at| (at..at + 1, "word")));
    match task {
        Task::Transcribe(_) if scene.meeting.wants_final_pass() => scene.begin_final_pass(),
        Task::Transcribe(_) => {
            let pending = scene.meeting.capture(A).unwrap().track.pending(Pass::First);
            let [from, to] = pending
                .first()
                .map(|it| [it.start, it.end])
                .unwrap()
                .map(|it| it.millis().0 / 1000);
            scene.live_text(from..to.min(from + 7), &words(from, to.min(from + 7)));
        }
        Task::FinalPass(_) if model_is_missing => scene.meeting.final_model_missing(scene.clock),
        Task::FinalPass(_) => {
            let ((from, to, _), is_second) =
                (scene.final_stretch().unwrap(), scene.meeting.awaits_final_text());
            let rows = scene.final_text(from..to, &words(from, to));
            if is_second { next.extend(rows) } else { scene.speech.extend(rows) }
        }
        Task::GiveUpFinalPass => scene.meeting.give_up_final_pass(FinalPassFailure::Wait),
        Task::WriteMinutes => scene.meeting.minutes_written(),
        Task::DeleteAudio => {
            assert!(!scene.meeting.awaits_final_text());
            scene.delete_audio().unwrap();
        }
        other => panic!("{other:?}"),
    }
    true
}

fn commit(scene: &mut Scene, next: &mut Vec<Speech>) {
    if scene.meeting.is_retranscription_complete() {
        replace(scene, std::mem::take(next));
    }
    scene.settle(0);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Chunks come in any order and some after the end, while jobs run, fail and time out.
    #[test]
    fn every_second_is_written_once_and_the_meeting_finishes(
        order in Just(Vec::from_iter(0..8_u32)).prop_shuffle(),
        end_after in 0..8_usize,
        steps in prop::collection::vec(prop::collection::vec((0..4_usize, 0..30_u8), 0..12), 8),
    ) {
        let (mut scene, mut next) = (Scene::new(), Vec::new());
        scene.open(A, OpenMode::Plain, 0).unwrap();
        scene.wait(80);
        for (index, (seq, steps)) in order.into_iter().zip(steps).enumerate() {
            let start = 10 * i64::from(seq);
            scene.send(A, chunk(seq, start..start + 10)).unwrap();
            if index == end_after {
                scene.end(0).unwrap();
            }
            commit(&mut scene, &mut next);
            for (choice, fate) in steps {
                scene.wait(if fate == 0 { WAIT } else { i64::from(fate) });
                do_job(&mut scene, &mut next, choice, fate == 1);
                commit(&mut scene, &mut next);
            }
        }
        for _ in 0..200 {
            if !do_job(&mut scene, &mut next, 0, false) {
                scene.wait(30);
            }
            commit(&mut scene, &mut next);
        }
        prop_assert_eq!((scene.meeting.state(), scene.meeting.audio()), (MeetingState::Done, AudioState::Deleted));
        prop_assert_eq!(scene.work(), []);
        let rows = Vec::from_iter(scene.rows().into_iter().filter(|row| !row.contains("Interrupted")));
        prop_assert_eq!(rows, Vec::from_iter((0..80).map(|at| format!("{at}-{} word", at + 1))));
    }
}
