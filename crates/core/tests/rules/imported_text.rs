//! A meeting that is made from a transcript file, and its date.

use std::ops::Range;

use ieum_core::*;

use crate::scene::*;

const MARCH: Timestamp = Timestamp(1_677_758_400_000);

fn row(seconds: Range<i64>, kind: RowKind) -> Row {
    let (start_ms, end_ms) = (Millis::seconds(seconds.start), Millis::seconds(seconds.end));
    Row { id: RowId("any".into()), start_ms, end_ms, kind }
}

fn said(seconds: Range<i64>, speaker: u16, text: &str) -> Row {
    row(seconds, RowKind::Speech { text: text.into(), speaker: Some(SpeakerId(speaker)) })
}

fn file(rows: Vec<Row>) -> ImportedText {
    let ann = Speaker { name: Some("Ann".into()), ..Speaker::unnamed(SpeakerId(1)) };
    let speakers = Attendee::list([ann, Speaker::unnamed(SpeakerId(2))], &rows);
    ImportedText {
        timeline: Timeline { rows, speakers, totals: Totals::default() },
        title: Some("Planning".into()),
        held: Some(Held { at: MARCH, day: Some("2023-03-02".into()) }),
        language: None,
    }
}

fn uploaded(title: &str, name: &str) -> Scene {
    let choices = Choices { title: title.into(), keep_audio_days: Some(30), ..Choices::default() };
    let mut scene = Scene::with(choices);
    scene.meeting.start_hearing();
    scene.meeting.begin_import(name.into(), 100).unwrap();
    scene.meeting.complete_import(1, scene.clock, &scene.durations).unwrap();
    scene
}

fn read(mut scene: Scene, file: ImportedText) -> Scene {
    scene.speech = scene.meeting.import_text(file, 20, scene.clock).unwrap();
    scene
}

fn imported(rows: Vec<Row>) -> Scene {
    read(uploaded("", "call.vtt"), file(rows))
}

#[test]
fn its_rows_all_show_and_it_calls_for_no_work_on_audio() {
    let mut scene =
        imported(vec![said(2..6, 1, "Yes."), said(3..5, 2, "Yes."), said(900..904, 1, "Bye.")]);
    let Timeline { rows, totals, speakers } = scene.timeline();
    let speaking = Vec::from_iter(rows.iter().map(|row| row.speaker().map(|id| id.0)));
    assert_eq!(speaking, [Some(1), Some(2), Some(1)]);
    assert_eq!(Vec::from_iter(speakers.iter().map(|it| it.speech_ms.0)), [8000, 2000]);
    assert_eq!((totals.speech_ms.0, totals.silence_ms.0), (8000, 896_000));
    assert_eq!(scene.work(), [(Task::WriteMinutes, 0), (Task::DeleteAudio, 5)]);

    let meeting = &mut scene.meeting;
    meeting.minutes_written();
    assert_eq!((meeting.state(), meeting.audio()), (MeetingState::Done, AudioState::Deleted));
    assert!(!meeting.is_unchecked() && !meeting.nothing_heard());
    assert_eq!(meeting.transcribe_again(None, None, scene.clock), Err(Refusal::AudioDeleted));
}

#[test]
fn its_gaps_stay_and_none_waits_for_anything() {
    let pause = RowKind::Pause { cause: PauseCause::Paused, duration_ms: Millis::seconds(60) };
    let unrecorded = |cause| RowKind::Unrecorded { cause };
    let scene = imported(vec![
        said(0..2, 1, "Hello."),
        row(2..2, pause.clone()),
        row(2..5, unrecorded(UnrecordedCause::Sleep)),
        row(5..6, unrecorded(UnrecordedCause::NotUploaded)),
        row(6..8, RowKind::unclear(Some(AudioState::Kept), None)),
        row(9..9, RowKind::untranscribed(false)),
    ]);
    let kinds = Vec::from_iter(scene.timeline().rows.into_iter().skip(1).map(|row| row.kind));
    let [sleep, absent] = [UnrecordedCause::Sleep, UnrecordedCause::NotInFile].map(unrecorded);
    assert_eq!(kinds, [pause, sleep, absent, RowKind::untranscribed(true)]);
    assert_eq!(scene.meeting.failure(), None);
}

#[test]
fn a_row_that_is_too_long_to_correct_is_cut_and_keeps_its_words() {
    let unspaced = "가".repeat(30);
    let scene = imported(vec![
        said(0..29, 1, "one two three four\nfive\0seven"),
        said(30..31, 1, " "),
        said(40..70, 2, &unspaced),
    ]);
    let rows = scene.timeline().rows;
    let shown = rows.iter().map(|row| (row.start_ms.0, row.end_ms.0, row.text().unwrap()));
    assert_eq!(
        Vec::from_iter(shown),
        [
            (0, 19_000, "one two three four"),
            (19_000, 29_000, "five seven"),
            (40_000, 60_000, &unspaced[..60]),
            (60_000, 70_000, &unspaced[60..]),
        ]
    );
}

#[test]
fn a_file_with_no_words_or_endless_gaps_is_refused() {
    assert_eq!(file(vec![said(0..1, 1, "\n")]).check(), Err(ImportFailure::NoText));
    let gaps = vec![row(0..1, RowKind::untranscribed(true)); 5001];
    assert_eq!(file(gaps).check(), Err(ImportFailure::TranscriptTooLarge));
}

#[test]
fn the_title_in_the_file_replaces_only_the_name_of_the_file() {
    let taken_apart = "\u{1112}\u{116c}\u{110b}\u{1174}.txt";
    for (title, name, expected) in [
        ("", "call.vtt", "Planning"),
        ("call.vtt", "call.vtt", "Planning"),
        ("call 3.2", "call 3.2.vtt", "Planning"),
        ("회의", taken_apart, "Planning"),
        ("Budget", "call.vtt", "Budget"),
    ] {
        assert_eq!(read(uploaded(title, name), file(Vec::new())).meeting.title(), expected);
    }
}

#[test]
fn the_date_in_the_file_is_used_unless_a_person_gave_one_or_it_is_unbelievable() {
    let mut scene = uploaded("", "call.vtt");
    assert!(!scene.meeting.is_dated());
    let meeting = read(scene.clone(), file(Vec::new())).meeting;
    assert_eq!((meeting.held_at(), meeting.held_on()), (MARCH, Some("2023-03-02")));
    assert!(meeting.is_dated() && meeting.created_at() == scene.clock);

    let in_seconds = Some(Held { at: Timestamp(MARCH.0 / 1000), day: None });
    let misdated = ImportedText { held: in_seconds, ..file(Vec::new()) };
    assert!(!read(scene.clone(), misdated).meeting.is_dated());

    let chosen = MARCH + Millis::days(1);
    scene.meeting.set_held(Held { at: chosen, day: None });
    let meeting = read(scene, file(Vec::new())).meeting;
    assert_eq!((meeting.held_at(), meeting.held_on()), (chosen, None));
}
