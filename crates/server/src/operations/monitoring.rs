//! Health checks for load balancers, and metrics for Prometheus.

use std::time::Duration;

use axum::{
    Router,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
    routing::get,
};
use tokio::time::timeout;

use crate::{App, accounts::users, error::Result};

const READY_WITHIN: Duration = Duration::from_secs(3);

/// `/metrics`, `/healthz` and `/readyz`, for an address that the public does not reach.
pub fn monitoring_router(app: App) -> Router {
    health().route("/metrics", get(get_metrics)).with_state(app)
}

pub fn health() -> Router<App> {
    Router::new().route("/healthz", get(async || "ok\n")).route("/readyz", get(get_readiness))
}

/// Whether a chunk could be acknowledged now. Speech is left out, since recording works without it.
async fn get_readiness(State(app): State<App>) -> (StatusCode, &'static str) {
    async fn answers<T>(check: impl Future<Output = Result<T>>) -> bool {
        matches!(timeout(READY_WITHIN, check).await, Ok(Ok(_)))
    }
    let store = async { Ok(app.objects.ping().await?) };
    match tokio::join!(answers(users::setup_needed(&app)), answers(store)) {
        (true, true) => (StatusCode::OK, "ok\n"),
        (false, _) => (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n"),
        (_, false) => (StatusCode::SERVICE_UNAVAILABLE, "the object store does not answer\n"),
    }
}

async fn get_metrics(State(app): State<App>) -> impl IntoResponse {
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, format)], app.metrics.render(&app.db).await)
}
