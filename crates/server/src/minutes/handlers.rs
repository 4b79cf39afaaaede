//! Reading, editing and regenerating minutes over HTTP.

use axum::{Json, extract::State};
use ieum_core::{
    Language, MeetingId, Minutes, MinutesSource, Row, RowKind, Template, Timestamp, UserId,
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{actions, revisions::AnnotatedMinutes};
use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::{FlatInput, Input, Path, Query},
        paths::MeetingPath,
    },
    meetings::view::{Meeting, show},
};

#[derive(Serialize, ToSchema)]
pub struct MeetingMinutes {
    #[serde(flatten)]
    minutes: Minutes,
    /// The timeline's unrecorded and interrupted rows.
    unrecorded: Vec<Row>,
    /// Audio that the minutes know nothing of.
    untranscribed: Vec<Row>,
    source: MinutesSource,
    /// Counts from 1.
    revision: i32,
    created_at: Timestamp,
    /// A later revision that was not put over a person's work.
    #[schema(required)]
    newer_revision: Option<i32>,
    /// All the audio was listened to, and nobody spoke.
    nothing_heard: bool,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WhichRevision {
    /// The current one, if not given.
    revision: Option<i32>,
}

#[derive(Deserialize, ToSchema)]
pub struct EditMinutes {
    /// The revision that was edited, which must still be the current one.
    base_revision: i32,
    #[serde(flatten)]
    minutes: Minutes,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct ActionPath {
    meeting: MeetingId,
    /// Counts from 0.
    index: u32,
}

#[derive(Deserialize, ToSchema)]
pub struct TickAction {
    revision: i32,
    done: bool,
}

#[derive(Deserialize, ToSchema)]
pub struct Regenerate {
    /// The workspace's, if not given.
    template: Option<Template>,
    /// The meeting's, if not given. Another needs a language model.
    language: Option<Language>,
}

#[derive(Serialize, ToSchema)]
pub struct RevisionList {
    /// Newest first.
    revisions: Vec<Revision>,
}

#[derive(Serialize, ToSchema)]
struct Revision {
    revision: i32,
    source: MinutesSource,
    created_at: Timestamp,
    /// The person who edited, restored or replaced a term. Null for what a job wrote.
    #[schema(required)]
    author_id: Option<UserId>,
    #[schema(required)]
    author_name: Option<String>,
}

/// The minutes; 404 `not_ready` before there are any.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}/minutes", params(MeetingPath, WhichRevision),
    responses((status = OK, body = MeetingMinutes)))]
pub async fn get_minutes(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Query(which): Query<WhichRevision>,
) -> Result<Json<MeetingMinutes>> {
    Ok(Json(actions::get(&app, caller, path.meeting, which.revision).await?.into()))
}

/// Save edited minutes as a new revision.
#[utoipa::path(put, path = "/api/v1/meetings/{meeting}/minutes", params(MeetingPath), request_body = EditMinutes,
    responses((status = OK, body = MeetingMinutes)))]
pub async fn edit_minutes(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    FlatInput(body, _): FlatInput<EditMinutes, Minutes>,
) -> Result<Json<MeetingMinutes>> {
    actions::edit(&app, caller, path.meeting, body.base_revision, body.minutes).await?;
    Ok(Json(actions::get(&app, caller, path.meeting, None).await?.into()))
}

/// Tick an action off, or take that back. Any member may.
#[utoipa::path(put, path = "/api/v1/meetings/{meeting}/minutes/actions/{index}", params(ActionPath), request_body = TickAction,
    responses((status = OK, body = MeetingMinutes)))]
pub async fn tick_action(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<ActionPath>,
    Input(body): Input<TickAction>,
) -> Result<Json<MeetingMinutes>> {
    actions::tick_action(
        &app,
        caller,
        path.meeting,
        (body.revision, path.index as usize),
        body.done,
    )
    .await?;
    Ok(Json(actions::get(&app, caller, path.meeting, None).await?.into()))
}

/// Every revision of the minutes.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}/minutes/revisions", params(MeetingPath), responses((status = OK, body = RevisionList)))]
pub async fn list_revisions(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
) -> Result<Json<RevisionList>> {
    let revisions = actions::list_revisions(&app, caller, path.meeting).await?.into_iter();
    let revisions = revisions.map(|(revision, source, created_at, author)| {
        let (author_id, author_name) = author.map(|it| (it.user_id, it.name)).unzip();
        Revision { revision, source, created_at, author_id, author_name }
    });
    Ok(Json(RevisionList { revisions: revisions.collect() }))
}

/// Have the minutes written anew, from the transcript and notes as they are now.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/minutes/regenerate", params(MeetingPath), request_body = Regenerate,
    responses((status = OK, body = Meeting)))]
pub async fn regenerate_minutes(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Input(body): Input<Regenerate>,
) -> Result<Json<Meeting>> {
    Ok(show(
        &app,
        &actions::regenerate(&app, caller, path.meeting, body.template, body.language).await?,
    ))
}

impl From<AnnotatedMinutes> for MeetingMinutes {
    fn from(
        AnnotatedMinutes { stored, newer_revision, gaps, nothing_heard }: AnnotatedMinutes,
    ) -> Self {
        let (unrecorded, mut untranscribed): (Vec<_>, _) =
            gaps.into_iter().partition(Row::is_missing);
        untranscribed.retain(|row| matches!(row.kind, RowKind::Untranscribed { .. }));
        Self {
            minutes: stored.minutes,
            unrecorded,
            untranscribed,
            source: stored.source,
            revision: stored.revision,
            created_at: stored.created_at,
            newer_revision,
            nothing_heard,
        }
    }
}
