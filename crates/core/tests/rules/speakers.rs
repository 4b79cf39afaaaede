//! Speakers' ids, names and steps. Voices are directions in a plane, given in degrees.

use std::ops::Range;

use ieum_core::*;
use uuid::Uuid;

use crate::scene::*;

fn voice(degrees: f32) -> Voiceprint {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    Voiceprint(std::array::from_fn(|at| [cosine, sine].get(at).copied().unwrap_or_default()))
}

fn person(number: u128) -> Person {
    Person { user_id: UserId(Uuid::from_u128(number)), name: format!("member {number}") }
}

fn utterance(seconds: Range<i64>, degrees: f32) -> Utterance {
    let range = samples(seconds);
    let (alone, hint) = (range.end - range.start, (range.start, 0));
    Utterance { range, alone, hint, voiceprint: Some(voice(degrees)) }
}

/// A meeting whose utterances last five seconds each.
struct Room {
    scene: Scene,
    utterances: Vec<StoredUtterance>,
    remembered: Vec<RememberedVoice>,
}

impl Room {
    fn new() -> Self {
        let mut scene = Scene::recording(30);
        scene.meeting.start_hearing();
        Self { scene, utterances: Vec::new(), remembered: Vec::new() }
    }

    fn hear(&mut self, voices: &[f32]) {
        for &degrees in voices {
            let start = 5 * self.utterances.len() as i64;
            let found = vec![utterance(start..start + 5, degrees)];
            let (meeting, clock) = (&mut self.scene.meeting, self.scene.clock);
            let heard = meeting.heard(A, samples(start..start + 5), found, true, clock);
            self.utterances.extend(heard.unwrap());
        }
    }

    /// Takes these groups, and gives the number that each utterance is then shown under.
    fn group(&mut self, groups: &[usize]) -> Vec<u16> {
        let (before, groups) = (self.scene.meeting.clone(), groups.iter().copied().map(Some));
        let found = before.identify(&self.utterances, &Vec::from_iter(groups), &self.remembered);
        self.scene.meeting.labelled(&before, &found, Vec::new(), self.scene.clock).unwrap();
        self.utterances.iter_mut().zip(&found.speakers).for_each(|(it, id)| it.speaker = *id);
        found.speakers.iter().map(|id| found.resolve(id.unwrap()).unwrap().0).collect()
    }

    fn name(&mut self, number: u16, naming: Naming) {
        self.scene.meeting.name_speaker(SpeakerId(number), naming).unwrap();
    }

    fn remember(&mut self, number: u128, degrees: f32) {
        self.remembered
            .push(RememberedVoice { person: person(number), voiceprint: voice(degrees) });
    }

    /// Each speaker's number, with their name or `?` and the one that is suggested.
    fn speakers(&self) -> Vec<String> {
        let describe = |it: &Speaker| {
            let suggested = it.suggestion.as_ref().map(|person| format!("?{}", person.name));
            format!("{} {}", it.id.0, it.name.clone().or(suggested).unwrap_or_default())
        };
        self.scene.meeting.speakers().map(|it| describe(it).trim_end().into()).collect()
    }
}

#[test]
fn an_id_follows_most_of_its_voice_and_is_free_again_once_that_has_gone_to_others() {
    let mut room = Room::new();
    room.hear(&[0.0, 90.0, 20.0]);
    assert_eq!(room.group(&[0, 1, 2]), [1, 2, 3]);
    room.hear(&[90.0]);
    assert_eq!(room.group(&[1, 0, 1, 0]), [1, 2, 1, 2]);
    assert_eq!(room.speakers(), ["1", "2"]);
    room.hear(&[180.0]);
    assert_eq!(room.group(&[0, 1, 0, 1, 2]), [1, 2, 1, 2, 3]);
}

#[test]
fn grouping_joins_no_two_named_speakers_and_hands_no_name_to_another_voice() {
    for names in [&[2][..], &[1, 2]] {
        let mut room = Room::new();
        room.hear(&[0.0, 0.0, 60.0]);
        room.group(&[0, 0, 1]);
        names.iter().for_each(|&number| room.name(number, Naming::Name("Kim".into())));
        room.hear(&[55.0, 5.0]);
        assert_eq!(room.group(&[0; 5]), [1, 1, 2, 2, 1]);
    }

    // The same voice does take the name, however little of it was named.
    let mut room = Room::new();
    room.hear(&[0.0, 0.0, 20.0]);
    room.group(&[0, 0, 1]);
    room.name(2, Naming::Name("Kim".into()));
    assert_eq!((room.group(&[0; 3]), room.speakers()), (vec![2; 3], vec!["2 Kim".into()]));
}

