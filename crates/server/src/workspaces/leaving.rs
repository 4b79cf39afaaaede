//! Leaving a workspace or being removed from it, and what becomes of the person's meetings.

use ieum_core::{MeetingId, Person, Role, UserId, WorkspaceId};
use ieum_store::{Grant, Owned, Read, User};

use super::{members::step_down, roles::require_role};
use crate::{
    App,
    change::Change,
    error::{Rejection, Result},
    meetings::{self, actions::MeetingEdit, transfer::Transfer},
};

/// What a person who leaves wants done with their private meetings.
#[derive(Clone, Copy)]
pub enum Parting {
    Delete,
    /// They are then like the person's other meetings.
    Share,
    Move(WorkspaceId),
}

/// What a removal would touch.
pub struct Removal {
    /// Who gets the shared meetings. With nobody, the person is the last owner and has to stay.
    pub heir: Option<Person>,
    pub meetings: Vec<Owned>,
    pub share_links: u64,
    pub invitations: usize,
}

pub async fn preview(app: &App, caller: UserId, id: WorkspaceId, user: UserId) -> Result<Removal> {
    let tx = app.db.read().await?;
    let (role, heir) = check(&tx, caller, id, user).await?;
    let invitations = match role {
        Role::Owner => tx.credentials(Grant::Invitation(id)).await?.len(),
        Role::Member => 0,
    };
    let heir = if let Some(heir) = heir { tx.user(heir).await? } else { None };
    Ok(Removal {
        heir: heir.as_ref().map(User::person),
        meetings: tx.owned_by(user, id).await?,
        share_links: tx.share_count(user, id).await?,
        invitations,
    })
}

/// With no `parting`, the private meetings stay where they are, unread, until the person returns.
pub async fn remove(
    app: &App,
    caller: UserId,
    id: WorkspaceId,
    user: UserId,
    parting: Option<Parting>,
) -> Result<()> {
    if let Some(parting) = parting {
        part_with_private_meetings(app, caller, id, user, parting).await?;
    }
    let mut tx = app.db.write().await?;
    tx.lock_workspace(id).await?;
    let (role, heir) = check(&tx, caller, id, user).await?;
    let heir = heir.ok_or(Rejection::LastOwner)?;
    if role == Role::Owner {
        step_down(&tx, id, user).await?;
    }
    // With the person's lock, they cannot start or be given a meeting that this would miss.
    tx.lock_user(user).await?;
    tx.remove_member(id, user).await?;
    for owned in tx.owned_by(user, id).await? {
        let mut change = Change::lock_in(app, tx, owned.id).await?;
        if (change.meeting.owner(), change.meeting.workspace()) == (user, id) {
            change.tx.remove_credentials(Grant::Share(owned.id), None).await?;
            change.meeting.owner_left(heir, change.clock, &app.durations);
        }
        (tx, _) = change.save().await?;
    }
    Ok(tx.commit().await?)
}

/// Those who have left private meetings behind, with how many.
pub async fn former_members(
    app: &App,
    caller: UserId,
    id: WorkspaceId,
) -> Result<Vec<(User, i64)>> {
    let tx = app.db.read().await?;
    require_role(&tx, caller, id, Role::Owner).await?;
    let mut people = Vec::new();
    for (user, count) in tx.left_behind(id).await? {
        people.extend(tx.user(user).await?.map(|user| (user, count)));
    }
    people.sort_by(|a, b| a.0.email.cmp(&b.0.email));
    Ok(people)
}

pub async fn delete_left_meetings(
    app: &App,
    caller: UserId,
    id: WorkspaceId,
    user: UserId,
) -> Result<()> {
    let tx = app.db.read().await?;
    check_has_left(&tx, caller, id, user).await?;
    let meetings = tx.owned_by(user, id).await?;
    drop(tx);
    for owned in meetings {
        let mut change = Change::lock(app, owned.id).await?;
        // The person may have come back meanwhile.
        check_has_left(&change.tx, caller, id, user).await?;
        if (change.meeting.owner(), change.meeting.workspace()) == (user, id) {
            change.meeting.delete(change.clock);
        }
        change.commit().await?;
    }
    Ok(())
}

/// One meeting at a time, as they could by hand, so that other writers get their turns. If this is
/// cut short they are still a member, and can ask again.
async fn part_with_private_meetings(
    app: &App,
    caller: UserId,
    id: WorkspaceId,
    user: UserId,
    parting: Parting,
) -> Result<()> {
    let tx = app.db.read().await?;
    let (_, heir) = check(&tx, caller, id, user).await?;
    heir.ok_or(Rejection::LastOwner)?;
    if caller != user {
        return Err(Rejection::Forbidden.into());
    }
    if let Parting::Move(to) = parting
        && (to == id || tx.role(user, to).await?.is_none())
    {
        let reason = "`move_to` is another of your workspaces.";
        return Err(Rejection::field("move_to", reason).into());
    }
    let meetings = tx.owned_by(user, id).await?;
    drop(tx);
    for owned in meetings.into_iter().filter(|it| it.private) {
        part_with(app, user, owned.id, parting).await?;
    }
    Ok(())
}

async fn part_with(app: &App, user: UserId, id: MeetingId, parting: Parting) -> Result<()> {
    let edit = match parting {
        Parting::Delete => return meetings::actions::delete(app, user, id).await,
        Parting::Share => MeetingEdit { private: Some(false), ..Default::default() },
        Parting::Move(to) => {
            let transfer = Transfer { workspace: Some(to), owner: None };
            MeetingEdit { transfer, ..Default::default() }
        }
    };
    meetings::actions::edit(app, user, id, edit).await.map(drop)
}

/// Checks that the caller may remove this member. Returns the member's role, and their heir: the
/// owner who removes them, or else the one who joined first.
async fn check(
    tx: &Read,
    caller: UserId,
    id: WorkspaceId,
    user: UserId,
) -> Result<(Role, Option<UserId>)> {
    if caller == user {
        let role = require_role(tx, caller, id, Role::Member).await?;
        return Ok((role, tx.other_owner(id, user).await?));
    }
    require_role(tx, caller, id, Role::Owner).await?;
    Ok((tx.role(user, id).await?.ok_or(Rejection::NotFound)?, Some(caller)))
}

async fn check_has_left(tx: &Read, caller: UserId, id: WorkspaceId, user: UserId) -> Result<()> {
    require_role(tx, caller, id, Role::Owner).await?;
    if tx.role(user, id).await?.is_some() { Err(Rejection::NotFound.into()) } else { Ok(()) }
}
