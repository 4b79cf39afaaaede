//! The routes of `ieum speech-server`. The queue and the results are the engine's own.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use axum::{
    Json, Router,
    body::Body,
    extract::{
        Path, Query, Request as HttpRequest, State,
        rejection::{PathRejection, QueryRejection},
    },
    http::{StatusCode, header},
    middleware::{Next, from_fn_with_state},
    response::Response,
    routing::{get, put},
};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use ieum_core::{AttemptId, BYTES_PER_SAMPLE, Checksum, Language};
use ieum_media::pcm;
use serde::Deserialize;
use tokio::time::timeout;

use super::{problem::Problem, report::Report};
use crate::{Engine, MAX_STEP, Request, Status};

const MAX_BODY_BYTES: usize = MAX_STEP.0 as usize * BYTES_PER_SAMPLE;
const BODY_TIMEOUT: Duration = Duration::from_secs(30);

type EngineSlot = Arc<OnceLock<Arc<dyn Engine>>>;

#[derive(Deserialize)]
struct Options {
    language: Option<Language>,
    /// A term on each line.
    #[serde(default)]
    vocabulary: String,
    model: Option<String>,
    #[serde(default)]
    all_voice: bool,
}

/// `engine` is filled in once its model has loaded. Until then, attempts are answered with 503.
pub fn service(engine: Arc<OnceLock<Arc<dyn Engine>>>, secret: &str) -> Router {
    Router::new()
        .route("/attempts/{id}", put(submit_attempt).get(get_attempt))
        .route_layer(from_fn_with_state(Checksum::of(secret.as_bytes()), authenticate))
        .route("/healthz", get(async || "ok"))
        .route("/readyz", get(async |State(engine)| ready(&engine).map(|_| "ok")))
        .fallback(async || Problem::NotFound)
        .method_not_allowed_fallback(async || Problem::MethodNotAllowed)
        .with_state(engine)
}

/// Compares hashes, so that the time taken tells nothing of the secret.
async fn authenticate(
    State(secret): State<Checksum>,
    request: HttpRequest,
    next: Next,
) -> Result<Response, Problem> {
    let value = request.headers().get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
    match value.and_then(|value| value.split_once(' ')) {
        Some((scheme, token))
            if scheme.eq_ignore_ascii_case("bearer")
                && Checksum::of(token.as_bytes()) == secret =>
        {
            Ok(next.run(request).await)
        }
        _ => Err(Problem::Unauthenticated),
    }
}

async fn submit_attempt(
    State(engine): State<EngineSlot>,
    attempt: Result<Path<AttemptId>, PathRejection>,
    options: Result<Query<Options>, QueryRejection>,
    body: Body,
) -> Result<StatusCode, Problem> {
    let (Ok(Path(attempt)), Ok(Query(Options { language, vocabulary, model, all_voice }))) =
        (attempt, options)
    else {
        return Err(Problem::InvalidRequest);
    };
    let audio = read_audio(body).await?;
    let vocabulary = vocabulary.lines().map(String::from).collect();
    let request = Request { audio, language, vocabulary, model, all_voice, ..Request::default() };
    ready(&engine)?.submit(attempt, request).await?;
    Ok(StatusCode::ACCEPTED)
}

async fn get_attempt(
    State(engine): State<EngineSlot>,
    attempt: Result<Path<AttemptId>, PathRejection>,
) -> Result<Json<Report>, Problem> {
    let Path(attempt) = attempt.map_err(|_| Problem::InvalidRequest)?;
    Ok(Json(match ready(&engine)?.status(attempt).await? {
        Status::Running => Report::Running,
        Status::Done(recognition) => Report::Done(recognition),
        Status::Failed(reason) => Report::Failed { reason },
        Status::NoModel => return Err(Problem::ModelUnusable),
        Status::Unknown => return Err(Problem::UnknownAttempt),
    }))
}

fn ready(engine: &EngineSlot) -> Result<&Arc<dyn Engine>, Problem> {
    engine.get().ok_or(Problem::NotReady)
}

async fn read_audio(body: Body) -> Result<Vec<i16>, Problem> {
    let bytes = match timeout(BODY_TIMEOUT, Limited::new(body, MAX_BODY_BYTES).collect()).await {
        Ok(Ok(body)) => body.to_bytes(),
        Ok(Err(error)) if error.is::<LengthLimitError>() => return Err(Problem::WindowTooLong),
        _ => return Err(Problem::BodyIncomplete),
    };
    if !bytes.len().is_multiple_of(BYTES_PER_SAMPLE) {
        return Err(Problem::BadAudio);
    }
    Ok(pcm::samples(&bytes).collect())
}
