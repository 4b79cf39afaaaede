//! Holds a service's answer to what every engine promises: sentences in order, inside the window,
//! and only what was really said.

use ieum_core::{Language, SAMPLE_RATE};
use serde::Deserialize;

use crate::{
    Recognition,
    engines::whisper::{
        decoder::{SURE_CHANCE, SURE_VOICE, is_clear},
        invented::{is_human_noise, is_invented, is_sure},
        reading::{Phrase, Reading},
        sentences, tokens,
    },
    voice::Voice,
};

/// OpenAI's sign of a text that repeats itself.
const MAX_COMPRESSION_RATIO: f32 = 2.4;

const ERROR_WORDS: [&str; 14] = [
    "error",
    "exception",
    "failed",
    "invalid",
    "unavailable",
    "exceeded",
    "unauthorized",
    "timed out",
    "timeout",
    "unable to",
    "not found",
    "not loaded",
    "out of memory",
    "rate limit",
];

/// Services differ in what they give, but for the text.
#[derive(Deserialize)]
pub struct Transcription {
    text: String,
    language: Option<String>,
    /// From whisper.cpp's server.
    detected_language_probability: Option<f32>,
    segments: Option<Vec<Line>>,
}

/// What the API calls a segment. It ends where a subtitle would, even inside a word.
#[derive(Default, Deserialize)]
struct Line {
    text: String,
    /// In seconds.
    start: Option<f64>,
    end: Option<f64>,
    avg_logprob: Option<f32>,
    no_speech_prob: Option<f32>,
    compression_ratio: Option<f32>,
}

/// What is known of the window without any model.
pub struct Sound {
    pub length: usize,
    pub voice: Voice,
    pub pitched: bool,
}

/// How a text is like an error message.
#[derive(PartialEq, Eq)]
pub enum Resemblance {
    None,
    InWords,
    /// It begins as only a program's message does.
    InForm,
}

impl Transcription {
    pub fn language(&self) -> Option<Language> {
        self.language.as_deref().and_then(language)
    }

    /// The mean log probability of its text, or 0 from a service that does not say.
    pub fn confidence(&self) -> f32 {
        let lines = self.segments.as_deref().unwrap_or_default();
        lines.iter().filter_map(|line| line.avg_logprob).sum::<f32>() / lines.len().max(1) as f32
    }

    /// Some services answer a failure with 200, and their message as the text.
    pub fn resembles_an_error(&self) -> Resemblance {
        let text = self.text.trim().to_lowercase();
        let label = text.split_once(':').map_or("", |(label, _)| label);
        let is_labelled =
            !label.contains(' ') && (label.ends_with("error") || label.ends_with("exception"));
        if is_labelled
            || ["{", "<", "[error", "traceback ("].iter().any(|start| text.starts_with(start))
        {
            Resemblance::InForm
        } else if ERROR_WORDS.iter().any(|word| text.contains(word)) {
            Resemblance::InWords
        } else {
            Resemblance::None
        }
    }

    pub fn into_recognition(self, sound: &Sound) -> Recognition {
        let (detected, confidence) = (self.language(), self.confidence());
        let mut lines = self.segments.unwrap_or_default();
        let letters = |text: &str| text.chars().filter(|letter| letter.is_alphanumeric()).count();
        // Lines that lack some of the text are good for nothing but their doubts.
        if lines.iter().map(|line| letters(&line.text)).sum::<usize>() < letters(&self.text) {
            let doubts = lines.into_iter().next().unwrap_or_default();
            lines = vec![Line { text: self.text, start: None, end: None, ..doubts }];
        }
        let described = Vec::from_iter(lines.extract_if(.., |line| is_annotation(&line.text)));
        if lines.is_empty() {
            let noise = described.iter().any(|line| is_human_noise(&line.text));
            return Recognition { noise, ..Recognition::default() };
        }

        let mean = |of: fn(&Line) -> Option<f32>| {
            lines.iter().filter_map(of).sum::<f32>() / lines.len().max(1) as f32
        };
        let no_speech = lines.first().and_then(|line| line.no_speech_prob).unwrap_or(0.0);
        let reading = Reading {
            phrases: phrases(&lines, sound),
            confidence,
            annotation: 0.0,
            looped: mean(|line| line.compression_ratio) > MAX_COMPRESSION_RATIO,
        };
        if is_invented(&reading, no_speech, sound.pitched) {
            return Recognition::default();
        }

        let sure = is_clear(&reading, no_speech)
            && sound.voice.amount(0..sound.length) >= SURE_VOICE
            && self.detected_language_probability.is_none_or(|chance| chance >= SURE_CHANCE);
        let stands_by_it = confidence < 0.0 && is_sure(&reading, no_speech);
        let mut segments = sentences::segments(reading.phrases, &sound.voice, sound.length);
        segments.iter_mut().for_each(|segment| segment.sure = stands_by_it);
        let detected = detected.filter(|_| sure && !segments.is_empty());
        Recognition { segments, detected, ..Recognition::default() }
    }
}

