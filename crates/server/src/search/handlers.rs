//! Search over HTTP.

use axum::{Json, extract::State};
use ieum_core::{MeetingId, NoteId, RowId, Timestamp, WorkspaceId};
use ieum_search::Part;
use ieum_store::EntryKind;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::actions::{self, Match};
use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::{Limit, Query},
    },
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Search {
    /// Every word must match: a Korean one anywhere and however it is spaced, others at a word's start.
    #[param(max_length = 200)]
    q: String,
    /// A speaker's whole name, in any case. Then only their speech rows match.
    #[param(max_length = 200)]
    speaker: Option<String>,
    /// All of the caller's, if not given.
    workspace_id: Option<WorkspaceId>,
    /// Meetings held on or after this day, in the caller's time zone.
    #[param(format = Date)]
    from: Option<String>,
    /// Meetings held on or before this day.
    #[param(format = Date)]
    to: Option<String>,
    /// 50 if not given.
    limit: Option<Limit>,
}

#[derive(Serialize, ToSchema)]
pub struct Hits {
    /// Newest meeting first.
    hits: Vec<Hit>,
    /// Older text may match too.
    more: bool,
}

#[derive(Serialize, ToSchema)]
struct Hit {
    meeting_id: MeetingId,
    /// The speech row, or the first that an item of the minutes cites.
    #[schema(required)]
    row_id: Option<RowId>,
    #[schema(required)]
    note_id: Option<NoteId>,
    text: String,
    /// Of a speech row: its speaker's name.
    #[schema(required)]
    speaker: Option<String>,
    /// The text, cut where the matches are.
    parts: Vec<Part>,
    kind: EntryKind,
    /// The meeting's.
    title: String,
    owner_name: String,
    recorder_name: String,
    created_at: Timestamp,
    held_at: Timestamp,
    #[schema(required)]
    held_on: Option<String>,
}

/// Search the titles, transcripts, minutes and notes that the caller may see.
#[utoipa::path(get, path = "/api/v1/search", params(Search), responses((status = OK, body = Hits)))]
pub async fn search(
    State(app): State<App>,
    Caller(caller): Caller,
    Query(search): Query<Search>,
) -> Result<Json<Hits>> {
    let Limit(limit) = search.limit.unwrap_or(Limit(50));
    let (words, speaker) = (&search.q, search.speaker.as_deref());
    let days = [search.from, search.to];
    let found =
        actions::search(&app, caller, search.workspace_id, words, speaker, days, limit).await?;
    let credits = found.credits;
    let hits = found.hits.into_iter().map(|Match { entry: found, parts, speaker }| {
        let (row, note) =
            if found.kind == EntryKind::Note { (None, found.item) } else { (found.item, None) };
        let credits = credits.get(&found.meeting).cloned().unwrap_or_default();
        Hit {
            meeting_id: found.meeting,
            row_id: row.map(RowId),
            note_id: note.and_then(|id| id.parse().ok()),
            text: found.text,
            speaker,
            parts,
            kind: found.kind,
            title: found.title,
            owner_name: credits.owner,
            recorder_name: credits.recorder,
            created_at: found.created_at,
            held_at: found.held_at,
            held_on: found.held_on,
        }
    });
    Ok(Json(Hits { hits: hits.collect(), more: found.more }))
}
