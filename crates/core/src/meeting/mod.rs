//! A meeting: what is stored about it, how to read that, and what its changes report.

mod details;
mod event;
mod facts;
mod held;
mod state;
mod tags;
mod transfer;

pub use event::Event;
pub use facts::{Ending, Generation, MeetingFacts, Step};
pub use held::Held;
pub use state::{Choices, Meeting};
pub use tags::TagLimit;
pub use transfer::Credits;
