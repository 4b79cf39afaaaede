//! Finds where in some audio a person speaks.
//!
//! There are two judges. `detection` is cheap, and finds the pauses at which windows are cut. The
//! `witness` is a neural network that also hears the speaker change, and text is checked against it.
//! `hum` and `tones` take out the steady sounds that would deafen both.

mod detection;
mod hum;
mod tones;
mod witness;

pub use self::{
    detection::{SLICE, Voice, has_pitch, slices},
    hum::remove_hum,
    tones::remove_tones,
    witness::{Segmenter, Turn, Witness, cannot_be_voice},
};
