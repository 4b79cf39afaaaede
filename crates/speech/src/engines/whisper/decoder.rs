//! Recognises one window: settles its languages, reads it, and keeps only what was really said.

use std::ops::Range;

use ieum_core::Language;
use ieum_networks::whisper::{Silence, Token};

use super::{
    invented::{is_human_noise, is_invented, is_sure, is_word_for_a_laugh},
    languages::{self, Chances, Verdict, is_usual},
    network::{Network, Weights},
    reading::{Phrase, Reading},
    search, sentences,
    tokens::{Tokens, log_sum},
};
use crate::{
    Recognition, Request, SpeechError,
    engines::vocabulary,
    time::ms,
    voice::{Voice, has_pitch},
};

/// A language is believed when it is this likely, after this much voice.
pub const SURE_CHANCE: f32 = 0.9;
pub const SURE_VOICE: usize = ms(2000);
/// Korean or English is tried beside the meeting's language from this chance on, however short.
const WORTH_TRYING: f32 = 0.6;
/// Between two readings, how much a language's log probability counts beside the text's.
const DETECTION_WEIGHT: f32 = 0.1;
/// The model may stop before the voice does. If this much is left, the rest is read by itself.
const UNREAD_VOICE: usize = ms(600);
/// The longest sound that one word and a laugh are taken to explain.
const WORD_AND_LAUGH: usize = ms(3000);
const MAX_PASSES: usize = 4;
/// Room for some twenty terms. A longer prompt costs time, and steers less.
const MAX_PROMPT_TOKENS: usize = 96;

pub struct Decoder<'a> {
    network: Network<'a>,
    tokens: &'a Tokens,
}

/// A window, and what is known of it before it is read.
struct Sound<'r> {
    request: &'r Request,
    audio: Vec<f32>,
    voice: Voice,
}

/// Where a stretch between two pauses starts, and which language it is in.
type Piece = (usize, Chances);

/// What has been read of a window so far.
#[derive(Default)]
struct Written {
    phrases: Vec<Phrase>,
    /// The times of the phrases that the model is sure of.
    sure: Vec<Range<usize>>,
    detected: Option<Language>,
    may_be_a_laugh: bool,
}

/// What the model made of one pass.
#[derive(Default)]
struct Heard {
    phrases: Vec<Phrase>,
    sure: bool,
    may_be_a_laugh: bool,
    /// Given if it is sure enough to hold for the meeting.
    language: Option<Language>,
}

impl<'a> Decoder<'a> {
    pub fn new(weights: &'a Weights, tokens: &'a Tokens) -> Result<Self, SpeechError> {
        Ok(Self { network: Network::new(weights)?, tokens })
    }

    pub fn recognise(&mut self, request: &Request) -> Result<Recognition, SpeechError> {
        let sound = Sound::of(request);
        let (length, mut written) = (sound.audio.len(), Written::default());
        let Some(whole) = sound.part(0..length) else { return Ok(Recognition::default()) };

        // Given two languages at once, Whisper drops or translates one, so each is read by itself.
        self.network.encode(whole.audio, Silence::Sampled)?;
        let (spans, _) = self.language_spans(&sound, &whole)?;
        for span in &spans {
            self.read_span(&sound, span.clone(), spans.len() == 1, &mut written)?;
        }

        let mut segments = sentences::segments(written.phrases, &sound.voice, length);
        for segment in &mut segments {
            segment.sure = written.sure.iter().any(|sure| sure.contains(&segment.range().start));
        }
        let is_short = segments.len() == 1 && length <= WORD_AND_LAUGH;
        let noise = request.all_voice
            && spans.len() == 1
            && ((is_short && written.may_be_a_laugh) || self.describes_a_noise()?);
        let detected =
            written.detected.filter(|_| request.language.is_none() && !segments.is_empty());
        Ok(Recognition { segments, detected, noise, ..Recognition::default() })
    }

