//! Who may read or change a meeting.

use ieum_core::{Denial, Meeting, MeetingId, Right, UserId};
use ieum_store::Read;

use crate::{
    App,
    error::{Rejection, Result},
};

/// A meeting, and the snapshot to read the rest of it from.
pub async fn read_meeting(
    app: &App,
    caller: UserId,
    id: MeetingId,
    right: Right,
) -> Result<(Read, Meeting)> {
    let tx = app.db.read().await?;
    let meeting = tx.meeting(id).await?.ok_or(Rejection::NotFound)?;
    authorise(&tx, caller, &meeting, right).await?;
    Ok((tx, meeting))
}

pub async fn authorise(tx: &Read, caller: UserId, meeting: &Meeting, right: Right) -> Result<()> {
    let role = tx.role(caller, meeting.workspace()).await?;
    let right = match right {
        Right::Edit => right.under(&tx.preferences(meeting.workspace()).await?),
        Right::Deliver
            if caller != meeting.owner() && !meeting.awaits_recorders_outbox(tx.clock().await?) =>
        {
            Right::Change
        }
        _ => right,
    };
    Ok(meeting.allows(caller, role, right).map_err(Rejection::from)?)
}

impl From<Denial> for Rejection {
    fn from(denial: Denial) -> Self {
        match denial {
            Denial::Hidden => Self::NotFound,
            Denial::Forbidden => Self::Forbidden,
        }
    }
}
