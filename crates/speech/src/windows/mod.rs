//! Cuts a track into the pieces that an engine reads.
//!
//! A [`Window`] is the audio between two pauses. A [`Passage`] is a window together with the
//! speakers' turns that the witness has heard in it.

mod cut;
mod passage;

pub(crate) use self::passage::voice;
pub use self::{
    cut::{Window, next_window},
    passage::Passage,
};
