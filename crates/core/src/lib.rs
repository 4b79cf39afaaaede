//! Ieum's rules, as plain functions of state, input and time. No I/O, clock or async.
//!
//! A [`Meeting`] holds the stored facts. Each rule is a method that changes them or returns a
//! [`Refusal`]; the timeline and the [`Work`] that is due are worked out from them.

mod admission;
mod capture;
mod durations;
mod ending;
mod ids;
mod import;
mod language;
mod lease;
mod meeting;
mod merge;
mod minutes;
mod notes;
mod preferences;
mod refusal;
mod rows;
mod teams;
pub mod text;
mod timeline;
mod track;
mod transcript;
mod units;
mod work;

pub use admission::*;
pub use capture::*;
pub use durations::*;
pub use ending::*;
pub use ids::*;
pub use import::*;
pub use language::*;
pub use lease::*;
pub use meeting::*;
pub use merge::{Conflict, merge_list, merge_value};
pub use minutes::*;
pub use notes::*;
pub use preferences::*;
pub use refusal::*;
pub use rows::*;
pub use teams::*;
pub use timeline::*;
pub use track::*;
pub use transcript::*;
pub use units::*;
pub use work::*;
