//! A workspace's webhook, which its owners set, and posting to it by hand.

use axum::{Json, extract::State};
use ieum_store::WebhookFormat;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    actions::{self, WebhookEdit},
    chat,
};
use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::{Input, Path},
        paths::{MeetingPath, WorkspacePath},
    },
};

#[derive(Deserialize, ToSchema)]
pub struct SetWebhook {
    /// Null removes the webhook and its secret.
    #[schema(required, max_length = 2000)]
    #[serde(deserialize_with = "Option::deserialize")]
    url: Option<String>,
    /// `standard`, if not given. A chat's address that is sent back as it was shown keeps its format.
    format: Option<WebhookFormat>,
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
    /// Of a chat's address, only the origin and a mark that stands for the rest.
    url: String,
    format: WebhookFormat,
    /// For a Standard Webhooks library to check messages with.
    secret: String,
    /// Why the last message did not arrive, if it did not.
    #[schema(required)]
    last_failure: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Delivery {
    /// Why the message did not arrive, or null if it did.
    #[schema(required)]
    failure: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Chat {
    /// The workspace's webhook posts to a chat.
    connected: bool,
}

/// Where `minutes.ready`, or the minutes themselves, are sent.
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
    let edit = WebhookEdit { base_url: body.base_url, url: body.url, format: body.format };
    Ok(show(&app, actions::set(&app, caller, path.workspace, edit).await?))
}

/// Send the webhook a test message, and wait for its answer.
#[utoipa::path(post, path = "/api/v1/workspaces/{workspace}/webhook/test", params(WorkspacePath), responses((status = OK, body = Delivery)))]
pub async fn test_webhook(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<WorkspacePath>,
) -> Result<Json<Delivery>> {
    Ok(Json(Delivery { failure: actions::test(&app, caller, path.workspace).await? }))
}

/// Whether there is a chat to post this meeting's minutes to.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}/chat", params(MeetingPath), responses((status = OK, body = Chat)))]
pub async fn get_chat(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
) -> Result<Json<Chat>> {
    Ok(Json(Chat { connected: chat::is_connected(&app, caller, path.meeting).await? }))
}

/// Post the current minutes to the workspace's chat, and wait for its answer.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/chat", params(MeetingPath), responses((status = OK, body = Delivery)))]
pub async fn post_to_chat(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
) -> Result<Json<Delivery>> {
    Ok(Json(Delivery { failure: chat::post(&app, caller, path.meeting).await? }))
}

fn show(app: &App, webhook: Option<ieum_store::Webhook>) -> Json<WebhookSettings> {
    let origins = app.options.webhook_origins.iter().map(|url| url.origin().ascii_serialization());
    Json(WebhookSettings {
        webhook: webhook.map(|it| Webhook {
            url: actions::shown_url(&it),
            format: it.format,
            secret: it.secret,
            last_failure: it.last_failure,
        }),
        allowed_origins: origins.collect(),
    })
}
