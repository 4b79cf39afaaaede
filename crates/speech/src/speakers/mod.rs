//! Tells the people in a recording apart.
//!
//! 1. A [`Diarizer`] steps through the audio, and gives [`Utterance`]s: a second or so of one
//!    person each, with a [`Voiceprint`]. This is the costly part, and the only one that needs audio.
//! 2. [`group`] sorts all utterances so far into people. It is pure and quick, so a meeting that
//!    goes on can ask it again after every step.
//! 3. [`attribute`] gives each row of text to a person, and splits it where the speaker changes.
//!
//! [`hear_file`] takes a file through the first step, and [`label_meeting`] a meeting through the rest.

mod diarizer;
mod file;
mod linkage;
mod loader;
mod meeting;
mod people;
mod rows;
mod turns;
mod voices;
mod window;

use ieum_core::{Utterance, Voiceprint};

pub use self::{
    diarizer::{Diarizer, Utterances, VoiceModel},
    file::hear_file,
    loader::DiarizerLoader,
    meeting::{Labels, label_meeting},
    rows::attribute,
    turns::{SpeakerTurn, group, turns, who_spoke, without_model},
};
