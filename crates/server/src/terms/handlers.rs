//! Replacing a term over HTTP.

use axum::{Json, extract::State};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::actions;
use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::{Input, Path},
        paths::MeetingPath,
    },
};

#[derive(Deserialize, ToSchema)]
pub struct ReplaceTerm {
    /// Literal text, which is found where it stands as whole words.
    #[schema(max_length = 50)]
    find: String,
    #[schema(max_length = 50)]
    with: String,
}

#[derive(Serialize, ToSchema)]
pub struct Replaced {
    /// How often the term was replaced, in the transcript and the minutes together.
    count: usize,
}

#[derive(Deserialize, ToSchema)]
pub struct Correction {
    /// A row's text before it was corrected.
    #[schema(max_length = 2000)]
    before: String,
    #[schema(max_length = 2000)]
    after: String,
}

#[derive(Serialize, ToSchema)]
pub struct TermSuggestion {
    /// Null unless one term has changed, and the old one stands elsewhere or the new one looks like a name.
    #[schema(required)]
    term: Option<SuggestedTerm>,
}

#[derive(Serialize, ToSchema)]
pub struct SuggestedTerm {
    find: String,
    with: String,
    /// How often it would be replaced. It is 0 for a common word, and until the meeting is finished.
    count: usize,
}

/// Replace a term throughout a finished meeting's transcript and current minutes.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/replace", params(MeetingPath), request_body = ReplaceTerm,
    responses((status = OK, body = Replaced)))]
pub async fn replace_term(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Input(body): Input<ReplaceTerm>,
) -> Result<Json<Replaced>> {
    let count = actions::replace(&app, caller, path.meeting, &body.find, &body.with).await?;
    Ok(Json(Replaced { count }))
}

/// Which term a correction has put right, and how often it is still wrong. It changes nothing.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/replace/suggest", params(MeetingPath), request_body = Correction,
    responses((status = OK, body = TermSuggestion)))]
pub async fn suggest_replacement(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Input(body): Input<Correction>,
) -> Result<Json<TermSuggestion>> {
    let found = actions::suggest(&app, caller, path.meeting, &body.before, &body.after).await?;
    let term = found.map(|(swap, count)| SuggestedTerm {
        find: swap.find().into(),
        with: swap.with().into(),
        count,
    });
    Ok(Json(TermSuggestion { term }))
}
