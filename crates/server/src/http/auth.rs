//! Who is calling: the login cookie and bearer tokens.

use axum::{
    Extension,
    extract::{FromRequestParts, Request, State},
    http::{HeaderMap, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use ieum_core::UserId;
use ieum_store::CredentialKind;

use crate::{
    App,
    actions::credentials::LOGIN_LIFETIME,
    error::{Error, Result},
};

pub const COOKIE: &str = "ieum_login";
/// An outbox names its owner, so that it is never sent under a login made in another tab.
const EXPECTED_USER: &str = "ieum-user";

#[derive(Clone, Copy, FromRequestParts)]
#[from_request(via(Extension))]
pub struct Caller(pub UserId);

pub async fn require_caller(
    State(app): State<App>,
    cookies: CookieJar,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let headers = request.headers();
    let (kind, secret) = match (bearer_token(headers), cookies.get(COOKIE)) {
        (Some(token), _) => (CredentialKind::ApiToken, token),
        (None, Some(cookie)) => (CredentialKind::Login, cookie.value()),
        (None, None) => return Err(Error::Unauthenticated),
    };
    let caller = app.authenticate(kind, secret).await?;
    let expected = headers.get(EXPECTED_USER).map(|user| user.to_str().ok()?.parse().ok());
    if expected.is_some_and(|expected| expected != Some(caller.user)) {
        return Err(Error::WrongUser);
    }

    let renewal = caller.renewed.then(|| login_cookie(secret.to_owned(), headers));
    request.extensions_mut().insert(Caller(caller.user));
    Ok((renewal, next.run(request).await).into_response())
}

pub fn login_cookie(secret: String, request: &HeaderMap) -> CookieJar {
    // The page's own address tells whether a proxy in front serves HTTPS.
    let page = request.get(header::ORIGIN).or(request.get(header::REFERER));
    let cookie = Cookie::build((COOKIE, secret))
        .path("/")
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(page.is_some_and(|page| page.as_bytes().starts_with(b"https:")))
        .max_age(LOGIN_LIFETIME.duration().try_into().expect("30 days is in range"));
    CookieJar::new().add(cookie)
}

/// Another scheme, such as the Basic of a proxy in front, is not meant for Ieum.
fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}
