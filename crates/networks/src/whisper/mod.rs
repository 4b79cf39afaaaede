//! Whisper's network on one core, in whole-number arithmetic: audio in, scores of the next token out.
//!
//! Choosing among the tokens, and so writing a text, is the caller's work.

mod attention;
mod encoder;
mod layers;
mod network;
mod sizes;
mod source;
mod spectrogram;

pub(crate) use self::layers::Norm;
pub use self::{
    encoder::Silence,
    network::{Network, Token, Weights},
    sizes::{AUDIO_POSITIONS, BINS, Sizes, TEXT_POSITIONS, TICK},
    source::TensorSource,
};
