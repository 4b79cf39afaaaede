//! Telling people apart: on the real models, and on made-up voiceprints and turns.

use std::array;

use ieum_core::Samples;
use ieum_core::{Utterance, Voiceprint};
use ieum_networks::voiceprint::{CamPlusPlus, DIMENSIONS};
use ieum_speech::{
    Diarizer, Input, Segment, Segmenter, SpeakerTurn, VoiceModel, attribute, who_spoke,
};
use ieum_testkit::{
    services::voice_model,
    sounds::{english, generate, silence},
};

use crate::sounds::{SECOND, SENTENCE};

/// The same numbers in every run, evenly spread from -1 to 1.
fn noise(mut state: u32) -> impl FnMut() -> f32 {
    move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) as f32 / (1 << 23) as f32 - 1.0
    }
}

/// The expected values are PyTorch's, from the makers' own code and torchaudio's filter banks.
#[test]
fn the_network_gives_the_voiceprints_that_pytorch_does() {
    let Some(model) = voice_model() else { return };
    let network = CamPlusPlus::load(std::fs::read(model).unwrap()).unwrap();
    // A saw whose pitch and loudness change in steps, over noise.
    let mut noise = noise(1);
    let saw = |at: usize| (at % (90 + at / 4000 * 7) * (20 + at / 2500 % 4 * 30)) as i16;
    let audio = Vec::from_iter((0..40_400).map(|at| saw(at) + (noise() * 256.0) as i16));
    for (length, expected) in [
        (3200, [-0.14255, -0.02973, -0.05901, -0.00038, -0.00651, 0.01515]),
        (16_160, [-0.13634, 0.05668, -0.00202, -0.00957, 0.02352, -0.02969]),
        (40_400, [-0.11951, 0.05834, 0.00186, -0.00817, 0.02216, -0.02674]),
    ] {
        let found = network.voiceprint(&audio[..length]).unwrap();
        for (found, expected) in found.iter().step_by(32).zip(expected) {
            assert!((found - expected).abs() < 1e-4, "{found} for {expected}");
        }
    }
    assert_eq!(network.voiceprint(&audio[..3199]), None);
    assert!(CamPlusPlus::load(b"PK\x03\x04 and no more".to_vec()).is_err());
}

#[tokio::test]
async fn one_voice_stays_one_however_its_audio_arrives_and_a_hum_is_nobody() {
    let Some(model) = voice_model() else { return };
    let segmenter = Segmenter::prepare(None).await.unwrap();
    let diarizer = Diarizer::new(
        segmenter.into(),
        Some(VoiceModel::prepare(Some(model), |_| ()).await.unwrap()),
    );
    let hear = |audio: &[i16], chunk: usize| {
        let (mut found, mut at) = (Vec::new(), 0);
        for arrived in (chunk..audio.len()).step_by(chunk).chain([audio.len()]) {
            let input = if arrived == audio.len() { Input::Ends } else { Input::Continues };
            while let Some(step) =
                diarizer.step(&audio[at..arrived], Samples(at as i64), input).unwrap()
            {
                found.extend(step.found);
                at += step.consumed;
            }
        }
        assert_eq!(at, audio.len());
        found
    };

    let (first, second) =
        (english(SENTENCE), english("Please send the report before the weekend."));
    let second_at = Samples((first.len() + 5 * SECOND) as i64);
    let audio = [first, silence(5), second].concat();
    let utterances = hear(&audio, audio.len());
    assert_eq!(hear(&audio, SECOND), utterances);
    let turns = who_spoke(&utterances);
    assert_eq!(speakers(&turns), [0, 0], "{turns:?}");
    assert!((turns[1].range.start - second_at).millis().0.abs() < 300, "{turns:?}");

    for nobody in [generate("sine=f=120:d=3"), silence(11), vec![900], Vec::new()] {
        assert_eq!(who_spoke(&hear(&nobody, SECOND)), []);
    }
}

fn speakers(turns: &[SpeakerTurn]) -> Vec<usize> {
    turns.iter().map(|turn| turn.speaker).collect()
}

fn at(seconds: f32) -> Samples {
    Samples((seconds * SECOND as f32) as i64)
}

/// Two seconds for each of `people` in turn, every three seconds. Voiceprints of one person have a
/// cosine of about 0.6, and those of two people about 0.25.
fn meeting(people: &[usize]) -> Vec<Utterance> {
    noisy_meeting(people, 0.079)
}

