//! Reading requests, with every rejection as a problem.

use std::time::Duration;

use axum::{
    body::{Body, Bytes},
    extract::{FromRequest, FromRequestParts, MatchedPath, Request},
    middleware::Next,
    response::Response,
};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use ieum_core::{
    Language, MAX_CHUNK_BYTES, MAX_KEEP_AUDIO_DAYS, Millis, PART_BYTES, Refusal, Samples,
};
use serde::{Deserialize, de::DeserializeOwned};
use tokio_util::sync::CancellationToken;
use utoipa::ToSchema;

use crate::{
    error::{Error, Rejection, Result},
    speakers::remembering::MAX_READING_BYTES,
};

const MAX_JSON_BYTES: usize = 64 * 1024;
const MAX_MINUTES_BYTES: usize = 960_000;
/// Enough for the largest chunk at 30 kbit/s.
const BODY_TIME_LIMIT: Duration = Duration::from_secs(300);

#[derive(FromRequestParts)]
#[from_request(via(axum::extract::Path), rejection(Rejection))]
pub struct Path<T>(pub T);

#[derive(FromRequestParts)]
#[from_request(via(axum::extract::Query), rejection(Rejection))]
pub struct Query<T>(pub T);

/// A JSON body. Its content type is not checked, since a leaving page's beacon cannot choose one,
/// and no body counts as `{}`.
pub struct Input<T>(pub T);

/// A body with a flattened `Part`. That is read by itself first, since serde cannot tell in which of
/// its fields an error lies.
pub struct FlatInput<T, Part>(pub T, pub Part);

/// Milliseconds before now, up to ten years.
#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(try_from = "f64")]
#[schema(value_type = f64)]
pub struct Ago(pub Millis);

/// Samples from the start of a capture, up to 2^53.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(try_from = "u64")]
#[schema(value_type = u64)]
pub struct Position(pub Samples);

/// How many results to give.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(try_from = "u32")]
#[schema(value_type = u32, minimum = 1, maximum = 100)]
pub struct Limit(pub usize);

/// How many days after its end a meeting's audio is kept, in place of the workspace's choice. With 0
/// it goes once its words are written down.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(try_from = "u32")]
#[schema(value_type = u32, maximum = 3650)]
pub struct KeepAudioDays(pub u32);

/// A code such as `ko` or `en`, or `auto` to have the language detected.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(try_from = "String")]
#[schema(value_type = String)]
pub struct LanguageChoice(pub Option<Language>);

/// Reads the whole body, and then runs the request to its end even if the client goes away.
///
/// An answer that came before the body was read, such as a 401, could reach a browser as a broken
/// connection; and a request dropped halfway could leave an object with no row.
pub async fn read_then_run(request: Request, next: Next) -> Result<Response> {
    let route = request.extensions().get::<MatchedPath>().map_or("", MatchedPath::as_str);
    let (limit, too_large) = match route {
        _ if route.ends_with("/chunks/{seq}") => {
            (MAX_CHUNK_BYTES + 1, Rejection::from(Refusal::ChunkTooLarge))
        }
        _ if route.ends_with("/parts/{index}") => (PART_BYTES as usize, Rejection::BodyTooLarge),
        _ if route.ends_with("/minutes") => (MAX_MINUTES_BYTES, Rejection::BodyTooLarge),
        _ if route.ends_with("/me/voice") => (MAX_READING_BYTES, Rejection::BodyTooLarge),
        _ => (MAX_JSON_BYTES, Rejection::BodyTooLarge),
    };
    let (mut head, body) = request.into_parts();
    let body =
        match tokio::time::timeout(BODY_TIME_LIMIT, Limited::new(body, limit).collect()).await {
            Ok(Ok(body)) => Body::from(body.to_bytes()),
            Ok(Err(error)) if error.is::<LengthLimitError>() => return Err(too_large.into()),
            _ => return Err(Rejection::BodyIncomplete.into()),
        };
    let gone = CancellationToken::new();
    head.extensions.insert(ClientGone(gone.clone()));
    let _while_awaited = gone.drop_guard();
    Ok(tokio::spawn(next.run(Request::from_parts(head, body))).await?)
}

/// Tells a handler, which runs to its end in any case, that nobody waits for it any more.
#[derive(Clone)]
pub struct ClientGone(pub CancellationToken);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Input<T> {
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        Ok(Self(read_json(&read_body(request, state).await?)?))
    }
}

impl<T: DeserializeOwned, Part: DeserializeOwned, S: Send + Sync> FromRequest<S>
    for FlatInput<T, Part>
{
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let body = read_body(request, state).await?;
        let part = read_json(&body)?;
        Ok(Self(read_json(&body)?, part))
    }
}

async fn read_body<S: Send + Sync>(request: Request, state: &S) -> Result<Bytes, Rejection> {
    Bytes::from_request(request, state).await.map_err(|_| Rejection::BodyIncomplete)
}

fn read_json<T: DeserializeOwned>(body: &[u8]) -> Result<T, Rejection> {
    Ok(axum::Json::from_bytes(if body.is_empty() { b"{}" } else { body })?.0)
}

impl TryFrom<f64> for Ago {
    type Error = &'static str;

    fn try_from(millis: f64) -> Result<Self, Self::Error> {
        let in_range = (0.0..=3650.0 * 86_400_000.0).contains(&millis);
        in_range.then_some(Self(Millis(millis as i64))).ok_or("expected 0 ms to ten years")
    }
}

impl TryFrom<u64> for Position {
    type Error = &'static str;

    fn try_from(samples: u64) -> Result<Self, Self::Error> {
        (samples <= 1 << 53).then_some(Self(Samples(samples as i64))).ok_or("expected at most 2^53")
    }
}

impl TryFrom<u32> for Limit {
    type Error = &'static str;

    fn try_from(count: u32) -> Result<Self, Self::Error> {
        (1..=100).contains(&count).then_some(Self(count as usize)).ok_or("expected 1 to 100")
    }
}

impl TryFrom<u32> for KeepAudioDays {
    type Error = &'static str;

    fn try_from(days: u32) -> Result<Self, Self::Error> {
        (days <= MAX_KEEP_AUDIO_DAYS).then_some(Self(days)).ok_or("expected at most ten years")
    }
}

impl TryFrom<String> for LanguageChoice {
    type Error = ieum_core::UnknownLanguage;

    fn try_from(code: String) -> Result<Self, Self::Error> {
        Language::choice(&code).map(Self)
    }
}
