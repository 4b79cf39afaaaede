//! Tells the people in a recording apart.
//!
//! 1. A [`Diarizer`] steps through the audio, and gives [`Utterance`]s: about two seconds of one
//!    person each, with a [`Voiceprint`]. This is the costly part, and the only one that needs audio.
//! 2. [`who_spoke`] groups all utterances so far into people. It is pure and quick, so a meeting that
//!    goes on can ask it again after every step.
//! 3. [`attribute`] gives each row of text to a person, and splits it where the speaker changes.

mod diarizer;
mod file;
mod linkage;
mod people;
mod rows;
mod turns;
mod utterance;
mod window;

pub use self::{
    diarizer::{Diarizer, Utterances},
    file::diarize_file,
    rows::attribute,
    turns::{SpeakerTurn, who_spoke},
    utterance::{Utterance, Voiceprint},
};
