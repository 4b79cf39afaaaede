//! The rows that say where a meeting's audio is, or is about to be.

mod chunks;
mod parts;
mod reservations;

pub use chunks::{Form, StoredChunk};
pub use parts::Part;
pub use reservations::Reservation;