#[test]
fn a_merge_holds_for_later_speech_and_through_further_merges() {
    let mut room = Room::new();
    room.hear(&[0.0, 90.0, 180.0]);
    room.group(&[0, 1, 2]);
    room.name(3, Naming::Member(person(7)));
    room.name(2, Naming::Member(person(7)));
    assert_eq!(room.speakers(), ["1", "3 member 7"]);
    room.scene.meeting.merge_speakers(SpeakerId(2), SpeakerId(1)).unwrap();
    room.hear(&[90.0, 180.0]);
    assert_eq!(room.group(&[0, 1, 2, 1, 2]), [1; 5]);
    assert_eq!(room.speakers(), ["1 member 7"]);

    let before = room.scene.meeting.clone();
    let refused = room.scene.meeting.merge_speakers(SpeakerId(1), SpeakerId(4));
    assert_eq!((refused, &room.scene.meeting), (Err(Refusal::UnknownSpeaker), &before));
}

#[test]
fn a_remembered_voice_is_set_only_where_it_is_sure_and_nobody_has_said_otherwise() {
    let found = |voices: &[f32], members: &[f32]| {
        let mut room = Room::new();
        members.iter().zip(1..).for_each(|(&degrees, number)| room.remember(number, degrees));
        room.hear(voices);
        room.group(&vec![0; voices.len()]);
        room
    };
    assert_eq!(found(&[0.0; 2], &[90.0, 10.0]).speakers(), ["1 member 2"]);
    assert_eq!(found(&[0.0; 2], &[50.0]).speakers(), ["1 ?member 1"]);
    assert_eq!(found(&[0.0; 2], &[70.0]).speakers(), ["1"]);
    assert_eq!(found(&[0.0], &[10.0]).speakers(), ["1 ?member 1"], "too little voice");
    assert_eq!(found(&[0.0; 2], &[10.0, -15.0]).speakers(), ["1 ?member 1"], "two sound alike");

    let mut room = found(&[0.0; 2], &[0.0]);
    room.hear(&[20.0; 2]);
    room.group(&[0, 0, 1, 1]);
    assert_eq!(room.speakers(), ["1 member 1", "2 ?member 1"]);
    room.name(2, Naming::Member(person(1)));
    assert_eq!(room.speakers(), ["1 ?member 1", "2 member 1"]);
    room.name(1, Naming::Unknown);
    room.group(&[0, 0, 1, 1]);
    assert_eq!(room.speakers(), ["1", "2 member 1"]);
}

#[test]
fn a_claimed_voice_is_that_of_the_rows_as_people_have_corrected_them() {
    let mut room = Room::new();
    room.hear(&[0.0, 0.0, 40.0]);
    room.group(&[0; 3]);
    room.scene.transcribe(A, 0..30, &[(0..10, "one"), (10..15, "another")]);
    let Room { scene: Scene { meeting, speech, .. }, utterances, .. } = &mut room;
    let other = meeting.add_speaker(Naming::Name("Kim".into())).unwrap().id;
    meeting.assign(&mut speech[1..], Some(other)).unwrap();
    assert_eq!(meeting.voice_of(SpeakerId(1), utterances, speech), Ok(voice(0.0)));
    assert_eq!(meeting.voice_of(other, utterances, speech), Err(Refusal::TooLittleVoice));
}

#[test]
fn a_member_cannot_claim_a_speaker_who_is_known_as_somebody_else() {
    let mut room = Room::new();
    room.remember(1, 0.0);
    room.hear(&[0.0, 0.0, 90.0, 180.0, 270.0]);
    room.group(&[0, 0, 1, 2, 3]);
    room.name(2, Naming::Name("A guest".into()));
    room.name(3, Naming::Name("MEMBER 2".into()));
    let mut claim = |id, by| room.scene.meeting.claim_speaker(SpeakerId(id), person(by));
    let taken = Err(Refusal::SpeakerTaken);
    assert_eq!([claim(1, 2), claim(2, 2), claim(3, 2)], [taken.clone(), taken.clone(), Ok(())]);
    assert_eq!([claim(4, 3), claim(4, 2)], [Ok(()), taken]);
    assert_eq!(claim(2, 0), Ok(()), "the owner knows whom they meant");
    assert_eq!(room.speakers(), ["1 member 1", "2 A guest", "3 MEMBER 2", "4 member 3"]);
}

#[test]
fn a_recognised_name_outlasts_the_remembered_voice_and_its_member_is_not_added_twice() {
    let mut room = Room::new();
    room.remember(1, 0.0);
    room.remember(2, 140.0);
    room.hear(&[0.0, 0.0, 90.0]);
    room.group(&[0, 0, 1]);
    room.remembered.clear();
    room.group(&[0, 0, 1]);
    assert_eq!(room.speakers(), ["1 member 1", "2 ?member 2"]);
    room.scene.meeting.voiceprints_deleted();
    room.scene.meeting.add_speaker(Naming::Member(person(1))).unwrap();
    assert_eq!(room.speakers(), ["1 member 1", "2"]);
}

#[test]
fn audio_that_was_heard_without_the_model_is_heard_again_once_that_is_there() {
    let Room { mut scene, .. } = Room::new();
    let mut hear = |seconds, had_model| {
        scene.meeting.heard(A, samples(seconds), Vec::new(), had_model, scene.clock).unwrap();
        let unheard = scene.meeting.unheard(&scene.meeting.captures()[0]);
        (scene.meeting.labelling_state(), Vec::from_iter(unheard))
    };
    assert_eq!(hear(0..10, false), (LabellingState::NoModel, vec![samples(10..30)]));
    assert_eq!(hear(10..30, true), (LabellingState::Pending, vec![samples(0..10)]));
}

