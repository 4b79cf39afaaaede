//! Sending one message to a webhook. Nothing here names the address in an error: its path may be a secret.

use std::time::Duration;

use base64::{Engine, prelude::BASE64_STANDARD};
use hmac::{Hmac, KeyInit, Mac};
use ieum_core::{Language, Meeting, Timestamp, WorkspaceId};
use ieum_http::ClientBuilder;
use ieum_store::Webhook;
use reqwest::{Url, header};
use serde_json::{Value, json};
use sha2::Sha256;
use uuid::Uuid;

use super::address;
use crate::{
    App,
    error::{Rejection, Result},
    validation::{MAX_TEXT_CHARS, check_text},
};

pub const SECRET_PREFIX: &str = "whsec_";
const TIME_LIMIT: Duration = Duration::from_secs(15);

pub enum Message {
    /// Signed as Standard Webhooks describes. It holds ids and no text; its receiver fetches what it
    /// may see.
    Event {
        id: String,
        kind: &'static str,
        at: Timestamp,
        data: Value,
    },
    Chat(String),
}

impl Message {
    pub fn minutes_ready(meeting: &Meeting, revision: i32, at: Timestamp) -> Self {
        let id = format!("msg_{}_{revision}", meeting.id().0.simple());
        let data = json!({ "meeting_id": meeting.id(), "workspace_id": meeting.workspace(), "revision": revision });
        Self::Event { id, kind: "minutes.ready", at, data }
    }

    pub fn test(workspace: WorkspaceId, at: Timestamp) -> Self {
        let id = format!("msg_{}", Uuid::new_v4().simple());
        Self::Event { id, kind: "test", at, data: json!({ "workspace_id": workspace }) }
    }

    /// In both languages for a workspace that has chosen none.
    pub fn chat_test(language: Option<Language>) -> Self {
        let korean = "이음에서 보낸 테스트 메시지입니다. 회의록이 완성되면 여기에 게시됩니다.";
        let english = "This is a test from Ieum. Minutes will be posted here.";
        Self::Chat(match language {
            Some(language) if language == Language::KOREAN => korean.into(),
            Some(_) => english.into(),
            None => format!("{english}\n{korean}"),
        })
    }
}

/// Records how it went for the workspace's owners. Returns why it did not arrive, if it did not.
pub async fn send(
    app: &App,
    workspace: WorkspaceId,
    webhook: &Webhook,
    message: Message,
) -> Result<Option<String>> {
    let failure = post(app, webhook, message).await.err();
    let tx = app.db.write().await?;
    tx.set_webhook_failure(workspace, failure.clone()).await?;
    tx.commit().await?;
    Ok(failure)
}

/// Without this, any workspace's owner could make the server call into its own network.
pub fn allowed_url(app: &App, url: &str) -> Result<Url> {
    check_text("url", url, MAX_TEXT_CHARS)?;
    let allowed =
        |url: &Url| app.options.webhook_origins.iter().any(|it| it.origin() == url.origin());
    Url::parse(url.trim()).ok().filter(allowed).ok_or(Rejection::WebhookNotAllowed.into())
}

async fn post(app: &App, webhook: &Webhook, message: Message) -> Result<(), String> {
    let mut url = allowed_url(app, &webhook.url).map_err(|error| error.to_string())?;
    let (headers, body) = match message {
        Message::Chat(text) => {
            url = address::for_slack_messages(url);
            (Vec::new(), json!({ "text": text }).to_string())
        }
        Message::Event { id, kind, at, data } => {
            let time = jiff::Timestamp::from_millisecond(at.0).unwrap_or_default();
            let body = json!({ "type": kind, "timestamp": time.to_string(), "data": data });
            let (body, seconds) = (body.to_string(), time.as_second().to_string());
            let signature = sign(&webhook.secret, &format!("{id}.{seconds}.{body}"))?;
            let headers = [
                ("webhook-id", id),
                ("webhook-timestamp", seconds),
                ("webhook-signature", signature),
            ];
            (headers.into(), body)
        }
    };
    let request = async {
        // It follows no redirect, which could lead to an address that the operator has not allowed.
        let client = ClientBuilder::new(TIME_LIMIT).build()?;
        let mut request = client.post(url).header(header::CONTENT_TYPE, "application/json");
        for (name, value) in headers {
            request = request.header(name, value);
        }
        request.body(body).send().await
    };
    match request.await {
        Ok(answer) if answer.status().is_success() => Ok(()),
        Ok(answer) => Err(format!("HTTP {}", answer.status().as_u16())),
        Err(error) if error.is_timeout() => Err("timed out".into()),
        Err(_) => Err("cannot connect".into()),
    }
}

fn sign(secret: &str, content: &str) -> Result<String, &'static str> {
    let key = BASE64_STANDARD.decode(secret.trim_start_matches(SECRET_PREFIX));
    let mac = Hmac::<Sha256>::new_from_slice(&key.map_err(|_| "the secret is damaged")?);
    let mac = mac.expect("HMAC takes a key of any length").chain_update(content);
    Ok(format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes())))
}
