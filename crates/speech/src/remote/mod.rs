//! The speech service, which offers an engine to other machines, and its client.

mod client;
mod problem;
mod service;

use serde::{Deserialize, Serialize};

pub use self::{client::RemoteEngine, service::service};
use crate::Recognition;

/// The body of `GET /attempts/{id}`.
#[derive(Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "snake_case")]
enum Report {
    Running,
    Done(Recognition),
    Failed { reason: String },
}
