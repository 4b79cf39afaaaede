//! The web app's files, embedded in the binary.

use std::path::{Component, Path, PathBuf};

use axum::{
    Router,
    body::Bytes,
    extract::State,
    http::{StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use include_dir::{Dir, include_dir};

static EMBEDDED: Dir = include_dir!("$IEUM_EMBEDDED_APP");

const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; media-src 'self' data: blob:; \
    object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

#[derive(Clone)]
struct Pages {
    folder: Option<PathBuf>,
    policy: String,
}

/// `folder` stands in for the embedded files. Pages may reach this server and `upload_origin`.
pub fn router(folder: Option<PathBuf>, upload_origin: Option<String>) -> Router {
    let policy = format!("{POLICY}; connect-src 'self' {}", upload_origin.unwrap_or_default());
    Router::new().fallback(get(get_page)).with_state(Pages { folder, policy })
}

async fn get_page(State(Pages { folder, policy }): State<Pages>, uri: Uri) -> Response {
    let path = uri.path().trim_start_matches('/');
    // Assets have their hash in their name. Any other unknown path is a route of the app.
    let is_asset = path.starts_with("assets/");
    let (path, content) = match read(folder.as_deref(), path).await {
        None if !is_asset => ("index.html", read(folder.as_deref(), "index.html").await),
        content => (path, content),
    };
    let Some(content) = content else { return StatusCode::NOT_FOUND.into_response() };

    let media_type = mime_guess::from_path(path).first_or_octet_stream();
    let caching = if is_asset { "public, max-age=31536000, immutable" } else { "no-cache" };
    let headers = [
        (header::CONTENT_TYPE, media_type.as_ref()),
        (header::CACHE_CONTROL, caching),
        (header::CONTENT_SECURITY_POLICY, policy.trim_end()),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    (headers, content).into_response()
}

async fn read(folder: Option<&Path>, path: &str) -> Option<Bytes> {
    let Some(folder) = folder else {
        return EMBEDDED.get_file(path).map(|file| Bytes::from_static(file.contents()));
    };
    if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_))) {
        return None;
    }
    tokio::fs::read(folder.join(path)).await.ok().map(Bytes::from)
}
