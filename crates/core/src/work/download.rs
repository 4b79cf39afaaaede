//! What a worker says of a model that it is fetching.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A model that is on its way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ModelDownload {
    pub model: String,
    /// The size of the download, if it is known beforehand.
    #[schema(required)]
    pub bytes: Option<u64>,
    pub percent: u8,
}
