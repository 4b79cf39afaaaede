//! Whisper writes something for any sound. Its own doubts tell when nobody spoke.

use super::reading::Reading;
use crate::check::is_sign_off;

/// With `tiny`, `base` and `small`, the real words that were tried came to 1.1 at most.
const MAX_DOUBT: f32 = 1.25;
/// With `tiny` and `small`, a "thank you" that was said had a confidence of -0.67 or more.
const LEAST_FOR_A_SIGN_OFF: f32 = -0.75;
/// `large-v3-turbo` takes every sound for speech, so only its confidence tells: -0.16 or more for
/// one that was said, and -0.36 or less for those that it made up.
const LEAST_WITHOUT_OTHER_SIGNS: f32 = -0.3;
const TAKES_ALL_FOR_SPEECH: f32 = 0.005;
const WORD_OR_TWO_BYTES: f32 = 14.0;

/// Adds up the signs, since none is enough alone: a one-word answer looks like no speech, mumbling
/// is unsure, a whisper has no pitch, and people do say "thank you".
pub fn is_invented(reading: &Reading, no_speech: f32, pitched: bool) -> bool {
    // What is left of a loop may look like one, and a loop is a sign of its own.
    let sign_off = !reading.looped && is_sign_off(&reading.text());
    // Clear speech may follow music or a laugh.
    if reading.confidence > -0.35 && !reading.looped && !sign_off {
        return false;
    }
    let least = if no_speech < TAKES_ALL_FOR_SPEECH {
        LEAST_WITHOUT_OTHER_SIGNS
    } else {
        LEAST_FOR_A_SIGN_OFF
    };
    if sign_off && reading.confidence < least {
        return true;
    }
    // A word or two may look both like no speech and like a sound to describe. A sentence does not.
    let sentence = (reading.text().len() as f32 / WORD_OR_TWO_BYTES - 1.0).clamp(0.0, 1.0);
    let doubt = no_speech
        + sentence * no_speech.min(3.0 * reading.annotation)
        + 1.5 * reading.annotation
        + 0.25 * (-reading.confidence).min(3.0)
        + if reading.looped { 0.5 } else { 0.0 }
        + if pitched { 0.0 } else { 0.5 }
        + if sign_off { 0.35 } else { 0.0 };
    doubt > MAX_DOUBT
}

/// Whether the model's word may stand against the witness's, which has heard no voice.
pub fn is_sure(reading: &Reading, no_speech: f32) -> bool {
    reading.confidence > -0.3 && no_speech < 0.3 && reading.annotation < 0.05 && !reading.looped
}

/// A model that takes every sound for speech never describes a laugh. It writes one doubtful word.
pub fn is_word_for_a_laugh(reading: &Reading, no_speech: f32) -> bool {
    let is_one_word = reading.text().split_whitespace().count() == 1;
    no_speech < TAKES_ALL_FOR_SPEECH && is_one_word && !is_sure(reading, no_speech)
}

/// Whether the model's description of a sound, such as "(laughs)", names one that a person makes.
pub fn is_human_noise(description: &str) -> bool {
    let description = description.to_lowercase();
    let noises =
        ["laugh", "chuckl", "giggl", "cough", "sneez", "sigh", "throat", "웃음", "기침", "한숨"];
    noises.iter().any(|noise| description.contains(noise))
}

#[cfg(test)]
mod tests {
    use super::{super::reading::Phrase, *};

    fn reading(text: &str, confidence: f32, annotation: f32) -> Reading {
        let phrases = vec![Phrase { range: 0..1, text: text.into() }];
        Reading { phrases, confidence, annotation, looped: false }
    }

    #[test]
    fn a_sign_off_is_dropped_only_with_another_sign() {
        assert!(!is_invented(&reading(" 감사합니다.", -0.6, 0.1), 0.2, true));
        assert!(is_invented(&reading(" 시청해 주셔서 감사합니다!", -0.2, 0.1), 0.8, true));
        assert!(is_invented(&reading(" Thank you.", -1.2, 0.2), 0.4, true));
        assert!(is_invented(&reading(" Thank you.", -0.4, 0.0), 0.0, true));
        assert!(!is_invented(&reading(" Thank you.", -0.2, 0.0), 0.0, true));
    }

    #[test]
    fn one_word_mumbling_and_clear_speech_after_music_are_kept() {
        assert!(!is_invented(&reading(" 네", -2.7, 0.03), 0.2, true));
        assert!(!is_invented(&reading(" 아니요", -1.1, 0.04), 0.7, true));
        assert!(!is_invented(&reading(" Maybe so.", -1.5, 0.1), 0.3, true));
        assert!(!is_invented(&reading(" Let us begin.", -0.2, 0.8), 0.7, true));
    }

    #[test]
    fn a_sentence_that_is_guessed_from_a_murmur_is_dropped_and_a_word_or_one_in_noise_kept() {
        assert!(is_invented(&reading(" I have a lot of work to do here.", -0.8, 0.2), 0.5, true));
        assert!(!is_invented(&reading(" I have a lot of work to do here.", -1.0, 0.05), 0.5, true));
        assert!(!is_invented(&reading(" Okay.", -0.8, 0.2), 0.5, true));
    }

    #[test]
    fn wind_is_dropped_and_a_whisper_kept() {
        assert!(is_invented(&reading(" 너", -0.9, 0.25), 0.45, false));
        assert!(!is_invented(&reading(" Not now.", -0.6, 0.05), 0.3, false));
    }
}
