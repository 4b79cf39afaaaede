//! One step of a capture's transcription by the live model: the next clip of its stored audio.

use ieum_core::{CaptureId, Claim, Pass, RetranscriptionFailure};
use ieum_speech::{Clip, Heard, Listener, MAX_STEP, Request, SpeechError};

use super::{
    clip::{Cut, first_clip},
    guesser::Guesser,
    writing::{is_still_wanted, request, vocabulary, write_down},
};
use crate::{
    App,
    audio::stretch,
    change::Change,
    error::{Fault, Result},
};

enum Step {
    /// For the rest of a sentence, perhaps with a guess at its start.
    Wait(Option<String>),
    Heard(Heard),
    NoSuchModel,
    GiveUp,
}

/// There is a `guesser` if a core is free for a sentence that is not finished.
pub async fn run(
    app: &App,
    listener: &Listener,
    claim: &Claim,
    pass: Pass,
    id: CaptureId,
    guesser: Option<&Guesser>,
) -> Result<()> {
    let tx = app.db.read().await?;
    let before = tx.meeting(claim.meeting).await?.ok_or(Fault::MissingMeeting)?;
    let clock = tx.clock().await?;
    let vocabulary = vocabulary(&tx, &before).await?;
    drop(tx);
    if let Some(engine) = app.options.final_engine.as_ref().filter(|_| before.wants_final_pass()) {
        let mut change = Change::finish_job(app, claim).await?;
        change.meeting.begin_final_pass(engine.wait, change.clock);
        return change.commit().await.map(drop);
    }
    let next = before
        .capture(id)
        .ok()
        .filter(|_| before.final_model_writes() != Some(pass))
        .and_then(|it| it.next_stretch(pass, MAX_STEP, clock, &app.durations));
    let Some(stretch) = next.filter(|next| before.awaits_text(pass, id, &next.range)) else {
        return Change::finish_job(app, claim).await?.commit().await.map(drop);
    };

    let (step, range) = if claim.is_past_exhausted() {
        (Step::GiveUp, stretch.range)
    } else {
        match first_clip(app, listener, before.id(), id, &stretch).await? {
            Cut::Damaged(stored) => {
                return stretch::finish_at_damage(app, claim, id, &stored).await;
            }
            Cut::TooShort(audio) => {
                let guess = listener.guess(claim.fence.attempt, audio, before.language());
                match guesser.filter(|_| before.open_capture().is_some_and(|it| it.id == id)) {
                    Some(guesser) => (Step::Wait(guesser.try_to(guess).await), stretch.range),
                    None => (Step::Wait(None), stretch.range),
                }
            }
            Cut::Clip(_, range) if claim.is_exhausted() => (Step::GiveUp, range),
            Cut::Clip(clip, range) => {
                let request = request(&before, pass, vocabulary);
                (listen(listener, claim, pass, &clip, request).await?, range)
            }
        }
    };

    let mut change = Change::finish_job(app, claim).await?;
    match step {
        _ if !is_still_wanted(&change.meeting, &before, pass, id, &range) => {}
        Step::Wait(guess) => {
            change.meeting.listened(id, range.end)?;
            guess.map(|words| change.meeting.guessed(id, words)).transpose()?;
        }
        Step::Heard(heard) => write_down(app, &mut change, pass, id, range, heard).await?,
        Step::NoSuchModel => change.meeting.retranscription_failed(RetranscriptionFailure::Model),
        Step::GiveUp => change.meeting.transcription_failed(pass, id, range)?,
    }
    change.commit().await.map(drop)
}

async fn listen(
    listener: &Listener,
    claim: &Claim,
    pass: Pass,
    clip: &Clip,
    request: Request,
) -> Result<Step> {
    let attempt = claim.fence.attempt;
    let heard = match listener.transcribe(attempt, clip, &request).await {
        Err(SpeechError::ModelNotOffered | SpeechError::ModelUnusable) => match pass {
            Pass::Again => return Ok(Step::NoSuchModel),
            // Late audio is better off with the default model than with none.
            Pass::First => {
                listener.transcribe(attempt, clip, &Request { model: None, ..request }).await
            }
        },
        heard => heard,
    };
    Ok(Step::Heard(heard?))
}
