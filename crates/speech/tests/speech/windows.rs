use std::ops::Range;

use ieum_speech::{Input, MAX_STEP, next_window};
use ieum_testkit::sounds::{english, generate, silence};

use crate::sounds::{SECOND, scaled, windows};

const SENTENCE: &str = "We agreed to move the release to Friday because the tests are not ready";

fn speech(audio: &[i16]) -> Vec<Range<usize>> {
    windows(audio, audio.len()).into_iter().filter_map(|window| window.speech).collect()
}

#[test]
fn windows_are_the_same_however_the_audio_arrives() {
    let (sentence, word) = (english(SENTENCE), english("Yes"));
    let parts = [silence(6), sentence.clone(), silence(1), word, silence(2), sentence.repeat(7)];
    let audio = parts.concat();
    let whole = windows(&audio, audio.len());
    assert!(whole.iter().filter(|window| window.speech.is_some()).count() >= 4);
    for chunk in [5 * SECOND, 37_123, 30 * SECOND] {
        assert_eq!(windows(&audio, chunk), whole, "chunks of {chunk}");
    }
}

#[test]
fn a_sentence_is_given_whole_within_a_second_of_its_end() {
    let sentence = english(SENTENCE);
    let end = 2 * SECOND + sentence.len();
    let audio = [silence(2), sentence, silence(1)].concat();

    assert_eq!(next_window(&audio[..end - SECOND], Input::Continues), None);
    let speech = next_window(&audio, Input::Continues).unwrap().speech.unwrap();
    assert!((SECOND..2 * SECOND).contains(&speech.start) && speech.end >= end, "{speech:?}");
}

#[test]
fn speech_without_a_pause_is_cut_within_a_step_and_none_is_left_out() {
    let audio = english(&"one more line and ".repeat(32));
    let found = speech(&audio);
    assert!(found.len() >= 2 && found.iter().all(|speech| speech.len() <= MAX_STEP.0 as usize));
    assert!(found.windows(2).all(|pair| pair[0].end == pair[1].start), "{found:?}");
    assert_eq!((found[0].start, found[found.len() - 1].end), (0, audio.len()));
}

#[test]
fn the_last_samples_are_consumed_however_few() {
    assert_eq!(next_window(&[], Input::Ends), None);
    assert_eq!(next_window(&[7], Input::Continues), None);
    assert_eq!(next_window(&[7], Input::Ends).unwrap().consumed, 1);
}

#[test]
fn silence_and_steady_noise_never_reach_the_model() {
    assert_eq!(speech(&silence(40)), []);
    for colour in ["white", "pink", "brown"] {
        let noise = generate(&format!("anoisesrc=d=20:c={colour}:a=0.6:seed=1"));
        assert_eq!(speech(&noise), [], "{colour}");
    }
}

#[test]
fn a_quiet_word_in_noise_is_found() {
    let word = scaled(&english("No"), 100);
    let mut audio = generate("anoisesrc=d=9:c=pink:a=0.001:seed=2");
    audio[4 * SECOND..].iter_mut().zip(&word).for_each(|(noise, word)| *noise += word);

    let [found] = &speech(&audio)[..] else { panic!("not one window") };
    assert!(found.start <= 4 * SECOND && found.end >= 4 * SECOND + word.len(), "{found:?}");
}
