//! Opening a meeting's event stream.

use futures_util::{Stream, StreamExt, stream};
use ieum_core::{CredentialId, MeetingId, UserId};

use super::{
    announcer,
    streams::{MeetingEvent, Opened},
};
use crate::{App, error::Result, meetings};

/// The stream ends when the caller loses access, or the server shuts down.
pub async fn open(
    app: &App,
    caller: UserId,
    credential: CredentialId,
    id: MeetingId,
) -> Result<impl Stream<Item = MeetingEvent> + use<>> {
    let snapshot = meetings::actions::get(app, caller, id).await?;
    let Opened { mut events, is_first } =
        app.streams.open(id, caller, credential, app.options.stream_limits)?;
    if is_first {
        announcer::start(app, id, &snapshot);
    }
    let events = stream::poll_fn(move |context| events.poll_recv(context));
    Ok(events.take_until(app.streams.shutdown.clone().cancelled_owned()))
}
