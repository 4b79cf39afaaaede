//! Which speech Parakeet may read.

use ieum_core::Language;

use crate::{
    engines::whisper::{
        decoder::{SURE_CHANCE, SURE_VOICE},
        languages::Verdict,
    },
    time::ms,
};

const IN_LATIN_LETTERS: &str = "cs da de en es et fi fr hr hu it lt lv mt nl pl pt ro sk sl sv";
const IN_CYRILLIC: &str = "bg ru uk";
const IN_GREEK: &str = "el";
/// The meeting's own language is believed after this much voice.
const EXPECTED_VOICE: usize = ms(1000);
/// One piece that is this likely in another language keeps its whole span from Parakeet.
const DISSENT: f32 = 0.6;

#[derive(PartialEq)]
enum Script {
    Latin,
    Cyrillic,
    Greek,
}

/// A span's language, if that is known to be one of Parakeet's. `voice` is how much the span has.
pub fn known(verdict: &Verdict, voice: usize, expected: Option<Language>) -> Option<Language> {
    let (language, chance) = verdict.whole;
    let is_expected = expected == Some(language);
    // A small Whisper takes Norwegian for Swedish, or Serbian for Croatian, and is sure of it.
    let is_plausible = is_expected || expected.is_none() || language == Language::ENGLISH;
    let dissents =
        |&(other, chance): &(Language, f32)| script(other).is_none() && chance >= DISSENT;
    let is_known = chance >= SURE_CHANCE
        && voice >= if is_expected { EXPECTED_VOICE } else { SURE_VOICE }
        && is_plausible
        && !verdict.pieces.iter().any(dissents);
    (is_known && script(language).is_some()).then_some(language)
}

/// Parakeet picks its own language, and now and then writes a short English turn in Cyrillic.
pub fn is_written_in(language: Language, text: &str) -> bool {
    let wanted = script(language);
    let letters = text.chars().filter(|letter| letter.is_alphabetic());
    letters.map(script_of).all(|found| Some(found) == wanted)
}

/// `None` for a language that Parakeet does not know.
fn script(language: Language) -> Option<Script> {
    [(IN_LATIN_LETTERS, Script::Latin), (IN_CYRILLIC, Script::Cyrillic), (IN_GREEK, Script::Greek)]
        .into_iter()
        .find(|(codes, _)| codes.split(' ').any(|code| code == language.code()))
        .map(|(_, script)| script)
}

/// Of a letter that Parakeet can write.
fn script_of(letter: char) -> Script {
    match letter {
        '\u{370}'..='\u{3FF}' => Script::Greek,
        '\u{400}'..='\u{4FF}' => Script::Cyrillic,
        _ => Script::Latin,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::whisper::tokens::languages;

    fn language(code: &str) -> Language {
        code.parse().unwrap()
    }

    /// The first of `heard` is the whole span, and the others are its pieces.
    fn is_known(heard: &[(&str, f32)], voice_ms: usize, expected: Option<&str>) -> bool {
        let mut heard = heard.iter().map(|&(code, chance)| (language(code), chance));
        let verdict = Verdict { span: 0..1, whole: heard.next().unwrap(), pieces: heard.collect() };
        known(&verdict, ms(voice_ms), expected.map(language)).is_some()
    }

    #[test]
    fn parakeet_gets_25_languages_and_no_korean() {
        let taken = languages().filter(|it| is_known(&[(it.0.code(), 1.0)], 5000, None));
        assert_eq!(taken.count(), 25);
        assert!(!is_known(&[("ko", 1.0)], 5000, Some("en")));
        assert!(!is_known(&[("ko", 1.0)], 5000, Some("ko")));
    }

    #[test]
    fn a_doubtful_or_short_span_is_not_known_whatever_the_meeting_expects() {
        assert!(!is_known(&[("en", 0.8)], 5000, Some("en")));
        assert!(!is_known(&[("en", 1.0)], 500, Some("en")));
        assert!(is_known(&[("en", 1.0)], 1500, Some("en")));
        assert!(!is_known(&[("en", 1.0)], 1500, Some("ko")));
        assert!(is_known(&[("en", 1.0)], 2500, Some("ko")));
    }

    #[test]
    fn one_korean_piece_keeps_its_span_from_parakeet() {
        assert!(is_known(&[("en", 1.0), ("en", 1.0), ("ko", 0.4)], 5000, None));
        assert!(!is_known(&[("en", 1.0), ("en", 1.0), ("ko", 0.7)], 5000, None));
    }

    #[test]
    fn a_neighbour_of_the_meetings_language_is_not_believed() {
        assert!(!is_known(&[("sv", 1.0)], 5000, Some("no")));
        assert!(is_known(&[("sv", 1.0)], 5000, Some("sv")));
    }

    #[test]
    fn text_has_to_be_in_its_languages_letters() {
        assert!(is_written_in(language("de"), " Schön, 5 €."));
        assert!(is_written_in(language("uk"), " Дякую."));
        assert!(!is_written_in(language("en"), " Yes, сенкью."));
        assert!(!is_written_in(language("el"), " Thank you."));
    }
}
