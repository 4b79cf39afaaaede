//! Giving a meeting's rows their speakers, from all of its utterances so far.

use ieum_core::{Claim, Meeting, Relabelled};
use ieum_speech::{Labels, label_meeting};
use ieum_store::Write;
use tokio::task::spawn_blocking;

use crate::{
    App,
    change::Change,
    error::{Fault, Result},
    transcript::{replacement, rows},
};

pub async fn run(app: &App, claim: &Claim) -> Result<()> {
    if claim.is_exhausted() {
        let mut change = Change::finish_job(app, claim).await?;
        change.meeting.labelling_failed();
        return change.commit().await.map(drop);
    }
    let (tx, id) = (app.db.read().await?, claim.meeting);
    let before = tx.meeting(id).await?.ok_or(Fault::MissingMeeting)?;
    let (utterances, speech) = (tx.utterances(id).await?, tx.speech(id, 0).await?);
    let remembered = match tx.preferences(before.workspace()).await?.recognises_voices() {
        true => tx.remembered_voices(before.workspace()).await?,
        false => Vec::new(),
    };
    drop(tx);

    let read = before.clone();
    let label = move || label_meeting(&read, utterances, &speech, &remembered);
    let Labels { identities, utterances, rows } = spawn_blocking(label).await?;

    // If a person has changed something meanwhile, this is dropped and the job is queued anew.
    let mut change = Change::finish_job(app, claim).await?;
    if let Some(changed) = change.meeting.labelled(&before, &identities, rows, change.clock) {
        change.tx.label_utterances(id, &utterances).await?;
        save(&change.tx, &change.meeting, &changed).await?;
    }
    change.commit().await.map(drop)
}

async fn save(tx: &Write, meeting: &Meeting, changed: &Relabelled) -> Result<()> {
    tx.save_speech(meeting.id(), &changed.rows).await?;
    if changed.split.is_empty() {
        return Ok(());
    }
    for row in &changed.split {
        rows::save_row(tx, meeting, row).await?;
    }
    rows::add_speech(tx, meeting, &changed.parts).await?;
    replacement::move_stored_citations(tx, meeting).await
}
