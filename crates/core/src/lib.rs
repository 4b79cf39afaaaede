//! Ieum's rules, as plain functions of state, input and time. No I/O, clock or async.

mod ids;
mod language;
mod minutes;
mod rows;
mod units;

pub use ids::*;
pub use language::*;
pub use minutes::*;
pub use rows::*;
pub use units::*;
