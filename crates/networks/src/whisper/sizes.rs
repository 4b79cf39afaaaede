//! The dimensions of Whisper: those that all its models share, and those that differ.

pub const SAMPLE_RATE: usize = 16_000;
/// The samples in one position of the encoder, and between two time tokens: 20 ms.
pub const TICK: usize = SAMPLE_RATE / 50;
/// Frequencies in its 400-point spectrum.
pub const BINS: usize = 201;
/// Every Whisper hears 30 s, as this many positions.
pub const AUDIO_POSITIONS: usize = 1500;
/// The most tokens in a text, its prompt included.
pub const TEXT_POSITIONS: usize = 448;

/// The dimensions of one model.
pub struct Sizes {
    /// How many different tokens there are.
    pub tokens: usize,
    /// The values in a row, between any two layers.
    pub width: usize,
    /// The mel bands of the spectrogram.
    pub bands: usize,
    pub encoder_layers: usize,
    pub decoder_layers: usize,
}
