//! The events of an iCalendar feed: bytes and a span of time in, events out. No I/O and no clock.

mod components;
mod day;
mod entry;
mod feed;
mod invitees;
mod rule;
mod series;
mod time;
mod zones;

pub use day::events_on;
pub use feed::read;
pub use invitees::name_from_address;
