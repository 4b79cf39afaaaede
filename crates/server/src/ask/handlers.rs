//! Asking over HTTP.

use axum::{Extension, Json, extract::State};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    answer::{self, Answer, Unanswered},
    retrieval::{self, AskFilters, Retrieved},
};
use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::{ClientGone, Input},
    },
};

#[derive(Deserialize, ToSchema)]
pub struct Asking {
    /// A question, or a few words.
    #[schema(max_length = 500)]
    question: String,
    /// With false, the passages come at once, and no language model is asked.
    answer: Option<bool>,
    #[serde(flatten)]
    filters: AskFilters,
}

#[derive(Serialize, ToSchema)]
pub struct Asked {
    #[serde(flatten)]
    retrieved: Retrieved,
    /// Null with no language model, if it gave none, or if none was wanted.
    #[schema(required)]
    answer: Option<Answer>,
    /// Why the model gave none.
    #[schema(required)]
    unanswered: Option<Unanswered>,
    /// Whether the server has a language model.
    can_answer: bool,
}

/// Find the passages that bear on a question, in the meetings that the caller may see, and have a
/// language model answer from them. It changes nothing.
#[utoipa::path(post, path = "/api/v1/ask", request_body = Asking, responses((status = OK, body = Asked)))]
pub async fn ask(
    State(app): State<App>,
    Caller(caller): Caller,
    Extension(ClientGone(gone)): Extension<ClientGone>,
    Input(asking): Input<Asking>,
) -> Result<Json<Asked>> {
    let retrieved = retrieval::retrieve(&app, caller, &asking.question, &asking.filters).await?;
    let answer = match asking.answer {
        Some(false) => None,
        _ => answer::answer(&app, caller, &asking.question, &retrieved.passages, &gone).await?,
    };
    let (answer, unanswered) = match answer.transpose() {
        Ok(answer) => (answer, None),
        Err(why) => (None, Some(why)),
    };
    Ok(Json(Asked { retrieved, answer, unanswered, can_answer: answer::can_answer(&app) }))
}
