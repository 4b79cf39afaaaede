//! An item of the minutes, while they are being written.

use ieum_core::{MinutesItem, Row, SpeakerId};
use serde::{Deserialize, Serialize};

/// A [`MinutesItem`] that cites rows by their place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Point {
    pub text: String,
    /// Indexes into the rows, in order. None if the model cited no row that exists.
    pub rows: Vec<usize>,
    pub topic: Option<String>,
    #[serde(flatten)]
    pub owner: Owner,
    pub due: Option<String>,
    pub unverified: bool,
    pub superseded: bool,
    /// Whether its second look is over.
    pub is_looked_at: bool,
}

/// Who will do an action. The default is nobody.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Owner {
    #[serde(rename = "owner")]
    pub name: Option<String>,
    #[serde(rename = "owner_speaker")]
    pub speaker: Option<SpeakerId>,
}

impl Point {
    /// Sorts in meeting order, with what cites nothing last.
    pub fn place(&self) -> usize {
        self.rows.first().copied().unwrap_or(usize::MAX)
    }

    pub fn awaits_look(&self) -> bool {
        !self.is_looked_at && !self.rows.is_empty()
    }

    pub fn into_item(self, rows: &[Row]) -> MinutesItem {
        MinutesItem {
            text: self.text,
            rows: self.rows.into_iter().map(|index| rows[index].id.clone()).collect(),
            topic: self.topic,
            owner: self.owner.name,
            owner_speaker: self.owner.speaker,
            due: self.due,
            unverified: self.unverified,
            superseded: self.superseded,
            ..MinutesItem::default()
        }
    }
}

impl Owner {
    pub fn is_nobody(&self) -> bool {
        self.name.is_none() && self.speaker.is_none()
    }
}
