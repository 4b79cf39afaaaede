//! The dimensions of Parakeet TDT 0.6B v3.

/// A token's number in the model's vocabulary.
pub type Token = usize;

/// The token that writes nothing. All others come before it.
pub const BLANK: Token = 8192;
/// The samples in one row of the encoder: 80 ms.
pub const FRAME: usize = 1280;
pub const MAX_FRAMES: usize = 375;
/// The most audio that is encoded at once: 30 s.
pub const MAX_SAMPLES: usize = MAX_FRAMES * FRAME;

/// The mel bands of the features.
pub const BANDS: usize = 128;
pub const LAYERS: usize = 24;
/// The values in a row of the encoder, and in one of the decoder.
pub const WIDTH: usize = 1024;
pub const DECODER_WIDTH: usize = 640;
