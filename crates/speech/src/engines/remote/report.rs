//! What the speech service says of an attempt.

use serde::{Deserialize, Serialize};

use crate::Recognition;

/// The body of `GET /attempts/{id}`.
#[derive(Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum Report {
    Running,
    Done(Recognition),
    Failed { reason: String },
}
