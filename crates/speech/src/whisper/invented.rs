//! Whisper writes something for any sound. Its own doubts tell when nobody spoke.

use super::search::Reading;

/// What it learnt from the ends of videos, without spaces or punctuation.
const SIGN_OFFS: [&str; 9] = [
    "you",
    "thankyou",
    "thanksforwatching",
    "thankyouforwatching",
    "pleasesubscribe",
    "감사합니다",
    "시청해주셔서감사합니다",
    "구독과좋아요부탁드립니다",
    "다음영상에서만나요",
];

/// Short of gibberish, no one sign is enough: mumbling is unsure too, and real speech may follow music or a laugh.
pub fn is_invented(reading: &Reading, no_speech: f32) -> bool {
    let hears_nobody = no_speech > 0.6;
    let hears_a_sound = reading.annotation > 0.5;
    let guesses = reading.confidence < -1.0 || reading.looped;
    if reading.confidence > -0.35 && !reading.looped && !(hears_nobody && is_sign_off(reading)) {
        return false;
    }
    let signs = [hears_nobody, hears_a_sound, guesses, is_sign_off(reading)];
    let is_gibberish = reading.confidence < -2.5;
    is_gibberish || signs.into_iter().filter(|&sign| sign).count() >= 2
}

fn is_sign_off(reading: &Reading) -> bool {
    let letters = reading.phrases.iter().flat_map(|phrase| phrase.text.chars());
    let text = String::from_iter(letters.filter(|letter| letter.is_alphanumeric()));
    SIGN_OFFS.contains(&text.to_lowercase().as_str())
}

#[cfg(test)]
mod tests {
    use super::{super::search::Phrase, *};

    fn reading(text: &str, confidence: f32, annotation: f32) -> Reading {
        let phrases = vec![Phrase { range: 0..1, text: text.into() }];
        Reading { phrases, confidence, annotation, looped: false }
    }

    #[test]
    fn a_sign_off_is_dropped_only_with_another_sign() {
        assert!(!is_invented(&reading(" 감사합니다.", -0.6, 0.1), 0.2));
        assert!(is_invented(&reading(" 시청해 주셔서 감사합니다!", -0.2, 0.1), 0.8));
        assert!(is_invented(&reading(" Thank you.", -1.2, 0.1), 0.3));
    }

    #[test]
    fn mumbling_and_clear_speech_after_music_are_kept() {
        assert!(!is_invented(&reading(" Maybe so.", -1.5, 0.1), 0.3));
        assert!(!is_invented(&reading(" Let us begin.", -0.2, 0.8), 0.7));
    }
}
