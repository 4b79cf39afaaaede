//! Parakeet TDT 0.6B v3 on one core: audio in, tokens with their times out.
//!
//! The `features` of the audio go through `subsampling` to one row for every 80 ms, and then through
//! the `conformer`'s blocks. The `decoder` walks along those rows, and says at each step which token
//! comes and how many rows to skip.

mod attention;
mod conformer;
mod decoder;
mod features;
mod network;
mod sizes;
mod source;
mod subsampling;

pub(crate) use self::source::Source;
pub use self::{
    network::{Cursor, Emission, Encoded, Scores, Weights},
    sizes::{BLANK, FRAME, MAX_SAMPLES, Token},
};
