//! Telling a workspace's webhook that minutes are ready.

use ieum_core::{Claim, Meeting};
use ieum_store::{Read, Webhook, WebhookFormat};

use super::{
    chat,
    sending::{Message, send},
};
use crate::{
    App,
    change::Change,
    error::{Fault, Result},
    meetings::contents::read_contents,
};

pub async fn run(app: &App, claim: &Claim) -> Result<()> {
    let tx = app.db.read().await?;
    let meeting = tx.meeting(claim.meeting).await?.ok_or(Fault::MissingMeeting)?;
    let webhook = tx.webhook(meeting.workspace()).await?;
    let webhook = webhook.filter(|_| !meeting.is_private() && !claim.is_exhausted());
    let waits_for_model = meeting.expects_model_minutes()
        && webhook.as_ref().is_some_and(|it| it.format == WebhookFormat::Slack);
    let message = match &webhook {
        Some(webhook) if !waits_for_model => message(app, &tx, &meeting, webhook).await?,
        _ => None,
    };
    drop(tx);

    if let Some((webhook, message)) = webhook.zip(message)
        && let Some(failure) = send(app, meeting.workspace(), &webhook, message).await?
    {
        return Err(Fault::Internal(format!("webhook: {failure}")).into());
    }
    let mut change = Change::finish_job(app, claim).await?;
    let is_due_by_now = waits_for_model && !change.meeting.expects_model_minutes();
    if let Some(revision) = meeting.unannounced().filter(|_| !is_due_by_now) {
        change.meeting.announced(revision);
    }
    if !waits_for_model && change.meeting.unannounced().is_none() {
        change.meeting.set_awaits_chat(false);
    }
    change.commit().await.map(drop)
}

/// A chat gets the minutes as they are by now, unless they are empty.
async fn message(
    app: &App,
    tx: &Read,
    meeting: &Meeting,
    webhook: &Webhook,
) -> Result<Option<Message>> {
    let Some(revision) = meeting.unannounced() else { return Ok(None) };
    if webhook.format == WebhookFormat::Standard {
        return Ok(Some(Message::minutes_ready(meeting, revision, tx.clock().await?)));
    }
    if !meeting.awaits_chat() {
        return Ok(None);
    }
    let contents = read_contents(tx, meeting.clone(), &app.durations).await?;
    if contents.minutes.as_ref().is_none_or(|it| it.stored.minutes.items().next().is_none()) {
        return Ok(None);
    }
    chat::message(app, tx, &contents, webhook).await.map(Some)
}
