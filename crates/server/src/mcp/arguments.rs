//! What each tool takes. A field's comment is its description, which the assistant reads.

use ieum_core::{MeetingId, WorkspaceId};
use ieum_search::PassageKind;
use rmcp::schemars::{self, JsonSchema, Schema};
use serde::Deserialize;
use serde_json::Value;

use crate::http::extract::Limit;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = single_types)]
pub struct ListMeetings {
    /// Only this workspace's. All of the user's, if not given.
    #[schemars(with = "Option<String>")]
    pub workspace_id: Option<WorkspaceId>,
    /// Only those with this tag.
    pub tag: Option<String>,
    /// Only those that this person recorded or spoke in, by their whole name.
    pub person: Option<String>,
    /// The first day, as YYYY-MM-DD.
    pub from: Option<String>,
    /// The last day, as YYYY-MM-DD.
    pub to: Option<String>,
    /// The `next` of the page before.
    pub after: Option<String>,
    /// At most this many; 30 if not given.
    #[schemars(with = "Option<u32>", range(min = 1, max = 100))]
    pub limit: Option<Limit>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = single_types)]
pub struct Search {
    /// A question or a few words, in any language. At most 500 characters.
    pub query: String,
    /// Only in this workspace.
    #[schemars(with = "Option<String>")]
    pub workspace_id: Option<WorkspaceId>,
    /// Only in this meeting.
    #[schemars(with = "Option<String>")]
    pub meeting_id: Option<MeetingId>,
    /// Only in meetings from this day on, as YYYY-MM-DD.
    pub from: Option<String>,
    /// Only in meetings up to this day, as YYYY-MM-DD.
    pub to: Option<String>,
    /// Only what this person said or took on, by their whole name.
    pub speaker: Option<String>,
    /// Only passages of one kind: `decision`, `action`, `speech` or `note`.
    #[schemars(with = "Option<String>")]
    pub kind: Option<PassageKind>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = single_types)]
pub struct ReadMinutes {
    /// From another tool's result, or from the address of the meeting's page.
    #[schemars(with = "String")]
    pub meeting_id: MeetingId,
    /// The `next` of the page before.
    pub after: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = single_types)]
pub struct ReadTranscript {
    /// From another tool's result, or from the address of the meeting's page.
    #[schemars(with = "String")]
    pub meeting_id: MeetingId,
    /// The `next` of the page before.
    pub after: Option<String>,
    /// In place of `after`: a row that a passage or an item cites. The page starts a few rows before it.
    pub around: Option<String>,
    /// At most this many rows; 100 if not given.
    #[schemars(with = "Option<u32>", range(min = 1, max = 100))]
    pub limit: Option<Limit>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = single_types)]
pub struct ListActions {
    /// True for the user's own. Everybody's, if not given.
    pub mine: Option<bool>,
    /// True for those that are ticked off. The open ones, if not given.
    pub done: Option<bool>,
    /// Only this workspace's. All of the user's, if not given.
    #[schemars(with = "Option<String>")]
    pub workspace_id: Option<WorkspaceId>,
    /// The `next` of the page before.
    pub after: Option<String>,
    /// At most this many; 50 if not given.
    #[schemars(with = "Option<u32>", range(min = 1, max = 100))]
    pub limit: Option<Limit>,
}

/// Takes `null` out of each optional argument's type. Cursor refuses any value for a list of types.
fn single_types(arguments: &mut Schema) {
    let properties = arguments.get_mut("properties").and_then(Value::as_object_mut);
    for property in properties.into_iter().flat_map(|it| it.values_mut()) {
        if let Some(types) = property["type"].as_array() {
            property["type"] = types.iter().find(|it| *it != "null").cloned().unwrap_or_default();
        }
    }
}