fn noisy_meeting(people: &[usize], level: f32) -> Vec<Utterance> {
    let mut noise = noise(7);
    let utterance = |(index, &person): (usize, &usize)| {
        let mut values: [f32; DIMENSIONS] = array::from_fn(|_| level * noise());
        values[0] += 0.5;
        values[1 + person] += 0.59;
        let (start, length) =
            (at(3.0).0 * index as i64, values.iter().map(|it| it * it).sum::<f32>().sqrt());
        Utterance {
            range: Samples(start)..Samples(start) + at(2.0),
            alone: at(2.0),
            hint: (Samples(start), 0),
            voiceprint: Some(Voiceprint(values.map(|value| value / length))),
        }
    };
    people.iter().enumerate().map(utterance).collect()
}

#[test]
fn four_hours_of_eight_people_keep_their_numbers_as_the_meeting_grows() {
    // The last of them speaks for two seconds in every six minutes.
    let people =
        Vec::from_iter((1..=4800).map(|it| if it % 120 == 0 { 7 } else { (it - 1) / 9 % 7 }));
    let utterances = meeting(&people);
    for count in [1, 15, 100, 1200, 4800] {
        assert_eq!(speakers(&who_spoke(&utterances[..count])), people[..count], "{count}");
    }
}

/// One person's voiceprints have a cosine of about 0.35, as from across a room.
#[test]
fn people_are_told_apart_in_a_long_meeting_of_poor_voiceprints() {
    let people = Vec::from_iter((0..1200).map(|it| it / 9 % 5));
    assert_eq!(count(&noisy_meeting(&people, 0.13)), 5);
}

#[test]
fn a_few_odd_sounds_in_an_hour_make_no_second_person() {
    let people = Vec::from_iter((0..1200).map(|it| if it % 20 == 19 { 1 + it / 60 } else { 0 }));
    assert_eq!(speakers(&who_spoke(&meeting(&people))), [0; 1200]);
}

/// Turns the voiceprint away from its speaker's, until the means of many have about this `cosine`.
fn alter(utterance: &mut Utterance, cosine: f32) {
    let Voiceprint(values) = utterance.voiceprint.as_mut().unwrap();
    values.iter_mut().for_each(|value| *value *= cosine);
    values[DIMENSIONS - 1] += 0.77 * (1.0 - cosine * cosine).sqrt();
    let length = values.iter().map(|it| it * it).sum::<f32>().sqrt();
    values.iter_mut().for_each(|value| *value /= length);
}

fn count(utterances: &[Utterance]) -> usize {
    speakers(&who_spoke(utterances)).into_iter().max().map_or(0, |last| last + 1)
}

#[test]
fn a_like_voice_that_takes_over_is_the_same_person_but_one_that_takes_turns_is_not() {
    let people = |cosine: f32, is_altered: fn(usize) -> bool| {
        let mut utterances = meeting(&[0; 400]);
        (0..400).filter(|&at| is_altered(at)).for_each(|at| alter(&mut utterances[at], cosine));
        count(&utterances)
    };
    assert_eq!(people(0.63, |at| at >= 200), 1);
    assert_eq!(people(0.63, |at| at / 5 % 2 == 0), 2);
    assert_eq!(people(0.5, |at| at >= 200), 2);
}

#[test]
fn a_rare_voice_amid_somebodys_speech_is_theirs_unless_it_is_frequent_or_heard_apart() {
    let people = |every: usize, shares_hint: bool| {
        let mut utterances = meeting(&[0; 400]);
        for at in (1..400).step_by(every) {
            alter(&mut utterances[at], 0.47);
            utterances[at].hint = (utterances[at - 1].hint.0, u8::from(!shares_hint));
        }
        count(&utterances)
    };
    assert_eq!([people(20, true), people(20, false), people(4, true)], [1, 2, 2]);
}

#[test]
fn two_voices_that_are_heard_only_together_go_to_two_people() {
    let mut utterances = meeting(&[0, 0, 0, 1, 1, 1, 0]);
    let [first, second] = [0, 3].map(|index| utterances[index].voiceprint.clone().unwrap().0);
    utterances[6].voiceprint =
        Some(Voiceprint(array::from_fn(|it| 0.6 * (first[it] + second[it]))));
    utterances[6].alone = Samples::ZERO;
    utterances.push(Utterance { hint: (utterances[6].hint.0, 1), ..utterances[6].clone() });
    let mut together = speakers(&who_spoke(&utterances)).split_off(6);
    together.sort();
    assert_eq!(together, [0, 1]);
}

