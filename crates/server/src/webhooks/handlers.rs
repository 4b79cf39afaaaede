//! A workspace's webhook. All of this is for its owners.

use axum::{Json, extract::State};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::actions;
use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::{Input, Path},
        paths::WorkspacePath,
    },
};

#[derive(Deserialize, ToSchema)]
pub struct SetWebhook {
    /// Null removes the webhook and its secret.
    #[schema(required, max_length = 2000)]
    #[serde(deserialize_with = "Option::deserialize")]
    url: Option<String>,
    /// The address as it was read, or empty for none. If it is another by now, the answer is 409.
    base_url: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct WebhookSettings {
    #[schema(required)]
    webhook: Option<Webhook>,
    /// Where the operator lets webhooks go.
    allowed_origins: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct Webhook {
    url: String,
    /// For a Standard Webhooks library to check messages with.
    secret: String,
    /// Why the last message did not arrive, if it did not.
    #[schema(required)]
    last_failure: Option<String>,
}

/// Where `minutes.ready` is sent.
#[utoipa::path(get, path = "/api/v1/workspaces/{workspace}/webhook", params(WorkspacePath), responses((status = OK, body = WebhookSettings)))]
pub async fn get_webhook(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<WorkspacePath>,
) -> Result<Json<WebhookSettings>> {
    Ok(show(&app, actions::get(&app, caller, path.workspace).await?))
}

/// Set or remove the webhook.
#[utoipa::path(put, path = "/api/v1/workspaces/{workspace}/webhook", params(WorkspacePath), request_body = SetWebhook,
    responses((status = OK, body = WebhookSettings)))]
pub async fn set_webhook(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<WorkspacePath>,
    Input(body): Input<SetWebhook>,
) -> Result<Json<WebhookSettings>> {
    Ok(show(&app, actions::set(&app, caller, path.workspace, body.base_url, body.url).await?))
}

fn show(app: &App, webhook: Option<ieum_store::Webhook>) -> Json<WebhookSettings> {
    let origins = app.options.webhook_origins.iter().map(|url| url.origin().ascii_serialization());
    Json(WebhookSettings {
        webhook: webhook.map(|it| Webhook {
            url: it.url,
            secret: it.secret,
            last_failure: it.last_failure,
        }),
        allowed_origins: origins.collect(),
    })
}
