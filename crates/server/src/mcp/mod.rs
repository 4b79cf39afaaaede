//! The Model Context Protocol, by which an assistant reads a person's meetings with their API token.
//!
//! Each request stands alone, so any node can answer it. The tools only translate, as handlers do.

mod arguments;
mod reader;
mod results;
mod tools;

use std::sync::Arc;

use axum::{
    Router,
    body::Body,
    extract::{Request, State},
    http::header,
    middleware::from_fn_with_state,
    response::Response,
    routing::{any, post},
};
use rmcp::transport::streamable_http_server::{
    StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
};

use self::reader::Reader;
use crate::{
    App,
    accounts::auth,
    error::Rejection,
    http::{caller::Caller, visitor::Visitor},
};

pub fn router(app: App) -> Router<App> {
    Router::new()
        .route("/mcp", post(serve).route_layer(from_fn_with_state(app, auth::require_token)))
        // After a 401 a client looks here for OAuth, and would try to read the app's page as JSON.
        .route("/.well-known/{*unknown}", any(async || Rejection::NotFound))
}

async fn serve(
    State(app): State<App>,
    Caller(caller): Caller,
    visitor: Visitor,
    request: Request,
) -> Response {
    let origin = origin(&app, &visitor, &request);
    let reader = Reader { app, caller, origin };
    // The list of hosts guards servers that take no token against DNS rebinding. Here it would only
    // refuse the public name, and other sites' pages are refused as on every route.
    let config = StreamableHttpServerConfig::default()
        .disable_allowed_hosts()
        .with_legacy_session_mode(false)
        .with_json_response(true);
    let sessions = Arc::new(NeverSessionManager::default());
    let service = StreamableHttpService::new(move || Ok(reader.clone()), sessions, config);
    service.handle(request).await.map(Body::new)
}

/// Where links to the app's pages start. They go to the caller alone, so their own word will do.
fn origin(app: &App, visitor: &Visitor, request: &Request) -> String {
    if let Some(url) = &app.options.public_url {
        return url.origin().ascii_serialization();
    }
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
    let host = host.or(request.uri().authority().map(|it| it.as_str())).unwrap_or_default();
    format!("{}://{host}", if visitor.https { "https" } else { "http" })
}