    /// Says which languages are spoken where, and reads nothing. Without voice there is no verdict.
    pub fn judge(&mut self, request: &Request) -> Result<Vec<Verdict>, SpeechError> {
        let sound = Sound::of(request);
        let Some(whole) = sound.part(0..sound.audio.len()) else { return Ok(Vec::new()) };
        self.network.encode(whole.audio, Silence::Sampled)?;
        let (spans, pieces) = self.language_spans(&sound, &whole)?;
        let chances = self.chances_within(&whole, &spans)?;
        let verdict = |(span, chances): (Range<usize>, Chances)| {
            let own = pieces.iter().filter(|(start, _)| span.contains(start));
            let pieces = own.map(|(_, chances)| chances.likeliest()).collect();
            Verdict {
                voice: sound.voice.amount(span.clone()),
                span,
                whole: chances.likeliest(),
                pieces,
            }
        };
        Ok(spans.into_iter().zip(chances).map(verdict).collect())
    }

    /// Of what was encoded last.
    fn describes_a_noise(&mut self) -> Result<bool, SpeechError> {
        let prompt = self.prompt(Language::ENGLISH, &[]);
        let description = search::describe(&mut self.network, self.tokens, &prompt)?;
        Ok(description.is_some_and(|it| is_human_noise(&it)))
    }

    /// `whole` has been encoded. Also gives the pieces that the spans were made of, if several.
    fn language_spans(
        &mut self,
        sound: &Sound,
        whole: &Part,
    ) -> Result<(Vec<Range<usize>>, Vec<Piece>), SpeechError> {
        let pieces = languages::pieces(&sound.voice, whole.start..sound.audio.len());
        if pieces.len() == 1 {
            return Ok((pieces, Vec::new()));
        }
        let chances = self.chances_within(whole, &pieces)?;
        let sure = chances.iter().map(Chances::likeliest).filter(|it| it.1 >= SURE_CHANCE);
        let usual = [Language::KOREAN, Language::ENGLISH].into_iter().chain(sound.request.language);
        let candidates = Vec::from_iter(usual.chain(sure.map(|(language, _)| language)));
        let spans = languages::spans(&pieces, &chances, &candidates);
        Ok((spans, pieces.iter().map(|piece| piece.start).zip(chances).collect()))
    }

    /// For each of these `ranges` of the window by itself. `whole` has been encoded.
    fn chances_within(
        &mut self,
        whole: &Part,
        ranges: &[Range<usize>],
    ) -> Result<Vec<Chances>, SpeechError> {
        let within =
            Vec::from_iter(ranges.iter().map(|it| it.start - whole.start..it.end - whole.start));
        let logits = self.network.next_within(whole.audio, self.tokens.start, &within)?;
        Ok(logits.iter().map(|logits| Chances::of(logits, self.tokens)).collect())
    }

    /// Reads `span` in as many passes as the model needs to get to the end of its voice.
    fn read_span(
        &mut self,
        sound: &Sound,
        mut span: Range<usize>,
        is_encoded: bool,
        written: &mut Written,
    ) -> Result<(), SpeechError> {
        for pass in 0..MAX_PASSES {
            let Some(part) = sound.part(span.clone()) else { break };
            if pass > 0 && part.voice < UNREAD_VOICE {
                break;
            }
            if pass > 0 || !is_encoded {
                self.network.encode(part.audio, Silence::Sampled)?;
            }
            let expected = sound.request.language.or(written.detected);
            let heard = self.hear(&part, expected, &sound.request.vocabulary)?;
            let Some(last) = heard.phrases.last() else { break };
            span.start = part.start + last.range.end;
            written.may_be_a_laugh |= heard.may_be_a_laugh;
            written.detected = written.detected.or(heard.language);
            written.sure.extend(heard.sure.then_some(part.start..span.start));
            written.phrases.extend(heard.phrases.into_iter().map(|Phrase { range, text }| {
                Phrase { range: part.start + range.start..part.start + range.end, text }
            }));
        }
        Ok(())
    }