/// Puts the lines in order inside the window. Text that is timed where nobody speaks is dropped
/// later, so this keeps a slip in a service's times from costing words.
fn phrases(lines: &[Line], Sound { length, voice, .. }: &Sound) -> Vec<Phrase> {
    let at = |seconds: f64| ((seconds * f64::from(SAMPLE_RATE)) as usize).min(*length);
    // Whisper starts each word with a space, which some services trim.
    let space = if lines.iter().any(|line| line.text.starts_with(' ')) { "" } else { " " };
    let mut phrases: Vec<Phrase> = Vec::new();
    for line in lines {
        let start = line.start.map_or(0, at).max(phrases.last().map_or(0, |last| last.range.end));
        let range = start..line.end.map_or(*length, at).max(start);
        let text = format!("{space}{}", line.text.trim_end().replace(char::is_control, " "));
        match phrases.last_mut() {
            Some(last)
                if !sentences::ends_sentence(&last.text)
                    && (voice.amount(last.range.clone()) == 0
                        || voice.amount(range.clone()) == 0) =>
            {
                last.range.end = range.end;
                last.text += &text;
            }
            _ => phrases.push(Phrase { range, text }),
        }
    }
    if phrases.iter().all(|phrase| voice.amount(phrase.range.clone()) == 0) {
        let text = phrases.into_iter().map(|phrase| phrase.text).collect();
        return vec![Phrase { range: 0..*length, text }];
    }
    phrases
}

/// Such as "[BLANK_AUDIO]", "(wind)" or "♪ la la ♪".
fn is_annotation(text: &str) -> bool {
    [('[', ']'), ('(', ')'), ('*', '*'), ('♪', '♪')].into_iter().any(|(open, close)| {
        let inside = text.trim().strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
        inside.is_some_and(|inside| !inside.contains(close))
    })
}

/// Reads a code, or a name in English.
fn language(reported: &str) -> Option<Language> {
    let named = tokens::languages().find(|(_, name)| name.eq_ignore_ascii_case(reported));
    named.map(|(language, _)| language).or_else(|| reported.parse().ok())
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, option, prelude::*, test_runner::RngSeed};
    use serde_json::{Value, json};

    use super::*;
    use crate::time::ms;

    /// A window of 10 s, with a voice from 1 s to `voice_end_ms`.
    fn hear(answer: Value, voice_end_ms: usize) -> Recognition {
        let voice = std::iter::once(ms(1000)..ms(voice_end_ms)).collect();
        let transcription: Transcription = serde_json::from_value(answer).unwrap();
        transcription.into_recognition(&Sound { length: ms(10_000), voice, pitched: true })
    }

    fn texts(lines: &[(f64, f64, &str)]) -> Vec<String> {
        let line = |(start, end, text): &_| json!({"start": start, "end": end, "text": text});
        let answer = json!({"text": "", "segments": Vec::from_iter(lines.iter().map(line))});
        hear(answer, 8000).segments.into_iter().map(|segment| segment.text).collect()
    }

    #[test]
    fn lines_are_joined_into_sentences_with_or_without_their_spaces() {
        assert_eq!(texts(&[(0., 4., " We ship on Fri"), (4., 8., "day.")]), ["We ship on Friday."]);
        assert_eq!(texts(&[(0., 4., "금요일에"), (4., 8., "합시다.")]), ["금요일에 합시다."]);
    }

    #[test]
    fn wrong_times_cost_no_words() {
        assert_eq!(texts(&[(0., 8., " Ship on"), (9., 30., " Friday.")]), ["Ship on Friday."]);
        assert_eq!(texts(&[(0., 0.5, " Ship on"), (1., 8., " Friday.")]), ["Ship on Friday."]);
        assert_eq!(texts(&[(1000., 4000., " Yes."), (4000., 8000., " No.")]), ["Yes.", "No."]);
    }

    #[test]
    fn descriptions_of_sounds_and_sentences_in_the_silence_are_dropped() {
        let lines = [(0., 2., " (wind)"), (2., 8., " (a) or (b)."), (8.5, 10., " Bye.")];
        assert_eq!(texts(&lines), ["(a) or (b)."]);
        assert_eq!(hear(json!({"text": " [BLANK_AUDIO]\n"}), 8000), Recognition::default());
    }

    #[test]
    fn a_thank_you_is_dropped_only_when_the_model_doubts_it() {
        let thanks = |no_speech| {
            let line =
                json!({"text": " Thank you.", "avg_logprob": -0.7, "no_speech_prob": no_speech});
            hear(json!({"text": "", "segments": [line]}), 2000).segments.len()
        };
        assert_eq!((thanks(0.1), thanks(0.8)), (1, 0));
    }

    #[test]
    fn a_language_holds_by_name_or_code_after_enough_voice() {
        let detected = |language, chance, voice_end_ms| {
            let answer = json!({"text": "네", "language": language, "detected_language_probability": chance});
            hear(answer, voice_end_ms).detected
        };
        for reported in ["korean", "Korean", "ko", "ko-KR"] {
            assert_eq!(detected(reported, None, 8000), Some(Language::KOREAN), "{reported}");
        }
        assert_eq!(detected("klingon\0", None, 8000), None);
        assert_eq!(detected("ko", Some(0.5), 8000), None);
        assert_eq!(detected("ko", None, 2000), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn segments_are_in_order_inside_the_window_whatever_the_service_says(
            lines in vec((option::of(-2.0..14.0), option::of(-2.0..14.0), "[ a네.?\n-]{0,8}"), 0..6),
        ) {
            let line = |(start, end, text): &_| json!({"start": start, "end": end, "text": text});
            let answer = json!({"text": "", "segments": Vec::from_iter(lines.iter().map(line))});
            let mut time = 0;
            for segment in hear(answer, 8000).segments {
                prop_assert!(time <= segment.start.0 && segment.start < segment.end);
                prop_assert!(!segment.text.is_empty() && !segment.text.contains('\n'));
                time = segment.end.0;
            }
            prop_assert!(time <= ms(10_000) as i64);
        }
    }
}
