//! What a person types during a meeting.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Millis, NoteId};

/// A note at its place on the timeline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Note {
    pub id: NoteId,
    pub at_ms: Millis,
    /// Empty for a bookmark.
    pub text: String,
}
