//! Recognises one window: settles its language, reads it, and keeps only what was really said.

use ieum_core::Language;

use super::{
    Network, Silence, Weights,
    invented::is_invented,
    search::{self, Phrase, Reading},
    sentences,
    tokens::{Token, Tokens, log_sum},
};
use crate::{
    Recognition, Request, SpeechError, vocabulary,
    voice::{Voice, has_pitch},
    window::ms,
};

/// A language is believed when it is this likely, after this much voice.
pub const SURE_CHANCE: f32 = 0.9;
pub const SURE_VOICE: usize = ms(2000);
/// A word or two sound like many languages, so those of Ieum's users get a head start, in logits.
const HEAD_START: f32 = 3.0;
/// The model may stop before the voice does. If this much is left, the rest is read by itself.
const UNREAD_VOICE: usize = ms(600);
const MAX_PASSES: usize = 4;
/// Room for some twenty terms. A longer prompt costs time, and steers less.
const MAX_PROMPT_TOKENS: usize = 96;

pub struct Decoder<'a> {
    network: Network<'a>,
    tokens: &'a Tokens,
}

/// What the model thinks of a window before it writes anything.
struct Impression {
    no_speech: f32,
    language: Language,
    /// Whether `language` is more than a guess.
    sure: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(weights: &'a Weights, tokens: &'a Tokens) -> Result<Self, SpeechError> {
        Ok(Self { network: Network::new(weights)?, tokens })
    }

    pub fn recognise(&mut self, request: &Request) -> Result<Recognition, SpeechError> {
        let voice = Voice::detect(&request.audio);
        let audio = normalised(&request.audio);
        let mut phrases = Vec::new();
        let mut detected = None;
        let mut start = 0;

        for pass in 0..MAX_PASSES {
            let amount = voice.amount(start..audio.len());
            let Some(voiced) = voice.trim(start..audio.len()) else { break };
            if pass > 0 && amount < UNREAD_VOICE {
                break;
            }
            start = start.max(voiced.start.saturating_sub(ms(500)));
            let part =
                Part { audio: &audio[start..], voice: amount, voice_end: voiced.end - start };
            let (heard, sure_of) =
                self.hear(&part, request.language.or(detected), &request.vocabulary)?;
            let Some(read_to) = heard.last().map(|phrase| start + phrase.range.end) else { break };
            detected = detected.or(sure_of);
            phrases.extend(heard.into_iter().map(|Phrase { range, text }| Phrase {
                range: start + range.start..start + range.end,
                text,
            }));
            start = read_to;
        }

        let segments = sentences::segments(phrases, &voice, audio.len());
        let detected = detected.filter(|_| request.language.is_none() && !segments.is_empty());
        Ok(Recognition { segments, detected })
    }

    /// The phrases in `part`, and its language if that is sure.
    fn hear(
        &mut self,
        part: &Part,
        expected: Option<Language>,
        terms: &[String],
    ) -> Result<(Vec<Phrase>, Option<Language>), SpeechError> {
        self.network.encode(part.audio, Silence::Sampled)?;
        let impression = self.impression(part)?;
        let mut language = expected.unwrap_or(impression.language);
        let mut reading = self.read(part, language, &[])?;

        // Given the wrong language, Whisper translates. A strong accent can mislead the detection
        // too, so the reading that the model believes more decides.
        if impression.sure && impression.language != language {
            let other = self.read(part, impression.language, &[])?;
            if !other.looped && (reading.looped || other.confidence > reading.confidence) {
                (language, reading) = (impression.language, other);
            }
        }
        let pitched = has_pitch(part.audio);
        // A loop in real speech rarely survives a small change in what the model hears.
        if reading.looped && !is_invented(&reading, impression.no_speech, pitched) {
            self.network.encode(part.audio, Silence::Whole)?;
            reading = self.read(part, language, &[])?;
        }
        if is_invented(&reading, impression.no_speech, pitched) {
            return Ok((Vec::new(), None));
        }
        let clear = is_clear(&reading, impression.no_speech);
        if !terms.is_empty() && !reading.phrases.is_empty() {
            let plain = reading.text();
            let prompted =
                self.read(part, language, &vocabulary::likeliest_first(terms, &plain))?;
            if !prompted.looped && vocabulary::is_correction(terms, &plain, &prompted.text()) {
                reading = prompted;
            }
        }
        Ok((reading.phrases, (impression.sure && clear).then_some(language)))
    }

    fn impression(&mut self, part: &Part) -> Result<Impression, SpeechError> {
        let Tokens { start, no_speech, ref languages, .. } = *self.tokens;
        let logits = self.network.next(&[&[start]])?.remove(0);
        let no_speech = (logits[no_speech] - log_sum(&logits)).exp();

        let score = |&(language, token): &(Language, Token)| match language {
            Language::KOREAN | Language::ENGLISH => logits[token] + HEAD_START,
            _ => logits[token],
        };
        let scores: Vec<f32> = languages.iter().map(score).collect();
        let best = languages.iter().zip(&scores).max_by(|a, b| a.1.total_cmp(b.1));
        let Some((&(language, _), score)) = best else {
            return Ok(Impression { no_speech, language: Language::ENGLISH, sure: true });
        };
        let sure = (score - log_sum(&scores)).exp() >= SURE_CHANCE && part.voice >= SURE_VOICE;
        Ok(Impression { no_speech, language, sure })
    }

    fn read(
        &mut self,
        part: &Part,
        language: Language,
        terms: &[String],
    ) -> Result<Reading, SpeechError> {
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
        search::read(&mut self.network, self.tokens, &prompt, part.audio.len(), part.voice_end)
    }
}

/// The audio of one pass, with how much of it is voice and where that ends, in samples.
struct Part<'a> {
    audio: &'a [f32],
    voice: usize,
    voice_end: usize,
}

/// A murmur before the meeting must not decide its language.
pub fn is_clear(reading: &Reading, no_speech: f32) -> bool {
    no_speech < 0.4 && reading.confidence > -0.8
}

/// Brings a quiet speaker up to the level that the model knows best.
fn normalised(audio: &[i16]) -> Vec<f32> {
    let peak = audio.iter().map(|sample| sample.unsigned_abs()).max().unwrap_or(0);
    let full_scale = (2.0 * f32::from(peak)).clamp(256.0, 32768.0);
    audio.iter().map(|&sample| f32::from(sample) / full_scale).collect()
}
