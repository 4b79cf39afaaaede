//! Where a workspace wants to hear that minutes are ready.

use ieum_core::WorkspaceId;
use sea_orm::{entity::*, prelude::*};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::db::{
    Read, Result, Write,
    encoding::{from_word, to_word},
    tables::webhooks::{Column, Entity, Model},
};

/// The address that is told when a workspace's minutes are ready.
#[derive(Clone)]
pub struct Webhook {
    pub url: String,
    pub format: WebhookFormat,
    /// Kept as it is, since every message is signed with it.
    pub secret: String,
    /// Why the last message did not arrive, if it did not.
    pub last_failure: Option<String>,
}

/// What a webhook is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum WebhookFormat {
    /// A signed event that holds ids and no text.
    #[default]
    Standard,
    /// The minutes, as a message for Slack, Mattermost, Rocket.Chat or Discord.
    Slack,
}

impl Read {
    /// A workspace's webhook, if it has one.
    pub async fn webhook(&self, workspace: WorkspaceId) -> Result<Option<Webhook>> {
        let row = Entity::find_by_id(workspace.0).one(&self.tx).await?;
        let Some(Model { url, format, secret, last_failure, .. }) = row else { return Ok(None) };
        Ok(Some(Webhook { url, format: from_word(format)?, secret, last_failure }))
    }
}

impl Write {
    /// Replaces a workspace's webhook, or removes it.
    pub async fn set_webhook(
        &self,
        workspace: WorkspaceId,
        webhook: Option<Webhook>,
    ) -> Result<()> {
        Entity::delete_by_id(workspace.0).exec(&self.tx).await?;
        let Some(Webhook { url, format, secret, last_failure }) = webhook else { return Ok(()) };
        let format = to_word(format);
        self.insert(
            Model { workspace_id: workspace.0, url, format, secret, last_failure }
                .into_active_model(),
        )
        .await
    }

    /// Records why the last message did not arrive, or that it did.
    pub async fn set_webhook_failure(
        &self,
        workspace: WorkspaceId,
        failure: Option<String>,
    ) -> Result<()> {
        let update = Entity::update_many().col_expr(Column::LastFailure, failure.into());
        update.filter(Column::WorkspaceId.eq(workspace.0)).exec(&self.tx).await?;
        Ok(())
    }
}
