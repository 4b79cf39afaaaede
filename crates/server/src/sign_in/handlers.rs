//! Signing in through the identity provider.

use axum::{Json, extract::State, http::StatusCode, response::Redirect};
use axum_extra::extract::cookie::{Cookie, CookieJar};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use ieum_core::Millis;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    identities,
    provider::{Callback, Challenge},
};
use crate::{
    App,
    accounts::{
        auth::{COOKIE, login_cookie, secret_cookie},
        logins::{self, Secret},
    },
    error::{Rejection, Result},
    http::{
        caller::Caller,
        extract::{Input, Query},
        problem::code_of,
        visitor::Visitor,
    },
};

const AWAY_COOKIE: &str = "ieum_sign_in";
const AWAY_LIMIT: Millis = Millis::seconds(15 * 60);
const MAX_FIELD_BYTES: usize = 500;

#[derive(Serialize, Deserialize, ToSchema)]
pub struct BeginSignIn {
    /// The path of the page to come back to. After a failure it gets `?sign_in_error=CODE`.
    #[schema(max_length = 500)]
    next: String,
    /// An invitation's token, to be used by whoever signs in.
    #[schema(max_length = 500)]
    invitation: Option<String>,
    /// Connect the identity to the account that is logged in.
    #[serde(default)]
    connect: bool,
}

#[derive(Serialize, ToSchema)]
pub struct SignInAddress {
    url: String,
}

#[derive(Deserialize, ToSchema)]
pub struct Disconnect {
    #[schema(max_length = 1024)]
    password: String,
}

/// Learn where to send the browser to sign in; 404 if there is no identity provider.
#[utoipa::path(post, path = "/api/v1/oidc/begin", security(()), request_body = BeginSignIn, responses((status = OK, body = SignInAddress)))]
pub async fn begin_sign_in(
    State(app): State<App>,
    visitor: Visitor,
    Input(body): Input<BeginSignIn>,
) -> Result<(CookieJar, Json<SignInAddress>)> {
    let provider = app.options.provider.as_ref().ok_or(Rejection::NotFound)?;
    let longest = body.next.len().max(body.invitation.as_ref().map_or(0, String::len));
    if !is_own_path(&body.next) || longest > MAX_FIELD_BYTES {
        let is_next = !is_own_path(&body.next) || body.next.len() == longest;
        let detail = "`next` is a path with no query, and each field at most 500 bytes.";
        return Err(Rejection::field(if is_next { "next" } else { "invitation" }, detail).into());
    }
    let (url, challenge) = provider.begin().await?;
    Ok((away_cookie(&challenge, &body, &visitor), Json(SignInAddress { url: url.into() })))
}

/// Where the identity provider sends the browser back to.
#[utoipa::path(get, path = "/api/v1/oidc/callback", security(()), params(Callback), responses((status = SEE_OTHER)))]
pub async fn finish_sign_in(
    State(app): State<App>,
    visitor: Visitor,
    cookies: CookieJar,
    Query(callback): Query<Callback>,
) -> (CookieJar, Option<CookieJar>, Redirect) {
    let kept =
        cookies.get(AWAY_COOKIE).and_then(|it| BASE64_URL_SAFE_NO_PAD.decode(it.value()).ok());
    let kept = kept.and_then(|json| serde_json::from_slice::<(Challenge, BeginSignIn)>(&json).ok());
    let kept = kept.filter(|(_, begun)| is_own_path(&begun.next));
    let next = kept.as_ref().map_or("/".into(), |(_, begun)| begun.next.clone());

    if let (Some((challenge, begun)), Some(provider)) = (&kept, &app.options.provider)
        && callback.refuses_profile(challenge)
        && let Ok((url, challenge)) = provider.begin_asking(false).await
    {
        return (away_cookie(&challenge, begun, &visitor), None, Redirect::to(url.as_str()));
    }

    let sign_in = async {
        let (challenge, begun) = kept.ok_or(Rejection::SignInFailed)?;
        let provider = app.options.provider.as_ref().ok_or(Rejection::NotFound)?;
        let identity = provider.finish(challenge, callback).await?;
        let mut logged_in = None;
        if begun.connect {
            let cookie = cookies.get(COOKIE).ok_or(Rejection::Unauthenticated)?;
            logged_in =
                Some(logins::authenticate(&app, &Secret::Cookie(cookie.value())).await?.user);
        }
        let user =
            identities::sign_in(&app, identity, logged_in, begun.invitation.as_deref()).await?;
        logins::log_in(&app, user, &visitor.browser).await
    };
    let (login, next) = match sign_in.await {
        Ok(secret) => (Some(login_cookie(secret, &visitor)), next),
        Err(error) => {
            tracing::warn!(%error, "a sign-in failed");
            (None, format!("{next}?sign_in_error={}", code_of(&error)))
        }
    };
    (cookies.remove(Cookie::build(AWAY_COOKIE).path("/")), login, Redirect::to(&next))
}

/// Disconnect the identity provider from the caller's account; 409 if that has no password.
#[utoipa::path(post, path = "/api/v1/me/provider/disconnect", request_body = Disconnect, responses((status = NO_CONTENT)))]
pub async fn disconnect_provider(
    State(app): State<App>,
    Caller(caller): Caller,
    visitor: Visitor,
    Input(body): Input<Disconnect>,
) -> Result<StatusCode> {
    identities::disconnect(&app, caller, body.password, visitor.address).await?;
    Ok(StatusCode::NO_CONTENT)
}

fn away_cookie(challenge: &Challenge, begun: &BeginSignIn, visitor: &Visitor) -> CookieJar {
    let kept = BASE64_URL_SAFE_NO_PAD.encode(serde_json::json!([challenge, begun]).to_string());
    secret_cookie(AWAY_COOKIE, kept, AWAY_LIMIT, visitor)
}

/// Browsers take `//host` and `/\host` for another site.
fn is_own_path(path: &str) -> bool {
    let plain = path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-_".contains(&byte));
    plain && path.starts_with('/') && !path.starts_with("//")
}
