//! The network on a graphics card: whisper.cpp, reduced to encoding audio and scoring a token.
//!
//! Its own transcription loop is not used, so the search and the guards are the same as on a CPU.

use std::ops::Range;

use ieum_networks::whisper::{Silence, TensorSource, Token};
use whisper_rs::{
    FullParams, SamplingStrategy, WhisperContext, WhisperContextParameters, WhisperError,
    WhisperState,
};

use super::logits;
use crate::{
    SpeechError,
    models::ggml::{self, ModelFile},
};

pub struct Weights(WhisperContext);

/// One decoder's working memory.
pub struct Network<'a> {
    state: WhisperState,
    /// The tokens that `state` holds.
    text: Vec<Token>,
    _weights: &'a Weights,
}

impl Weights {
    pub fn load(file: &ModelFile) -> Result<Self, SpeechError> {
        #[cfg(target_arch = "x86_64")]
        if !is_x86_feature_detected!("avx2") {
            return Err(SpeechError::Failed("a GPU build needs a processor with AVX2".into()));
        }
        // whisper.cpp accepts a file that has no tensors, and then hears nobody.
        file.floats("decoder.ln.weight", file.sizes.width)?;
        // With no logging feature on, this silences whisper.cpp.
        whisper_rs::install_logging_hooks();
        let context =
            WhisperContext::new_with_params(&file.path, WhisperContextParameters::default());
        context.map(Self).map_err(|_| ggml::bad(&file.path, "whisper.cpp cannot read it"))
    }
}

impl<'a> Network<'a> {
    pub const TEXTS_AT_ONCE: usize = 1;

    pub fn new(weights: &'a Weights) -> Result<Self, SpeechError> {
        Ok(Self {
            state: weights.0.create_state().map_err(failed)?,
            text: Vec::new(),
            _weights: weights,
        })
    }

    /// A graphics card has time for all of the silence.
    pub fn encode(&mut self, audio: &[f32], _: Silence) -> Result<(), SpeechError> {
        self.text.clear();
        // Asked for 100 ms, `full` makes the spectrogram of all the audio and runs no model.
        let mut params = FullParams::new(SamplingStrategy::Greedy { best_of: 1 });
        params.set_n_threads(1);
        params.set_duration_ms(100);
        self.state.full(params, audio).map_err(failed)?;
        self.state.encode(0, 1).map_err(failed)
    }

    /// The logits of the token that follows `first`, for each of `pieces` of the encoded `audio`.
    /// whisper.cpp cannot hide a part of its audio, so each is encoded by itself.
    pub fn next_within(
        &mut self,
        audio: &[f32],
        first: Token,
        pieces: &[Range<usize>],
    ) -> Result<Vec<Vec<f32>>, SpeechError> {
        let mut logits = Vec::new();
        for piece in pieces {
            self.encode(&audio[piece.clone()], Silence::Whole)?;
            logits.extend(self.next(&[&[first]])?);
        }
        self.encode(audio, Silence::Whole).map(|()| logits)
    }

    /// The logits of the token that follows each text.
    pub fn next(&mut self, texts: &[&[Token]]) -> Result<Vec<Vec<f32>>, SpeechError> {
        let score = |text: &&[Token]| {
            let earlier = self.text.iter().zip(&text[..text.len() - 1]);
            let known = earlier.take_while(|(held, token)| held == token).count();
            // One at a time, since whisper-rs gives the logits of a batch's first token.
            for (position, &token) in text.iter().enumerate().skip(known) {
                self.state.decode(&[token as i32], position, 1).map_err(failed)?;
            }
            self.text = text.to_vec();
            logits::checked(self.state.get_logits().map_err(failed)?.to_vec())
        };
        texts.iter().map(score).collect()
    }
}

fn failed(error: WhisperError) -> SpeechError {
    SpeechError::Failed(error.to_string())
}
