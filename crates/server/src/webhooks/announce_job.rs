//! Telling a workspace's webhook that minutes are ready, signed as Standard Webhooks describes.

use std::time::Duration;

use base64::{Engine, prelude::BASE64_STANDARD};
use hmac::{Hmac, KeyInit, Mac};
use ieum_core::{Claim, Meeting, Timestamp};
use ieum_http::ClientBuilder;
use ieum_store::Webhook;
use reqwest::header;
use serde_json::json;
use sha2::Sha256;

use super::actions::{self, SECRET_PREFIX};
use crate::{
    App,
    change::Change,
    error::{Fault, Result},
};

const TIME_LIMIT: Duration = Duration::from_secs(15);

pub async fn run(app: &App, claim: &Claim) -> Result<()> {
    let tx = app.db.read().await?;
    let meeting = tx.meeting(claim.meeting).await?.ok_or(Fault::MissingMeeting)?;
    let (webhook, clock) = (tx.webhook(meeting.workspace()).await?, tx.clock().await?);
    drop(tx);

    let wanted = webhook.filter(|_| !meeting.is_private() && !claim.is_exhausted());
    if let Some((webhook, revision)) = wanted.zip(meeting.unannounced()) {
        let failure = send(app, &webhook, &meeting, revision, clock).await.err();
        let tx = app.db.write().await?;
        tx.set_webhook_failure(meeting.workspace(), failure.clone()).await?;
        tx.commit().await?;
        if let Some(failure) = failure {
            return Err(Fault::Internal(format!("webhook: {failure}")).into());
        }
    }
    let mut change = Change::finish_job(app, claim).await?;
    if let Some(revision) = meeting.unannounced() {
        change.meeting.announced(revision);
    }
    change.commit().await.map(drop)
}

/// The message holds ids and no text; its receiver fetches what it may see. A failure does not name
/// the address, whose path may be a secret.
async fn send(
    app: &App,
    webhook: &Webhook,
    meeting: &Meeting,
    revision: i32,
    clock: Timestamp,
) -> Result<(), String> {
    let url = actions::allowed_url(app, &webhook.url).map_err(|error| error.to_string())?;
    let time = jiff::Timestamp::from_millisecond(clock.0).unwrap_or_default();
    let data = json!({ "meeting_id": meeting.id(), "workspace_id": meeting.workspace(), "revision": revision });
    let body =
        json!({ "type": "minutes.ready", "timestamp": time.to_string(), "data": data }).to_string();
    let (id, seconds) = (format!("msg_{}_{revision}", meeting.id().0.simple()), time.as_second());

    let key = BASE64_STANDARD.decode(webhook.secret.trim_start_matches(SECRET_PREFIX));
    let mac = Hmac::<Sha256>::new_from_slice(&key.map_err(|_| "the secret is damaged")?);
    let mac =
        mac.expect("HMAC takes a key of any length").chain_update(format!("{id}.{seconds}.{body}"));
    let signature = format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes()));

    let request = async {
        // It follows no redirect, which could lead to an address that the operator has not allowed.
        let client = ClientBuilder::new(TIME_LIMIT).build()?;
        let request = client.post(url).header(header::CONTENT_TYPE, "application/json");
        let request = request.header("webhook-id", id).header("webhook-timestamp", seconds);
        request.header("webhook-signature", signature).body(body).send().await
    };
    match request.await {
        Ok(answer) if answer.status().is_success() => Ok(()),
        Ok(answer) => Err(format!("HTTP {}", answer.status().as_u16())),
        Err(error) if error.is_timeout() => Err("timed out".into()),
        Err(_) => Err("cannot connect".into()),
    }
}