    /// `part` has been encoded.
    fn hear(
        &mut self,
        part: &Part,
        expected: Option<Language>,
        terms: &[String],
    ) -> Result<Heard, SpeechError> {
        let logits = self.network.next(&[&[self.tokens.start]])?.remove(0);
        let no_speech = (logits[self.tokens.no_speech] - log_sum(&logits)).exp();
        let chances = Chances::of(&logits, self.tokens);
        let (likeliest, chance) = chances.likeliest();
        let is_certain = chance >= SURE_CHANCE && part.voice >= SURE_VOICE;

        let mut language = expected.unwrap_or(likeliest);
        let mut reading = self.read(part, language, &[])?;
        // Given the wrong language, Whisper translates. A strong accent can mislead the detection
        // too, so both are read, and the model's belief in each text counts beside the detection.
        if likeliest != language && (is_certain || (is_usual(likeliest) && chance >= WORTH_TRYING))
        {
            let other = self.read(part, likeliest, &[])?;
            let belief = |reading: &Reading, language| {
                reading.confidence + DETECTION_WEIGHT * chances.log_chance(language)
            };
            if !other.looped
                && (reading.looped || belief(&other, likeliest) > belief(&reading, language))
            {
                (language, reading) = (likeliest, other);
            }
        }
        let pitched = has_pitch(part.audio);
        // A loop in real speech rarely survives a small change in what the model hears.
        if reading.looped && !is_invented(&reading, no_speech, pitched) {
            self.network.encode(part.audio, Silence::Whole)?;
            reading = self.read(part, language, &[])?;
        }
        if is_invented(&reading, no_speech, pitched) {
            return Ok(Heard::default());
        }
        let (clear, sure) = (is_clear(&reading, no_speech), is_sure(&reading, no_speech));
        if !terms.is_empty() && !reading.phrases.is_empty() {
            let plain = reading.text();
            let prompted =
                self.read(part, language, &vocabulary::likeliest_first(terms, &plain))?;
            if !prompted.looped && vocabulary::is_correction(terms, &plain, &prompted.text()) {
                reading = prompted;
            }
        }
        Ok(Heard {
            may_be_a_laugh: is_word_for_a_laugh(&reading, no_speech),
            phrases: reading.phrases,
            sure,
            language: (is_certain && clear).then_some(language),
        })
    }

    fn read(
        &mut self,
        part: &Part,
        language: Language,
        terms: &[String],
    ) -> Result<Reading, SpeechError> {
        let prompt = self.prompt(language, terms);
        search::read(&mut self.network, self.tokens, &prompt, part.audio.len(), part.voice_end)
    }

    fn prompt(&self, language: Language, terms: &[String]) -> Vec<Token> {
        let Tokens { earlier, start, transcribe, ref languages, .. } = *self.tokens;
        let mut prompt = Vec::new();
        for (index, term) in terms.iter().enumerate() {
            // The likeliest term goes last, where it counts the most.
            let spelt = self.tokens.spell(&format!("{term}{}", if index == 0 { '.' } else { ',' }));
            if prompt.len() + spelt.len() <= MAX_PROMPT_TOKENS {
                prompt.splice(..0, spelt);
            }
        }
        if !prompt.is_empty() {
            prompt.insert(0, earlier);
        }
        prompt.push(start);
        if let Some(&(_, token)) = languages.iter().find(|&&(known, _)| known == language) {
            prompt.extend([token, transcribe]);
        }
        prompt
    }
}

/// The audio of one pass, with how much of it is voice and where in it that ends, in samples.
struct Part<'a> {
    /// Its place in the window.
    start: usize,
    audio: &'a [f32],
    voice: usize,
    voice_end: usize,
}

impl<'r> Sound<'r> {
    fn of(request: &'r Request) -> Self {
        Self { request, audio: normalised(&request.audio), voice: request.voice() }
    }

    /// `range` from just before its first voice, if it has any.
    fn part(&self, range: Range<usize>) -> Option<Part<'_>> {
        let voiced = self.voice.trim(range.clone())?;
        let start = range.start.max(voiced.start.saturating_sub(ms(500)));
        let audio = &self.audio[start..range.end];
        Some(Part { start, audio, voice: self.voice.amount(range), voice_end: voiced.end - start })
    }
}

/// A murmur before the meeting must not decide its language.
pub fn is_clear(reading: &Reading, no_speech: f32) -> bool {
    no_speech < 0.4 && reading.confidence > -0.8
}

/// Brings a quiet speaker up to the level that the model knows best.
pub fn normalised(audio: &[i16]) -> Vec<f32> {
    let peak = audio.iter().map(|sample| sample.unsigned_abs()).max().unwrap_or(0);
    let full_scale = (2.0 * f32::from(peak)).clamp(256.0, 32768.0);
    audio.iter().map(|&sample| f32::from(sample) / full_scale).collect()
}
