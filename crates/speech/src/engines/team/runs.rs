//! Which neighbouring spans of speech are known to be in one language, and so are read together.

use std::ops::Range;

use ieum_core::Language;

use crate::{
    engines::{
        parakeet,
        whisper::{
            decoder::{SURE_CHANCE, SURE_VOICE},
            languages::Verdict,
        },
    },
    time::ms,
};

/// The meeting's own language is believed after this much voice.
const EXPECTED_VOICE: usize = ms(1000);
/// One piece that is this likely in another language keeps its whole span apart.
const DISSENT: f32 = 0.6;

/// A turn, or the part of one that is in one language.
pub struct Span {
    pub range: Range<usize>,
    pub verdict: Verdict,
}

pub struct Run {
    /// `None` for a single span whose language is in doubt.
    pub language: Option<Language>,
    pub spans: Vec<Range<usize>>,
}

impl Run {
    pub fn range(&self) -> Range<usize> {
        self.spans[0].start..self.spans[self.spans.len() - 1].end
    }
}

/// `spans` are in order, and `expected` is the meeting's language.
pub fn runs(spans: &[Span], expected: Option<Language>) -> Vec<Run> {
    let mut languages = Vec::from_iter(spans.iter().map(|span| known(&span.verdict, expected)));
    // A "yeah" is too short to be judged, so it goes with a neighbour unless it sounds otherwise.
    let forwards = (1..spans.len()).map(|index| (index, index - 1));
    let backwards = (1..spans.len()).rev().map(|index| (index - 1, index));
    for (index, neighbour) in forwards.chain(backwards) {
        let verdict = &spans[index].verdict;
        let goes_with = |&language: &Language| {
            (verdict.whole.0 == language || expected.is_none_or(|it| it == language))
                && !dissents(verdict, language)
        };
        languages[index] = languages[index].or(languages[neighbour].filter(goes_with));
    }

    let mut runs: Vec<Run> = Vec::new();
    for (Span { range, .. }, language) in spans.iter().zip(languages) {
        match runs.last_mut() {
            Some(last) if language.is_some() && last.language == language => {
                last.spans.push(range.clone());
            }
            _ => runs.push(Run { language, spans: vec![range.clone()] }),
        }
    }
    runs
}

fn known(verdict: &Verdict, expected: Option<Language>) -> Option<Language> {
    let (language, chance) = verdict.whole;
    let is_expected = expected == Some(language);
    // A small Whisper takes Norwegian for Swedish, or Serbian for Croatian, and is sure of it.
    let is_plausible = is_expected || expected.is_none() || language == Language::ENGLISH;
    let is_known = chance >= SURE_CHANCE
        && verdict.voice >= if is_expected { EXPECTED_VOICE } else { SURE_VOICE }
        && is_plausible
        && !dissents(verdict, language);
    is_known.then_some(language)
}

/// Parakeet moves between its own languages by itself, so those do not count against each other.
fn dissents(verdict: &Verdict, language: Language) -> bool {
    verdict.pieces.iter().chain([&verdict.whole]).any(|&(other, chance)| {
        let both_parakeets = parakeet::knows(other) && parakeet::knows(language);
        other != language && chance >= DISSENT && !both_parakeets
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A span is its milliseconds of voice, and what was heard in all of it and then in its pieces.
    /// A run comes back as its language and its number of spans.
    fn joined(spans: &[(usize, &[(&str, f32)])], expected: Option<&str>) -> Vec<String> {
        let span = |&(voice_ms, heard): &(usize, &[(&str, f32)])| {
            let mut heard = heard.iter().map(|&(code, chance)| (code.parse().unwrap(), chance));
            let (whole, voice) = (heard.next().unwrap(), ms(voice_ms));
            Span {
                range: 0..1,
                verdict: Verdict { span: 0..1, voice, whole, pieces: heard.collect() },
            }
        };
        let found =
            runs(&Vec::from_iter(spans.iter().map(span)), expected.map(|it| it.parse().unwrap()));
        let name = |run: &Run| run.language.map_or("?".into(), |it| it.code().to_owned());
        found.iter().map(|run| format!("{} {}", name(run), run.spans.len())).collect()
    }

    const ENGLISH: (usize, &[(&str, f32)]) = (5000, &[("en", 1.0)]);
    const KOREAN: (usize, &[(&str, f32)]) = (5000, &[("ko", 1.0)]);

    #[test]
    fn turns_of_one_language_are_joined_whatever_the_meeting_expects() {
        for expected in [None, Some("ko")] {
            let found = joined(&[KOREAN, KOREAN, ENGLISH, ENGLISH, KOREAN], expected);
            assert_eq!(found, ["ko 2", "en 2", "ko 1"]);
        }
    }

    #[test]
    fn a_doubtful_or_short_span_is_not_known_by_itself() {
        assert_eq!(joined(&[(5000, &[("en", 0.8)])], Some("en")), ["? 1"]);
        assert_eq!(joined(&[(500, ENGLISH.1); 2], Some("en")), ["? 1", "? 1"]);
        assert_eq!(joined(&[(1500, &[("en", 1.0)])], Some("en")), ["en 1"]);
        assert_eq!(joined(&[(1500, &[("en", 1.0)])], Some("ko")), ["? 1"]);
    }

    #[test]
    fn a_murmur_goes_with_its_neighbours_and_a_short_korean_answer_does_not() {
        let (murmur, answer) = ((400, &[("ko", 0.5)][..]), (400, &[("ko", 0.7)][..]));
        assert_eq!(joined(&[murmur, ENGLISH, murmur, ENGLISH], Some("en")), ["en 4"]);
        assert_eq!(joined(&[ENGLISH, answer, ENGLISH], Some("en")), ["en 1", "? 1", "en 1"]);
        assert_eq!(joined(&[ENGLISH, murmur], Some("ko")), ["en 1", "? 1"]);
    }

    #[test]
    fn one_korean_piece_keeps_its_span_from_parakeet() {
        assert_eq!(joined(&[(5000, &[("en", 1.0), ("en", 1.0), ("ko", 0.4)])], None), ["en 1"]);
        let mixed = (5000, &[("en", 1.0), ("en", 1.0), ("ko", 0.7)][..]);
        assert_eq!(joined(&[ENGLISH, mixed], None), ["en 1", "? 1"]);
    }

    #[test]
    fn a_neighbour_of_the_meetings_language_is_not_believed() {
        assert_eq!(joined(&[(5000, &[("sv", 1.0)])], Some("no")), ["? 1"]);
        assert_eq!(joined(&[(5000, &[("sv", 1.0)])], Some("sv")), ["sv 1"]);
    }
}
