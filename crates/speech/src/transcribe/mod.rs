//! Puts the parts together: a [`Listener`] turns one clip into checked text, and
//! [`transcribe_file`] does so for all of a file.

mod file;
mod listener;

pub use self::{
    file::{Transcript, transcribe_file},
    listener::{Heard, Listener},
};
