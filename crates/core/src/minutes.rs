//! What minutes are made of.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::RowId;

/// The written part of a meeting's minutes. What was not recorded comes from the timeline.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Minutes {
    pub summary: Vec<MinutesItem>,
    pub decisions: Vec<MinutesItem>,
    pub actions: Vec<MinutesItem>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct MinutesItem {
    pub text: String,
    /// The speech rows that it comes from.
    pub rows: Vec<RowId>,
}
