//! Minutes and notes: what they hold, when minutes are written, and what a new revision keeps.

mod actions;
mod announcing;
mod content;
mod labels;
mod model_minutes;
mod notes;
mod owners;
mod showing;
mod writing;

pub use content::{Minutes, MinutesItem, MinutesSource, Template};
pub use model_minutes::{MinutesMark, ModelMinutes, ModelMinutesFailure};
pub use notes::Note;
