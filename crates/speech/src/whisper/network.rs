//! whisper.cpp, reduced to its two operations: encode audio, and score the next token.
//!
//! Its own transcription loop is not used. That loop encodes a second time to detect the language,
//! reads the chance of "no speech" at the wrong token, and cannot be told about repetition.

use std::path::Path;

use ieum_core::Language;
use whisper_rs::{
    FullParams, SamplingStrategy, WhisperContext, WhisperContextParameters, WhisperError,
    WhisperState,
};

use crate::{SpeechError, window::ms};

/// An index into the vocabulary: first text, then `end`, other markers, and from `first_time` times.
pub type Token = usize;

/// The audio in one encoder position, and between two time tokens.
pub const TICK: usize = ms(20);

pub struct Weights {
    context: WhisperContext,
    pub vocabulary: Vocabulary,
}

#[derive(Default)]
pub struct Vocabulary {
    /// Each text token's bytes. A character may be spread over several tokens.
    pub text: Vec<Vec<u8>>,
    /// Text tokens that describe a sound instead of spelling speech, as in "(wind)" or "♪".
    pub annotations: Vec<Token>,
    /// Empty for a model that knows only English.
    pub languages: Vec<(Language, Token)>,
    pub start: Token,
    pub end: Token,
    pub transcribe: Token,
    pub no_speech: Token,
    pub first_time: Token,
}

/// One decoder's working memory.
pub struct Network {
    state: WhisperState,
    max_positions: usize,
}

impl Weights {
    pub fn load(path: &Path) -> Result<Self, SpeechError> {
        let bytes = path.metadata().map_err(SpeechError::at(path))?.len();
        // With no logging feature on, this silences whisper.cpp.
        whisper_rs::install_logging_hooks();
        let bad = |_| SpeechError::BadModel {
            path: path.into(),
            reason: "whisper.cpp cannot read it; if it is in the cache, delete it".into(),
        };
        let context = WhisperContext::new_with_params(path, WhisperContextParameters::default())
            .map_err(bad)?;
        // whisper.cpp accepts a file that ends before its first tensor, and then hears nobody.
        let embedding_weights =
            i64::from(context.n_vocab()) * i64::from(context.model_n_text_state());
        if bytes as i64 <= embedding_weights.max(1 << 20) / 4 {
            return Err(bad(WhisperError::InitError));
        }
        let vocabulary = Vocabulary::of(&context).map_err(bad)?;
        Ok(Self { context, vocabulary })
    }
}

impl Vocabulary {
    fn of(context: &WhisperContext) -> Result<Self, WhisperError> {
        let text =
            (0..context.token_eot()).map(|id| context.token_to_bytes(id).map(<[u8]>::to_vec));
        let text: Vec<_> = text.collect::<Result<_, _>>()?;
        let annotations = (0..text.len()).filter(|&token| is_annotation(&text[token])).collect();
        let languages = (0..=whisper_rs::get_lang_max_id())
            .filter(|_| context.is_multilingual())
            .filter_map(|id| {
                let language = whisper_rs::get_lang_str(id)?.parse().ok()?;
                Some((language, context.token_lang(id) as Token))
            });
        Ok(Self {
            text,
            annotations,
            languages: languages.collect(),
            start: context.token_sot() as Token,
            end: context.token_eot() as Token,
            transcribe: context.token_transcribe() as Token,
            no_speech: context.token_nosp() as Token,
            first_time: context.token_beg() as Token,
        })
    }
}

fn is_annotation(token: &[u8]) -> bool {
    // Music notes start with these two bytes, which are also a token of their own.
    token.iter().any(|byte| b"()[]{}<>*_~|\\^`\n".contains(byte))
        || token.windows(2).any(|pair| pair == [0xE2, 0x99])
}

impl Network {
    pub fn new(weights: &Weights) -> Result<Self, WhisperError> {
        let max_positions = weights.context.n_audio_ctx() as usize;
        Ok(Self { state: weights.context.create_state()?, max_positions })
    }

    /// Encodes `audio` and silence after it, `positions` ticks in all or as many as the model has.
    pub fn encode(&mut self, audio: &[f32], positions: usize) -> Result<(), WhisperError> {
        // Only `full` can set the encoder's length. Asked for 100 ms, it sets that, makes the
        // spectrogram of all the audio, and returns without running the model.
        let mut params = FullParams::new(SamplingStrategy::Greedy { best_of: 1 });
        params.set_n_threads(1);
        params.set_duration_ms(100);
        params.set_audio_ctx(positions.min(self.max_positions) as i32);
        self.state.full(params, audio)?;
        self.state.encode(0, 1)
    }

    /// Puts `token` at `position`, dropping any tokens from there on, and gives the next's logits.
    pub fn step(&mut self, token: Token, position: usize) -> Result<&[f32], WhisperError> {
        self.state.decode(&[token as i32], position, 1)?;
        let logits = self.state.get_logits()?;
        // Damaged weights must fail the window: taken for silence, its audio would be deleted.
        if logits[0].is_finite() { Ok(logits) } else { Err(WhisperError::FailedToDecode) }
    }
}

/// The logarithm of the sum of the probabilities that `logits` stand for.
pub fn log_sum(logits: &[f32]) -> f32 {
    let max = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    // Nearly all of the vocabulary is too unlikely to count, and `exp` is the cost.
    let likely = logits.iter().filter(|&&logit| logit > max - 16.0);
    max + likely.map(|logit| (logit - max).exp()).sum::<f32>().ln()
}
