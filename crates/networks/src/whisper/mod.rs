//! Whisper's network on one core, in whole-number arithmetic: audio in, scores of the next token out.
//!
//! Choosing among the tokens, and so writing a text, is the caller's work.

mod encoder;
mod layers;
pub mod mel;
mod network;
mod sizes;
mod source;
mod spectrogram;

pub use self::{
    encoder::Silence,
    network::{Network, Token, Weights},
    sizes::{AUDIO_POSITIONS, Sizes, TEXT_POSITIONS, TICK},
    source::TensorSource,
};
