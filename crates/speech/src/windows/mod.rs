//! Cuts a track into the pieces that an engine reads.
//!
//! A [`Window`] is the audio between two pauses. A [`Clip`] is a window together with the
//! speakers' turns that the witness has heard in it.

mod clip;
mod cut;

pub(crate) use self::clip::voice;
pub use self::{
    clip::Clip,
    cut::{Window, next_window},
};
