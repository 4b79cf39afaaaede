//! Notes and bookmarks over HTTP.

use axum::{Json, extract::State, http::StatusCode};
use ieum_core::{MeetingId, Note, NoteId};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::actions;
use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::{Ago, Input, Path},
        paths::MeetingPath,
        responses::status_of,
    },
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct NotePath {
    meeting: MeetingId,
    note: NoteId,
}

#[derive(Deserialize, ToSchema)]
pub struct AddNote {
    /// Empty for a bookmark.
    #[schema(max_length = 2000)]
    text: String,
    noted_ms_ago: Option<Ago>,
}

#[derive(Deserialize, ToSchema)]
pub struct EditNote {
    #[schema(max_length = 2000)]
    text: String,
    /// The text as it was read. If it is another by now, the answer is 409.
    base_text: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct NoteList {
    /// In order of time.
    notes: Vec<Note>,
}

/// A meeting's notes and bookmarks.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}/notes", params(MeetingPath), responses((status = OK, body = NoteList)))]
pub async fn list_notes(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
) -> Result<Json<NoteList>> {
    Ok(Json(NoteList { notes: actions::list(&app, caller, path.meeting).await? }))
}

/// Put a note or bookmark on the timeline.
#[utoipa::path(put, path = "/api/v1/meetings/{meeting}/notes/{note}", params(NotePath), request_body = AddNote,
    responses((status = CREATED, body = Note), (status = OK, body = Note, description = "It exists already.")))]
pub async fn add_note(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<NotePath>,
    Input(body): Input<AddNote>,
) -> Result<(StatusCode, Json<Note>)> {
    let Ago(ago) = body.noted_ms_ago.unwrap_or_default();
    let (written, note) =
        actions::add(&app, caller, (path.meeting, path.note), body.text, ago).await?;
    Ok((status_of(written), Json(note)))
}

/// Change a note's text.
#[utoipa::path(patch, path = "/api/v1/meetings/{meeting}/notes/{note}", params(NotePath), request_body = EditNote, responses((status = NO_CONTENT)))]
pub async fn edit_note(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<NotePath>,
    Input(body): Input<EditNote>,
) -> Result<StatusCode> {
    actions::edit(&app, caller, (path.meeting, path.note), body.base_text, body.text).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Delete a note.
#[utoipa::path(delete, path = "/api/v1/meetings/{meeting}/notes/{note}", params(NotePath), responses((status = NO_CONTENT)))]
pub async fn delete_note(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<NotePath>,
) -> Result<StatusCode> {
    actions::delete(&app, caller, (path.meeting, path.note)).await?;
    Ok(StatusCode::NO_CONTENT)
}
