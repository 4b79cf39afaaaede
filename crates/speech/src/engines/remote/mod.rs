//! The speech service, which offers an engine to other machines, and its client.

mod client;
mod problem;
mod report;
mod service;

pub use self::{client::RemoteEngine, service::service};