#[test]
fn the_audio_waits_to_be_heard_and_the_minutes_for_the_speakers() {
    let mut room = Room::new();
    room.scene.close(A, CloseReason::Paused, Some((30, 1)));
    room.scene.end(0).unwrap();
    room.scene.transcribe(A, 0..30, &[(0..30, "words")]);
    room.scene.settle(0);
    assert_eq!(room.scene.work(), [(Task::HearVoices(A), 0)]);
    assert_eq!(room.scene.delete_audio(), None);

    room.hear(&[0.0; 6]);
    let week = (Task::DeleteVoiceprints, 7 * 24 * 3600);
    assert_eq!(room.scene.work(), [(Task::LabelSpeakers, 0), (Task::DeleteAudio, 5), week]);
    room.group(&[0; 6]);
    assert_eq!(room.scene.work(), [(Task::WriteMinutes, 0), (Task::DeleteAudio, 5), week]);
    room.scene.meeting.stop_hearing();
    assert!(room.scene.work().contains(&(Task::DeleteVoiceprints, 0)));
}

#[test]
fn without_the_segmentation_model_the_minutes_do_not_wait_and_the_owner_can_delete_the_audio() {
    let Room { mut scene, .. } = Room::new();
    scene.close(A, CloseReason::Paused, Some((30, 1)));
    scene.end(0).unwrap();
    scene.transcribe_unchecked(A, 0..30, &[(0..30, "words")]);
    scene.settle(0);
    assert!(scene.work().contains(&(Task::WriteMinutes, 0)));
    scene.meeting.minutes_written();
    scene.meeting.give_up_audio(scene.clock).unwrap();
    assert_eq!(scene.work(), [(Task::DeleteAudio, 0)]);
}

#[test]
fn a_split_reaches_polls_and_citations_and_neither_loses_nor_doubles_a_correction() {
    let mut room = Room::new();
    room.hear(&[0.0, 90.0]);
    let scene = &mut room.scene;
    scene.transcribe(A, 0..30, &[(0..10, "Who can? I will."), (20..25, "Good.")]);
    let (before, cursor) = (scene.meeting.clone(), scene.changes("").cursor);
    let found = before.identify(&room.utterances, &[Some(0), Some(1)], &[]);
    let part = |seconds, text: &str, by| Speech {
        speaker: Some(SpeakerId(by)),
        ..Speech::new(1, A, samples(seconds), text.into())
    };
    let rows = vec![vec![part(0..5, "Who can?", 1), part(5..10, "I will.", 2)]];

    let mut corrected = scene.clone();
    corrected.correct(1, "Who can? I won't.");
    assert_eq!(corrected.meeting.labelled(&before, &found, rows.clone(), scene.clock), None);

    let changed = scene.meeting.labelled(&before, &found, rows, scene.clock).unwrap();
    scene.save([&changed.split[..], &changed.parts].concat());
    let polled = scene.changes(&cursor);
    assert_eq!(Vec::from_iter(polled.rows.iter().map(describe)), ["0-5 Who can?", "5-10 I will."]);
    assert_eq!(polled.removed, [RowId::speech(1)]);
    assert!(!scene.work().iter().any(|(task, _)| *task == Task::LabelSpeakers));

    let cites = |numbers: &[i64]| {
        let rows = numbers.iter().copied().map(RowId::speech).collect();
        Minutes {
            actions: vec![MinutesItem { rows, ..MinutesItem::default() }],
            ..Minutes::default()
        }
    };
    let move_all = |minutes: &mut Minutes, rows: &[Speech]| {
        let (replaced, current): (Vec<_>, Vec<_>) =
            rows.iter().cloned().partition(Speech::gave_way);
        move_citations(minutes, &replaced, &current);
    };
    let mut minutes = cites(&[1, 2]);
    move_all(&mut minutes, &scene.speech);
    assert_eq!(minutes, cites(&[3, 4, 2]));

    // Somebody was correcting the row when it was split.
    for typed in ["Who can? I won't.", ""] {
        let (mut scene, mut minutes, row) = (scene.clone(), minutes.clone(), &changed.split[0]);
        let mut parts = row.parts(scene.speech.clone()).unwrap();
        let mut correct = |base| scene.meeting.correct_whole(row.clone(), &mut parts, base, typed);
        assert_eq!(correct(Some("Who can?")), Err(Conflict));
        let whole = correct(Some("Who can? I will.")).unwrap();
        scene.save([vec![whole], parts].concat());
        let timeline = scene.timeline();
        let said = String::from_iter(timeline.rows.iter().filter_map(Row::text));
        assert_eq!(said, format!("{typed}Good."));
        let gone = scene.changes(&polled.cursor).removed;
        assert!(gone.contains(&RowId::speech(3)) && gone.contains(&RowId::speech(4)));
        move_all(&mut minutes, &scene.speech);
        assert_eq!(minutes, cites(&[1, 2]));
    }
}
