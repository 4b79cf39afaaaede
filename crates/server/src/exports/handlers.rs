//! A meeting's text as a file. The formats themselves are in the `documents` crate.

use axum::{extract::State, http::header, response::IntoResponse};
use ieum_core::Language;
use ieum_documents::{Document, Format};
use serde::Deserialize;
use tokio::task::spawn_blocking;
use utoipa::{IntoParams, ToSchema};

use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::{Path, Query},
        paths::MeetingPath,
        responses::attachment,
    },
    meetings::{
        contents::{self, Contents},
        held,
    },
    validation::read_time_zone,
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Export {
    #[param(inline)]
    format: Format,
    /// Of the headings: Korean for `ko`, and else English. The meeting's, if not given.
    language: Option<Language>,
    #[param(inline)]
    part: Option<ExportPart>,
    /// For the meeting's date: a name such as `Asia/Seoul`, or an offset such as `-05:00`. UTC, if
    /// not given.
    #[param(max_length = 100)]
    time_zone: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ExportPart {
    /// Leaves the transcript out.
    Minutes,
}

/// The minutes, notes and transcript as a file. Subtitles hold only the transcript.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}/export", params(MeetingPath, Export), responses((status = OK, content(("*/*")))))]
pub async fn export_meeting(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Query(Export { format, language, part, time_zone }): Query<Export>,
) -> Result<impl IntoResponse> {
    let time_zone = time_zone.as_deref().map(read_time_zone).transpose()?;
    let Contents { meeting, credits, timeline, notes, minutes } =
        contents::get(&app, caller, path.meeting).await?;
    let name = attachment(meeting.title(), format.extension());
    let write = move || {
        let document = Document {
            title: meeting.title(),
            date: meeting.is_dated().then(|| held::date_of(&meeting)),
            time_zone: time_zone.as_ref(),
            credits: Some(&credits),
            timeline: &timeline,
            minutes: minutes.as_ref().map(|it| (&it.stored.minutes, it.stored.source)),
            notes: &notes,
            with_transcript: part.is_none(),
            language: language.or(meeting.language()).unwrap_or(Language::ENGLISH),
        };
        ieum_documents::export(format, &document)
    };
    Ok((name, [(header::CONTENT_TYPE, format.media_type())], spawn_blocking(write).await?))
}