#[test]
fn a_word_too_short_for_a_voiceprint_goes_by_its_hint_and_ends_the_others_turn() {
    let mut utterances = meeting(&[0, 0, 0, 1, 1, 1]);
    utterances[1].range = at(2.8)..at(4.8);
    utterances[2].range = at(5.6)..at(7.6);
    let word = |start: f32, hint| Utterance {
        range: at(start)..at(start + 0.15),
        alone: at(0.15),
        hint,
        voiceprint: None,
    };
    utterances.insert(2, word(5.0, utterances[3].hint));
    utterances.push(word(20.0, (at(20.0), 0)));
    let turns = who_spoke(&utterances);
    assert_eq!(speakers(&turns), [0, 1, 0, 1, 1, 1]);
    assert_eq!([&turns[0].range, &turns[1].range], [&(at(0.0)..at(4.8)), &utterances[2].range]);
}

#[test]
fn a_voice_under_another_is_not_taken_for_that_one() {
    let mut utterances = meeting(&[0, 0, 0, 1, 1, 1]);
    let under = Utterance {
        range: at(0.5)..at(1.5),
        alone: at(0.0),
        hint: (at(0.0), 1),
        ..utterances[0].clone()
    };
    let [loud, quiet] = [0, 3].map(|index| utterances[index].voiceprint.clone().unwrap().0);
    let mixed = Voiceprint(array::from_fn(|it| 0.8 * loud[it] + 0.4 * quiet[it]));
    utterances.insert(1, Utterance { voiceprint: Some(mixed), ..under });
    assert_eq!(speakers(&who_spoke(&utterances))[..3], [0, 1, 0]);
}

/// What a row from 10 s to 18 s becomes, as its parts' ends in milliseconds, texts and speakers.
fn rows(text: &str, turns: &[(f32, f32, usize)]) -> Vec<String> {
    let segment = Segment { start: at(10.0), end: at(18.0), text: text.into(), sure: false };
    let turn = |&(start, end, speaker)| SpeakerTurn { range: at(start)..at(end), speaker };
    let rows = attribute(vec![segment], &Vec::from_iter(turns.iter().map(turn)));
    assert!(rows[0].0.start == at(10.0) && rows.array_windows().all(|[a, b]| a.0.end == b.0.start));
    rows.iter().map(|(row, by)| format!("{} {} {by:?}", row.end.millis().0, row.text)).collect()
}

#[test]
fn a_row_is_split_at_each_change_of_speaker_and_by_choice_at_punctuation() {
    let turns = [(9.0, 13.5, 0), (14.5, 19.0, 1)];
    let expected =
        ["14000 이 일은 누가 맡나요, Some(0)", "18000 그건 제가 금요일까지 할게요 Some(1)"];
    assert_eq!(rows("이 일은 누가 맡나요, 그건 제가 금요일까지 할게요", &turns), expected);
    assert_eq!(
        rows("谁来做？我来做。", &turns),
        ["14000 谁来做？ Some(0)", "18000 我来做。 Some(1)"]
    );
    let turns = [(10.0, 12.0, 1), (12.0, 16.0, 0), (16.0, 18.0, 1)];
    let expected = ["12000 one Some(1)", "16000 two six Some(0)", "18000 ten Some(1)"];
    assert_eq!(rows("one two six ten", &turns), expected);
    let turns = [(10.0, 17.0, 0), (17.0, 17.75, 1)];
    let expected = ["17000 Can you send it by Friday? Some(0)", "18000 Yes. Some(1)"];
    assert_eq!(rows("Can you send it by Friday? Yes.", &turns), expected);
}

#[test]
fn a_row_stays_whole_over_a_murmur_a_slip_in_its_times_or_a_single_word() {
    let whole = |speaker: &str| [format!("18000 we will see {speaker}")];
    assert_eq!(rows("we will see", &[(9.0, 19.0, 1), (12.0, 15.0, 0)]), whole("Some(1)"));
    assert_eq!(rows("we will see", &[(5.0, 10.5, 0), (11.0, 18.0, 1)]), whole("Some(1)"));
    assert_eq!(rows("we will see", &[(5.0, 8.5, 0), (19.0, 20.0, 1)]), whole("Some(1)"));
    assert_eq!(rows("we will see", &[(1.0, 7.0, 0)]), whole("None"));
    assert_eq!(rows("Right .", &[(10.0, 13.0, 0), (13.0, 18.0, 1)]), ["18000 Right . Some(1)"]);
}
