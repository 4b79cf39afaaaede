//! Posting a meeting's minutes to the workspace's chat.

use ieum_core::{Meeting, MeetingId, Right, Task, UserId};
use ieum_documents::{Document, chat_message};
use ieum_store::{Read, Webhook, WebhookFormat};

use super::{
    address::chat_at,
    sending::{self, Message},
};
use crate::{
    App,
    access::read_meeting,
    change::Change,
    error::{Rejection, Result},
    meetings::{
        contents::{Contents, read_contents},
        held,
    },
};

pub async fn is_connected(app: &App, caller: UserId, id: MeetingId) -> Result<bool> {
    let (tx, meeting) = read_meeting(app, caller, id, Right::View).await?;
    Ok(chat_of(&tx, &meeting).await?.is_some())
}

/// Posts the minutes as they are now. Returns why they did not arrive, if they did not.
pub async fn post(app: &App, caller: UserId, id: MeetingId) -> Result<Option<String>> {
    let (tx, meeting) = read_meeting(app, caller, id, Right::Manage).await?;
    let webhook = chat_of(&tx, &meeting).await?.ok_or(Rejection::NoWebhook)?;
    if meeting.is_private() {
        return Err(Rejection::PrivateMeeting.into());
    }
    let contents = read_contents(&tx, meeting, &app.durations).await?;
    contents.minutes.as_ref().ok_or(Rejection::NotReady)?;
    let message = message(app, &tx, &contents, &webhook).await?;
    drop(tx);

    let failure = sending::send(app, contents.meeting.workspace(), &webhook, message).await?;
    // A post that is waiting for the model, or for its next attempt, would only repeat this one.
    if failure.is_none() && contents.meeting.awaits_chat() {
        let mut change = Change::lock(app, id).await?;
        change.meeting.set_awaits_chat(false);
        change.commit().await?;
    }
    Ok(failure)
}

/// A chat is not sent the excerpts that a local model's minutes are to follow. So once the model is
/// through, however that went, it is sent whatever minutes stand.
pub async fn after_local_model(change: &mut Change<'_>) -> Result<()> {
    let id = change.meeting.id();
    if change.meeting.awaits_chat()
        && chat_of(&change.tx, &change.meeting).await?.is_some()
        && let Some(current) = change.tx.minutes(id, None).await?
    {
        change.meeting.announce(current.revision);
        change.tx.restart_job(id, Task::Announce).await?;
    }
    Ok(())
}

pub(super) async fn message(
    app: &App,
    tx: &Read,
    Contents { meeting, timeline, minutes, .. }: &Contents,
    webhook: &Webhook,
) -> Result<Message> {
    let time_zone = held::time_zone(tx, meeting).await?;
    let document = Document {
        title: meeting.title(),
        date: meeting.is_dated().then(|| held::date_of(meeting)),
        time_zone: Some(&time_zone),
        minutes: minutes.as_ref().map(|it| (&it.stored.minutes, it.stored.source)),
        ..Document::transcript(timeline, meeting.minutes_language())
    };
    let origin = app.options.public_url.as_ref().map(|url| url.origin().ascii_serialization());
    let link = origin.map(|origin| format!("{origin}/meetings/{}", meeting.id()));
    Ok(Message::Chat(chat_message(&document, link.as_deref(), chat_at(&webhook.url))))
}

async fn chat_of(tx: &Read, meeting: &Meeting) -> Result<Option<Webhook>> {
    Ok(tx.webhook(meeting.workspace()).await?.filter(|it| it.format == WebhookFormat::Slack))
}
