//! A new transcript that is written beside the present one, as it is stored with its meeting.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Language, Timestamp};

/// A new transcript that is under way, or one that failed. Its JSON form is stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Retranscription {
    pub started_at: Timestamp,
    /// Chosen, or detected on its first clear speech.
    pub language: Option<Language>,
    /// The speech model, if not the default.
    pub model: Option<String>,
    /// How many rows it has so far.
    pub(super) speech_count: i64,
    /// The models that have written them.
    #[serde(default)]
    pub(super) written_by: BTreeSet<String>,
    pub failure: Option<RetranscriptionFailure>,
}

/// Why a new transcript came to nothing. The old one stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RetranscriptionFailure {
    /// The model could not be fetched or loaded.
    Model,
    /// The speech engine failed on some of the audio.
    Engine,
    /// The speech engine had no words for most of the voice.
    NoWords,
}
