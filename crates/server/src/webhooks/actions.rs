//! Setting where a workspace hears that minutes are ready.

use base64::{Engine, prelude::BASE64_STANDARD};
use ieum_core::{Role, UserId, WorkspaceId, merge_value};
use ieum_store::Webhook;
use reqwest::Url;

use crate::{
    App,
    error::{Rejection, Result},
    validation::{MAX_TEXT_CHARS, check_text},
    workspaces::roles::{self, require_role},
};

pub const SECRET_PREFIX: &str = "whsec_";

pub async fn get(app: &App, caller: UserId, id: WorkspaceId) -> Result<Option<Webhook>> {
    let tx = app.db.read().await?;
    require_role(&tx, caller, id, Role::Owner).await?;
    Ok(tx.webhook(id).await?)
}

/// A new address keeps the secret; removing the webhook drops it. `base` is the address as the
/// caller read it, and empty if there was none.
pub async fn set(
    app: &App,
    caller: UserId,
    id: WorkspaceId,
    base: Option<String>,
    wanted: Option<String>,
) -> Result<Option<Webhook>> {
    let (tx, _) = roles::lock_as_owner(app, caller, id).await?;
    let wanted = wanted.map(|url| allowed_url(app, &url)).transpose()?;
    let (mut url, secret) = tx.webhook(id).await?.map(|old| (old.url, old.secret)).unzip();
    let base = base.map(|url| Some(url).filter(|url| !url.is_empty()));
    merge_value(base, &mut url, wanted.map(String::from))?;
    let new_secret =
        || format!("{SECRET_PREFIX}{}", BASE64_STANDARD.encode(rand::random::<[u8; 32]>()));
    let secret = secret.unwrap_or_else(new_secret);
    let webhook = url.map(|url| Webhook { url, secret, last_failure: None });
    tx.set_webhook(id, webhook.clone()).await?;
    tx.commit().await?;
    Ok(webhook)
}

/// Without this, any workspace's owner could make the server call into its own network.
pub fn allowed_url(app: &App, url: &str) -> Result<Url> {
    check_text("url", url, MAX_TEXT_CHARS)?;
    let allowed =
        |url: &Url| app.options.webhook_origins.iter().any(|it| it.origin() == url.origin());
    Url::parse(url.trim()).ok().filter(allowed).ok_or(Rejection::WebhookNotAllowed.into())
}
