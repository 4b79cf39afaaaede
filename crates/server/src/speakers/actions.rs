//! Naming and merging speakers, and giving them rows.

use std::collections::{BTreeMap, BTreeSet};

use ieum_core::{
    Meeting, MeetingId, Naming, Person, Refusal, Right, RowId, Speaker, SpeakerId, UserId,
    WorkspaceId,
};
use ieum_store::Read;

use super::names;
use crate::{
    App,
    change::Change,
    error::{Rejection, Result},
    minutes::revisions,
    transcript::rows,
    validation::check_size,
};

const MAX_ROWS_AT_ONCE: usize = 1000;

/// Who a person says that a speaker is. With neither, the speaker has no name.
pub struct Identity {
    /// The member's own, if not given.
    pub name: Option<String>,
    pub user: Option<UserId>,
}

pub async fn add(app: &App, caller: UserId, id: MeetingId, who: Identity) -> Result<Speaker> {
    let mut change = Change::begin_as(app, caller, id, Right::Edit).await?;
    let naming = naming(&change.tx, &change.meeting, who).await?;
    let speaker = change.meeting.add_speaker(naming)?;
    change.commit().await?;
    Ok(speaker)
}

pub async fn edit(
    app: &App,
    caller: UserId,
    id: MeetingId,
    speaker: SpeakerId,
    who: Option<Identity>,
    merge_into: Option<SpeakerId>,
) -> Result<()> {
    let mut change = Change::begin_as(app, caller, id, Right::Edit).await?;
    let (tx, meeting) = (&change.tx, &mut change.meeting);
    meeting.resolve_speaker(speaker).ok_or(Refusal::UnknownSpeaker)?;
    if let Some(into) = merge_into {
        meeting.merge_speakers(speaker, into)?;
    }
    if let Some(who) = who {
        meeting.name_speaker(speaker, naming(tx, meeting, who).await?)?;
    }
    let rows = meeting.follow_merges(tx.speech(id, meeting.speech_discarded()).await?);
    tx.save_speech(id, &rows).await?;
    change.commit().await.map(drop)
}

pub async fn assign(
    app: &App,
    caller: UserId,
    id: MeetingId,
    rows: &[RowId],
    speaker: Option<SpeakerId>,
) -> Result<()> {
    let mut change = Change::begin_as(app, caller, id, Right::Edit).await?;
    check_size("rows", rows.len(), MAX_ROWS_AT_ONCE)?;
    assign_rows(&mut change, rows, speaker).await?;
    change.commit().await.map(drop)
}

/// A row that has been split since it was read stands for its parts.
pub async fn assign_rows(
    change: &mut Change<'_>,
    ids: &[RowId],
    speaker: Option<SpeakerId>,
) -> Result<()> {
    let (tx, meeting) = (&change.tx, &mut change.meeting);
    let numbers: Option<BTreeSet<_>> = ids.iter().map(RowId::speech_number).collect();
    let numbers = Vec::from_iter(numbers.ok_or(Refusal::UnknownRow)?);
    let named = tx.speech_numbered(meeting.id(), meeting.speech_discarded(), &numbers).await?;
    if named.len() < numbers.len() {
        return Err(Refusal::UnknownRow.into());
    }
    let mut chosen = BTreeMap::new();
    for row in named {
        let parts = rows::parts_of(tx, meeting, &row).await?.unwrap_or_else(|| vec![row]);
        chosen.extend(parts.into_iter().map(|part| (part.number, part)));
    }
    let mut chosen = Vec::from_iter(chosen.into_values());
    meeting.assign(&mut chosen, speaker)?;
    if meeting.ended_at().is_some() {
        let (meeting, before) =
            (&*meeting, tx.speech(meeting.id(), meeting.speech_discarded()).await?);
        revisions::amend_all(tx, meeting, |it| meeting.pass_on_actions(it, &before, &chosen))
            .await?;
    }
    Ok(tx.save_speech(meeting.id(), &chosen).await?)
}

/// Whether this workspace's meetings have their speakers told apart on this server.
pub async fn are_labelled(app: &App, tx: &Read, workspace: WorkspaceId) -> Result<bool> {
    Ok(app.options.diarizer.is_some() && tx.preferences(workspace).await?.label_speakers)
}

/// For a workspace that has turned speakers off: its meetings' voiceprints go now.
pub async fn stop_hearing(app: &App, workspace: WorkspaceId) -> Result<()> {
    let meetings = app.db.read().await?.meetings_with_voiceprints(workspace).await?;
    for id in meetings {
        let mut change = Change::lock(app, id).await?;
        change.meeting.stop_hearing();
        change.commit().await?;
    }
    Ok(())
}

async fn naming(tx: &Read, meeting: &Meeting, who: Identity) -> Result<Naming> {
    let name = who.name.as_deref().map(names::tidy).transpose()?.flatten();
    let Some(user) = who.user else { return Ok(name.map_or(Naming::Unknown, Naming::Name)) };
    let member = tx.role(user, meeting.workspace()).await?.and(tx.user(user).await?);
    let invalid =
        || Rejection::field("user_id", "`user_id` is no member of the meeting's workspace.");
    let person = member.ok_or_else(invalid)?.person();
    Ok(Naming::Member(Person { name: name.unwrap_or(person.name), ..person }))
}
