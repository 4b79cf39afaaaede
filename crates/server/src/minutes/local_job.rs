//! One request to the local language model, towards minutes that follow a meeting's excerpts.

use std::time::Duration;

use ieum_core::{Claim, Meeting, Minutes, MinutesSource, ModelMinutesFailure};
use ieum_minutes::{Draft, Material, Step};

use super::{local_model, write_job::store};
use crate::{
    App,
    change::Change,
    error::{Fault, Result},
    meetings::contents::{Contents, read_contents},
    webhooks::chat,
};

/// How soon a request that nobody wants any more gives way to the next.
const CHECK_EVERY: Duration = Duration::from_secs(5);

enum Outcome {
    Draft(Draft),
    Written(Minutes),
    /// With no failure, the operator has turned the model off.
    GiveUp(Option<ModelMinutesFailure>),
}

pub async fn run(app: &App, claim: &Claim) -> Result<()> {
    let tx = app.db.read().await?;
    let read = tx.meeting(claim.meeting).await?.ok_or(Fault::MissingMeeting)?;
    if !read.is_due(claim.task, tx.clock().await?, &app.durations) {
        drop(tx);
        return Change::finish_job(app, claim).await?.commit().await.map(drop);
    }
    let preferences = tx.preferences(read.workspace()).await?;
    let draft = tx.draft(read.id()).await?.unwrap_or_default();
    let Contents { timeline, notes, .. } = read_contents(&tx, read.clone(), &app.durations).await?;
    drop(tx);

    let material = Material {
        rows: &timeline.rows,
        speakers: &timeline.speakers,
        notes: &notes,
        language: read.minutes_language(),
        template: read.template().unwrap_or(&preferences.template),
    };
    let outcome = tokio::select! {
        outcome = ask(app, claim, &material, draft) => outcome?,
        () = outdated(app, &read) => {
            return Change::finish_job(app, claim).await?.commit().await.map(drop);
        }
    };
    let percent = if let Outcome::Draft(draft) = &outcome { draft.percent(&material) } else { 0 };

    let mut change = Change::finish_job(app, claim).await?;
    match outcome {
        // After a correction the job is queued anew, and after late audio it follows new excerpts.
        _ if !change.meeting.calls_for_same_model_minutes(&read) => {}
        Outcome::Draft(draft) => {
            change.tx.save_draft(read.id(), &draft).await?;
            change.meeting.model_minutes_advanced(percent);
        }
        Outcome::Written(minutes) => {
            store(&mut change, minutes, MinutesSource::Model).await?;
            change.meeting.end_model_minutes(None);
            chat::after_local_model(&mut change).await?;
        }
        Outcome::GiveUp(failure) => {
            change.tx.remove_draft(read.id()).await?;
            change.meeting.end_model_minutes(failure);
            chat::after_local_model(&mut change).await?;
        }
    }
    change.commit().await.map(drop)
}

/// Returns once the meeting calls for other minutes than it did when it was `read`, or for none.
async fn outdated(app: &App, read: &Meeting) {
    loop {
        tokio::time::sleep(CHECK_EVERY).await;
        let now = async { app.db.read().await?.meeting(read.id()).await };
        if let Ok(Some(now)) = now.await
            && !now.calls_for_same_model_minutes(read)
        {
            return;
        }
    }
}

async fn ask(app: &App, claim: &Claim, material: &Material<'_>, draft: Draft) -> Result<Outcome> {
    let Some(writer) = local_model::own_writer(app) else {
        return Ok(Outcome::GiveUp(local_model::obstacle(app)));
    };
    if claim.is_exhausted() {
        return Ok(Outcome::GiveUp(Some(ModelMinutesFailure::Crashed)));
    }
    if material.rows.iter().all(|row| row.text().is_none()) {
        return Ok(Outcome::GiveUp(None));
    }
    match writer.step(material, draft.clone()).await {
        Ok(Step::More(draft)) => Ok(Outcome::Draft(draft)),
        Ok(Step::Done(minutes)) => Ok(Outcome::Written(minutes)),
        Err(error) if claim.is_last_attempt() => {
            tracing::warn!(%error, meeting = %claim.meeting, "giving the local language model up");
            let give_up = Outcome::GiveUp(Some(local_model::failure(&error)));
            Ok(draft.into_minutes(material).map_or(give_up, Outcome::Written))
        }
        // Unlike a service that is away, it does not come back by being waited for.
        Err(error) => Err(Fault::Internal(error.to_string()).into()),
    }
}
