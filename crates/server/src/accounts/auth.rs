//! Finding out who is calling, from the login cookie or a bearer token.

use axum::{
    extract::{Request, State},
    http::{HeaderMap, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use ieum_core::Millis;

use super::logins::{self, LOGIN_LIFETIME, Secret};
use crate::{
    App,
    error::{Rejection, Result},
    http::{
        caller::{Caller, Using},
        visitor::Visitor,
    },
};

pub const COOKIE: &str = "ieum_login";
/// An outbox names its owner, so that it is never sent under a login made in another tab.
const EXPECTED_USER: &str = "ieum-user";

pub async fn require_caller(
    State(app): State<App>,
    visitor: Visitor,
    cookies: CookieJar,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let (headers, cookie) = (request.headers(), cookies.get(COOKIE).map(Cookie::value));
    let secret = bearer_token(headers).map(Secret::Bearer).or(cookie.map(Secret::Cookie));
    let caller = logins::authenticate(&app, &secret.ok_or(Rejection::Unauthenticated)?).await?;
    let expected = headers.get(EXPECTED_USER).map(|user| user.to_str().ok()?.parse().ok());
    if expected.is_some_and(|expected| expected != Some(caller.user)) {
        return Err(Rejection::WrongUser.into());
    }
    if !caller.scope.allows(&request) {
        return Err(Rejection::ReadOnly.into());
    }

    let renewal = cookie.filter(|_| caller.renewed).map(|it| login_cookie(it.into(), &visitor));
    request.extensions_mut().insert(Caller(caller.user));
    request.extensions_mut().insert(Using(caller.credential));
    Ok((renewal, next.run(request).await).into_response())
}

/// For programs alone: a login's cookie does not count, and a refusal says what would.
pub async fn require_token(
    app: State<App>,
    visitor: Visitor,
    request: Request,
    next: Next,
) -> Response {
    let answer =
        require_caller(app, visitor, CookieJar::new(), request, next).await.into_response();
    let is_refused = answer.status() == StatusCode::UNAUTHORIZED;
    (is_refused.then_some([(header::WWW_AUTHENTICATE, "Bearer realm=\"Ieum\"")]), answer)
        .into_response()
}

pub fn login_cookie(secret: String, visitor: &Visitor) -> CookieJar {
    secret_cookie(COOKIE, secret, LOGIN_LIFETIME, visitor)
}

pub fn secret_cookie(
    name: &'static str,
    secret: String,
    lifetime: Millis,
    visitor: &Visitor,
) -> CookieJar {
    let cookie = Cookie::build((name, secret))
        .path("/")
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(visitor.https)
        .max_age(lifetime.duration().try_into().expect("a lifetime is far from the limit"));
    CookieJar::new().add(cookie)
}

/// Another scheme, such as the Basic of a proxy in front, is not meant for Ieum.
fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}
