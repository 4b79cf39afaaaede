//! A meeting's speakers, as its readers see them.

use std::{collections::HashMap, fmt};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Millis, Row, UserId};

/// Names a speaker within their meeting, such as `speaker-1`. One who has no name is shown by this
/// number.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
#[serde(into = "String", try_from = "String")]
#[schema(value_type = String)]
pub struct SpeakerId(pub u16);

/// Somebody who speaks in a meeting, or whom a person has added to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct Speaker {
    pub id: SpeakerId,
    #[schema(required)]
    pub name: Option<String>,
    /// The member who they are.
    #[schema(required)]
    pub user_id: Option<UserId>,
    /// The name comes from that member's remembered voice, and no person has confirmed it.
    #[serde(default)]
    #[schema(required)]
    pub recognised: bool,
    /// A member whose remembered voice is alike, but not enough to be sure.
    #[schema(required)]
    pub suggestion: Option<Person>,
}

/// A member of the workspace, and the name that a speaker gets from them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct Person {
    pub user_id: UserId,
    pub name: String,
}

/// A speaker, and how long their rows last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Attendee {
    #[serde(flatten)]
    pub speaker: Speaker,
    pub speech_ms: Millis,
}

impl Speaker {
    /// One who is known only by a number.
    pub fn unnamed(id: SpeakerId) -> Self {
        Self { id, name: None, user_id: None, recognised: false, suggestion: None }
    }
}

impl Attendee {
    /// Those of `speakers` who have a row or a name.
    pub fn list(speakers: impl IntoIterator<Item = Speaker>, rows: &[Row]) -> Vec<Self> {
        let mut spoken: HashMap<SpeakerId, Millis> = HashMap::new();
        for (id, row) in rows.iter().filter_map(|row| Some((row.speaker()?, row))) {
            *spoken.entry(id).or_default() += row.end_ms - row.start_ms;
        }
        let attendee = |speaker: Speaker| {
            let named = speaker.name.is_some().then_some(Millis::ZERO);
            Some(Self { speech_ms: spoken.get(&speaker.id).copied().or(named)?, speaker })
        };
        speakers.into_iter().filter_map(attendee).collect()
    }
}

impl fmt::Display for SpeakerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "speaker-{}", self.0)
    }
}

impl From<SpeakerId> for String {
    fn from(id: SpeakerId) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for SpeakerId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let number = text.strip_prefix("speaker-").and_then(|number| number.parse().ok());
        number.map(Self).ok_or("expected a speaker's id, such as speaker-1")
    }
}
