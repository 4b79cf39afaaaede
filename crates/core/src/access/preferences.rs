//! What a workspace chooses for its meetings.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Language, Template};

/// Its JSON form is stored in the database.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Preferences {
    /// How long after a meeting's end its audio is kept. With 0 it goes once its words are written down.
    #[schema(maximum = 3650)]
    pub keep_audio_days: u32,
    /// Whether kept audio stays exactly as it was recorded. Without it, it is compressed.
    #[serde(default)]
    #[schema(required)]
    pub lossless_audio: bool,
    pub template: Template,
    /// For meetings that name none. Without it, each one's is detected.
    #[schema(required)]
    pub language: Option<Language>,
    /// Names and terms that recognition should expect.
    #[schema(max_items = 100)]
    pub vocabulary: Vec<String>,
    /// Whether speakers are told apart. Without it, no voiceprint is made.
    #[serde(default = "on")]
    #[schema(required)]
    pub label_speakers: bool,
    /// Whether members who have had their voices remembered are named by them.
    #[serde(default = "on")]
    #[schema(required)]
    pub remember_voices: bool,
    /// Whether every member may correct rows, name speakers and edit minutes, and not only a
    /// meeting's owner. It is off in a workspace that was made before the choice existed.
    #[serde(default)]
    #[schema(required)]
    pub members_edit: bool,
}

impl Preferences {
    /// Whether members' voices are looked for in its meetings.
    pub fn recognises_voices(&self) -> bool {
        self.label_speakers && self.remember_voices
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            keep_audio_days: 0,
            lossless_audio: false,
            template: Template::default(),
            language: None,
            vocabulary: Vec::new(),
            label_speakers: on(),
            remember_voices: on(),
            members_edit: on(),
        }
    }
}

fn on() -> bool {
    true
}
