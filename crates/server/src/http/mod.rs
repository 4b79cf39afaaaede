//! What the handlers of every feature share: reading requests, and writing errors.

pub mod caller;
pub mod extract;
mod malformed;
pub mod paths;
pub mod problem;
pub mod responses;
pub mod visitor;
