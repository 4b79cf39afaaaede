//! The network on the processor: Ieum's own, behind the methods that a graphics card needs.

use std::ops::Range;

pub use ieum_networks::whisper::Weights;
use ieum_networks::whisper::{self, Silence, Token};

use super::logits;
use crate::SpeechError;

/// One decoder's working memory. [`whisper::Network`] describes the methods.
pub struct Network<'a>(whisper::Network<'a>);

impl<'a> Network<'a> {
    pub const TEXTS_AT_ONCE: usize = whisper::Network::TEXTS_AT_ONCE;

    pub fn new(weights: &'a Weights) -> Result<Self, SpeechError> {
        Ok(Self(whisper::Network::new(weights)))
    }

    pub fn encode(&mut self, audio: &[f32], silence: Silence) -> Result<(), SpeechError> {
        self.0.encode(audio, silence);
        Ok(())
    }

    pub fn next(&mut self, texts: &[&[Token]]) -> Result<Vec<Vec<f32>>, SpeechError> {
        self.0.next(texts).into_iter().map(logits::checked).collect()
    }

    pub fn next_within(
        &mut self,
        audio: &[f32],
        first: Token,
        pieces: &[Range<usize>],
    ) -> Result<Vec<Vec<f32>>, SpeechError> {
        self.0.next_within(audio, first, pieces).into_iter().map(logits::checked).collect()
    }
}
