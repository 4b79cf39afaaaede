//! Joins the features' routes into the API, and makes the OpenAPI file from them.

use axum::{
    Json, Router,
    http::{HeaderValue, header},
    middleware::{from_fn, from_fn_with_state},
    response::IntoResponse,
    routing::get,
};
use tower_http::{csrf::CsrfLayer, set_header::SetResponseHeaderLayer};
use utoipa::openapi::{
    ContentBuilder, Info, OpenApi, Ref, ResponseBuilder,
    security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityRequirement, SecurityScheme},
};
use utoipa_axum::router::OpenApiRouter;

use crate::{
    App,
    accounts::{self, auth},
    action_items, ask, audio, calendar,
    error::Rejection,
    events, exports,
    http::{extract, problem},
    imports, invitations, listing, mcp, meetings, minutes, notes,
    operations::{self, monitoring},
    recording, search, sharing, sign_in, speakers, terms, transcript, webhooks, workspaces,
};

/// Serves `/healthz`, `/readyz`, `/mcp` and everything under `/api/`.
pub fn router(app: App) -> Router {
    let private = private().route_layer(from_fn_with_state(app.clone(), auth::require_caller));
    let document = Json(openapi());
    Router::from(public().merge(private))
        .route("/api/v1/openapi.json", get(async move || document))
        .route("/api/{*unknown}", axum::routing::any(async || Rejection::NotFound))
        .merge(mcp::router(app.clone()))
        .merge(monitoring::health())
        .method_not_allowed_fallback(async || Rejection::MethodNotAllowed)
        .layer(CsrfLayer::new().with_rejection_response(|_| Rejection::CrossSite.into_response()))
        .layer(from_fn(extract::read_then_run))
        .layer(SetResponseHeaderLayer::if_not_present(
            header::CACHE_CONTROL,
            HeaderValue::from_static("no-store"),
        ))
        .layer(SetResponseHeaderLayer::overriding(
            header::X_CONTENT_TYPE_OPTIONS,
            HeaderValue::from_static("nosniff"),
        ))
        .with_state(app)
}

/// The routes that need a login or an API token.
fn private() -> OpenApiRouter<App> {
    accounts::routes()
        .merge(action_items::routes())
        .merge(ask::routes())
        .merge(audio::routes())
        .merge(calendar::routes())
        .merge(events::routes())
        .merge(exports::routes())
        .merge(imports::routes())
        .merge(invitations::routes())
        .merge(listing::routes())
        .merge(meetings::routes())
        .merge(minutes::routes())
        .merge(notes::routes())
        .merge(operations::routes())
        .merge(recording::routes())
        .merge(search::routes())
        .merge(sharing::routes())
        .merge(sign_in::routes())
        .merge(speakers::routes())
        .merge(terms::routes())
        .merge(transcript::routes())
        .merge(webhooks::routes())
        .merge(workspaces::routes())
}

fn public() -> OpenApiRouter<App> {
    accounts::public_routes()
        .merge(invitations::public_routes())
        .merge(operations::public_routes())
        .merge(sharing::public_routes())
        .merge(sign_in::public_routes())
}

pub fn openapi() -> OpenApi {
    #[derive(utoipa::OpenApi)]
    #[openapi(components(schemas(problem::Problem, extract::Limit, ieum_core::Gap)))]
    struct Shared;

    let shared = OpenApiRouter::with_openapi(<Shared as utoipa::OpenApi>::openapi());
    let mut api = shared.merge(public()).merge(private()).into_openapi();
    api.info = Info::new("Ieum", "1");

    let components = api.components.get_or_insert_default();
    components
        .add_security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    let cookie = ApiKey::Cookie(ApiKeyValue::new(auth::COOKIE));
    components.add_security_scheme("login", SecurityScheme::ApiKey(cookie));
    api.security =
        Some(["token", "login"].map(|name| SecurityRequirement::new(name, [""; 0])).into());

    let problem = ContentBuilder::new().schema(Some(Ref::from_schema_name("Problem"))).build();
    let problem = ResponseBuilder::new()
        .description("The request failed; `code` says why.")
        .content(problem::CONTENT_TYPE, problem)
        .build();
    for path in api.paths.paths.values_mut() {
        let methods =
            [&mut path.get, &mut path.put, &mut path.post, &mut path.patch, &mut path.delete];
        for operation in methods.into_iter().flatten() {
            operation.responses.responses.insert("default".into(), problem.clone().into());
        }
    }
    api
}
