//! Setting where a workspace hears that minutes are ready.

use base64::{Engine, prelude::BASE64_STANDARD};
use ieum_core::{Checksum, Conflict, Role, UserId, WorkspaceId, merge_value};
use ieum_store::{Webhook, WebhookFormat};
use reqwest::Url;

use super::sending::{self, Message, SECRET_PREFIX, allowed_url};
use crate::{
    App,
    error::{Rejection, Result},
    workspaces::roles::{self, require_role},
};

/// Stands for the part of a chat's address that is not shown.
const HIDDEN: &str = "/…";

pub struct WebhookEdit {
    /// The address as the caller read it, and empty if there was none.
    pub base_url: Option<String>,
    pub url: Option<String>,
    pub format: Option<WebhookFormat>,
}

pub async fn get(app: &App, caller: UserId, id: WorkspaceId) -> Result<Option<Webhook>> {
    let tx = app.db.read().await?;
    require_role(&tx, caller, id, Role::Owner).await?;
    Ok(tx.webhook(id).await?)
}

/// A new address keeps the secret; removing the webhook drops it.
pub async fn set(
    app: &App,
    caller: UserId,
    id: WorkspaceId,
    edit: WebhookEdit,
) -> Result<Option<Webhook>> {
    let (tx, _) = roles::lock_as_owner(app, caller, id).await?;
    let old = tx.webhook(id).await?;
    let (url, format) = merge(app, old.as_ref(), edit)?;
    let new_secret =
        || format!("{SECRET_PREFIX}{}", BASE64_STANDARD.encode(rand::random::<[u8; 32]>()));
    let secret = old.map_or_else(new_secret, |old| old.secret);
    let webhook = url.map(|url| Webhook { url, format, secret, last_failure: None });
    tx.set_webhook(id, webhook.clone()).await?;
    tx.commit().await?;
    Ok(webhook)
}

/// Returns why the test message did not arrive, if it did not.
pub async fn test(app: &App, caller: UserId, id: WorkspaceId) -> Result<Option<String>> {
    let tx = app.db.read().await?;
    require_role(&tx, caller, id, Role::Owner).await?;
    let webhook = tx.webhook(id).await?.ok_or(Rejection::NoWebhook)?;
    let message = match webhook.format {
        WebhookFormat::Standard => Message::test(id, tx.clock().await?),
        WebhookFormat::Slack => Message::chat_test(tx.preferences(id).await?.language),
    };
    drop(tx);
    sending::send(app, id, &webhook, message).await
}

/// Whoever has a chat's address can post there, so only its origin is shown again. A short hash
/// follows, by which a writer learns that it has changed.
pub fn shown_url(webhook: &Webhook) -> String {
    if webhook.format == WebhookFormat::Standard {
        return webhook.url.clone();
    }
    let origin = Url::parse(&webhook.url).map(|url| url.origin().ascii_serialization());
    let hash = Checksum::of(webhook.url.as_bytes());
    format!("{}{HIDDEN}{}", origin.unwrap_or_default(), hex::encode(&hash.0[..3]))
}

/// An address that is sent back as it was shown stands for the stored one. It then keeps its format,
/// since with another it could be read.
fn merge(
    app: &App,
    old: Option<&Webhook>,
    edit: WebhookEdit,
) -> Result<(Option<String>, WebhookFormat)> {
    let stored = |url: String| match old {
        Some(old) if shown_url(old) == url => old.url.clone(),
        _ => url,
    };
    let is_hidden = edit.url.as_ref().is_some_and(|url| url.contains(HIDDEN));
    if is_hidden && edit.format == Some(WebhookFormat::Standard) {
        return Err(Rejection::field("url", "Give the whole `url` to change the format.").into());
    }
    let wanted = match edit.url.map(stored) {
        Some(url) if url.contains(HIDDEN) => return Err(Conflict.into()),
        Some(url) => Some(String::from(allowed_url(app, &url)?)),
        None => None,
    };
    let base = edit.base_url.map(|url| Some(stored(url)).filter(|url| !url.is_empty()));
    let mut url = old.map(|old| old.url.clone());
    merge_value(base, &mut url, wanted.clone())?;
    let kept = old.filter(|_| is_hidden || url != wanted).map(|old| old.format);
    Ok((url, kept.or(edit.format).unwrap_or_default()))
}
