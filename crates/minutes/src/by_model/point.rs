//! One item of the minutes, while they are being written.

use serde::{Deserialize, Serialize};

/// An item that has passed the check.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    pub text: String,
    /// Indexes into the rows, in order.
    pub rows: Vec<usize>,
    pub topic: Option<String>,
    pub owner: Option<String>,
    pub due: Option<String>,
}
