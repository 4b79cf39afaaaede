//! One step of the final pass, and giving that pass up when its time is over.

use std::sync::Arc;

use ieum_core::{
    CaptureId, Claim, FINAL_STEP, FinalPassFailure, Meeting, Millis, ModelDownload, Pass, Stretch,
};
use ieum_speech::{Engine, Listener, MAX_STEP, SpeechError};
use tokio::sync::watch;

use super::{
    clip::{Cut, first_clip},
    writing::{is_still_wanted, request, vocabulary, write_down},
};
use crate::{
    App,
    audio::stretch,
    change::Change,
    error::{Fault, Result},
};

const _: () = assert!(FINAL_STEP.0 == MAX_STEP.0, "a whole step always has a clip");

/// What this process makes final transcripts with.
pub struct FinalEngine {
    /// None if the machine has too little memory for it.
    pub engine: Option<Arc<dyn Engine>>,
    /// The model that it is fetching.
    pub download: watch::Receiver<Option<ModelDownload>>,
    /// How long it may keep a meeting waiting.
    pub wait: Millis,
}

pub async fn run(app: &App, live: &Listener, claim: &Claim, id: CaptureId) -> Result<()> {
    let engine = match app.options.final_engine.as_ref().map(|it| it.engine.clone()) {
        None => return give_up(app, claim, FinalPassFailure::Model).await,
        Some(None) => return give_up(app, claim, FinalPassFailure::Memory).await,
        Some(_) if claim.is_exhausted() => {
            return give_up(app, claim, FinalPassFailure::Engine).await;
        }
        Some(Some(engine)) => engine,
    };
    let tx = app.db.read().await?;
    let before = tx.meeting(claim.meeting).await?.ok_or(Fault::MissingMeeting)?;
    let clock = tx.clock().await?;
    let vocabulary = vocabulary(&tx, &before).await?;
    drop(tx);
    let next = |meeting: &Meeting| -> Option<(Pass, Stretch)> {
        let stretch = meeting.next_final_stretch(meeting.capture(id).ok()?, clock, &app.durations);
        meeting.final_model_writes().zip(stretch)
    };
    let Some((pass, stretch)) = next(&before) else {
        return Change::finish_job(app, claim).await?.commit().await.map(drop);
    };

    let listener = Listener { engine, witness: live.witness.clone() };
    let (clip, range) = match first_clip(app, &listener, before.id(), id, &stretch).await? {
        Cut::Clip(clip, range) => (clip, range),
        Cut::Damaged(stored) => return stretch::finish_at_damage(app, claim, id, &stored).await,
        Cut::TooShort(_) => {
            return Err(Fault::Internal("a whole step had no clip".into()).into());
        }
    };
    let request = request(&before, pass, vocabulary);
    let heard = match listener.transcribe(claim.fence.attempt, &clip, &request).await {
        Err(SpeechError::ModelUnusable) => None,
        heard => Some(heard?),
    };

    let mut change = Change::finish_job(app, claim).await?;
    if is_still_wanted(&change.meeting, &before, pass, id, &range) {
        change.meeting.final_step_taken(change.clock);
        match heard {
            Some(heard) => write_down(app, &mut change, pass, id, range, heard).await?,
            None => change.meeting.final_model_missing(change.clock),
        }
    }
    change.commit().await.map(drop)
}

/// The time in which the server was away is not held against the final pass.
pub async fn at_deadline(app: &App, claim: &Claim) -> Result<()> {
    if !claim.follows_downtime() {
        return give_up(app, claim, FinalPassFailure::Wait).await;
    }
    let mut change = Change::finish_job(app, claim).await?;
    change.meeting.restart_final_wait(change.clock);
    change.commit().await.map(drop)
}

/// Only if the job is still due: its deadline may have moved, or its pass be over.
async fn give_up(app: &App, claim: &Claim, failure: FinalPassFailure) -> Result<()> {
    let mut change = Change::finish_job(app, claim).await?;
    if change.meeting.is_due(claim.task, change.clock, &app.durations) {
        change.meeting.give_up_final_pass(failure);
    }
    change.commit().await.map(drop)
}
