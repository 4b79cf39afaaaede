//! What a workspace chooses for its meetings.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Language, Template};

/// Its JSON form is stored in the database.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Preferences {
    /// How long after a meeting's end its audio is kept. With 0 it goes once its words are written down.
    #[schema(maximum = 3650)]
    pub keep_audio_days: u32,
    pub template: Template,
    /// For meetings that name none. Without it, each one's is detected.
    #[schema(required)]
    pub language: Option<Language>,
    /// Names and terms that recognition should expect.
    #[schema(max_items = 100)]
    pub vocabulary: Vec<String>,
}
