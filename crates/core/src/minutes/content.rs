//! What minutes are made of.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{RowId, SpeakerId, UserId};

/// The written part of a meeting's minutes. What was not recorded comes from the timeline.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Minutes {
    /// A name for the meeting.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub title: Option<String>,
    pub summary: Vec<MinutesItem>,
    pub decisions: Vec<MinutesItem>,
    pub actions: Vec<MinutesItem>,
    /// What was asked and left open.
    #[serde(default)]
    #[schema(required)]
    pub questions: Vec<MinutesItem>,
}

/// One point of the minutes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct MinutesItem {
    pub text: String,
    /// The speech rows that it comes from.
    pub rows: Vec<RowId>,
    /// In the summary: the heading that it stands under, with its neighbours of the same topic.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub topic: Option<String>,
    /// Of a decision: a later one replaced it, so it no longer stands.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub superseded: bool,
    /// A check doubts it, and no person has confirmed it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unverified: bool,
    /// Of an action: who will do it. A speaker's whole name, or else a name as it was said.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub owner: Option<String>,
    /// Of an action: the speaker who will do it. While they have no name, there is no `owner`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub owner_speaker: Option<SpeakerId>,
    /// Of an action: the member who that speaker is. The server sets it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub owner_id: Option<UserId>,
    /// Of an action: by when, as it was said.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub due: Option<String>,
    /// Of an action: the day that `due` means, as `YYYY-MM-DD`. The server sets it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, format = Date)]
    pub due_date: Option<String>,
    /// Of an action: somebody ticked it off.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub done: bool,
    /// Of an action: how often `done` has changed. An edit sends it back as it was read, and
    /// leaves `done` alone if the count has gone up since.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub tick_count: u32,
    /// Of an action: a person added or changed it, so it outlasts regenerating. The server sets it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_person: bool,
}

/// Who wrote a revision of the minutes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum MinutesSource {
    /// Sentences picked from the transcript.
    Excerpts,
    /// Excerpts, because the language model stayed away.
    Fallback,
    /// A language model, with its citations checked.
    Model,
    /// A person.
    Edited,
}

/// What a language model is asked to bring out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Template {
    #[default]
    General,
    StandUp,
    Interview,
    Custom {
        #[schema(max_length = 2000)]
        instructions: String,
    },
}

impl Minutes {
    /// The items of every section.
    pub fn items(&self) -> impl Iterator<Item = &MinutesItem> {
        [&self.summary, &self.decisions, &self.actions, &self.questions].into_iter().flatten()
    }

    /// The items of every section, to be changed.
    pub fn items_mut(&mut self) -> impl Iterator<Item = &mut MinutesItem> {
        let Self { summary, decisions, actions, questions, .. } = self;
        [summary, decisions, actions, questions].into_iter().flatten()
    }
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}
