//! One step of a capture's transcription: the next passage of its stored audio.

use std::ops::Range;

use ieum_core::{CaptureId, Claim, Meeting, Pass, RetranscriptionFailure, Samples};
use ieum_speech::{Heard, Listener, MAX_STEP, Passage, Request, SpeechError};

use super::{
    passage::{Cut, first_passage},
    rows,
};
use crate::{
    App,
    audio::stretch,
    change::Change,
    error::{Fault, Result},
};

enum Step {
    /// For the rest of a sentence.
    Wait,
    Heard(Heard),
    NoSuchModel,
    GiveUp,
}

pub async fn run(
    app: &App,
    listener: &Listener,
    claim: &Claim,
    pass: Pass,
    id: CaptureId,
) -> Result<()> {
    let tx = app.db.read().await?;
    let before = tx.meeting(claim.meeting).await?.ok_or(Fault::MissingMeeting)?;
    let clock = tx.clock().await?;
    let vocabulary = tx.preferences(before.workspace()).await?.vocabulary;
    drop(tx);
    let next = before
        .capture(id)
        .ok()
        .and_then(|it| it.next_stretch(pass, MAX_STEP, clock, &app.durations));
    let Some(stretch) = next.filter(|next| before.awaits_text(pass, id, &next.range)) else {
        return Change::finish_job(app, claim).await?.commit().await.map(drop);
    };

    let (step, range) = if claim.is_past_exhausted() {
        (Step::GiveUp, stretch.range)
    } else {
        match first_passage(app, listener, before.id(), id, &stretch).await? {
            Cut::Damaged(stored) => {
                return stretch::finish_at_damage(app, claim, id, &stored).await;
            }
            Cut::TooShort => (Step::Wait, stretch.range),
            Cut::Passage(_, range) if claim.is_exhausted() => (Step::GiveUp, range),
            Cut::Passage(passage, range) => {
                let request = request(&before, pass, vocabulary);
                (listen(listener, claim, pass, &passage, request).await?, range)
            }
        }
    };

    let mut change = Change::finish_job(app, claim).await?;
    let started = |meeting: &Meeting| meeting.retranscription().map(|it| it.started_at);
    let is_wanted = change.meeting.awaits_text(pass, id, &range)
        && (pass == Pass::First || started(&change.meeting) == started(&before));
    match step {
        _ if !is_wanted => {}
        Step::Wait => change.meeting.listened(id, range.end)?,
        Step::Heard(heard) => write_down(app, &mut change, pass, id, range, heard).await?,
        Step::NoSuchModel => change.meeting.retranscription_failed(RetranscriptionFailure::Model),
        Step::GiveUp => change.meeting.transcription_failed(pass, id, range)?,
    }
    change.commit().await.map(drop)
}

fn request(meeting: &Meeting, pass: Pass, vocabulary: Vec<String>) -> Request {
    let (language, model) = match meeting.retranscription().filter(|_| pass == Pass::Again) {
        Some(again) => (again.language, again.model.clone()),
        None => (meeting.language(), meeting.model().map(str::to_owned)),
    };
    Request { language, vocabulary, model, ..Request::default() }
}

async fn listen(
    listener: &Listener,
    claim: &Claim,
    pass: Pass,
    passage: &Passage,
    request: Request,
) -> Result<Step> {
    let attempt = claim.fence.attempt;
    let heard = match listener.transcribe(attempt, passage, &request).await {
        Err(SpeechError::ModelNotOffered | SpeechError::ModelUnusable) => match pass {
            Pass::Again => return Ok(Step::NoSuchModel),
            // Late audio is better off with the default model than with none.
            Pass::First => {
                listener.transcribe(attempt, passage, &Request { model: None, ..request }).await
            }
        },
        heard => heard,
    };
    Ok(Step::Heard(heard?))
}

async fn write_down(
    app: &App,
    change: &mut Change<'_>,
    pass: Pass,
    id: CaptureId,
    range: Range<Samples>,
    heard: Heard,
) -> Result<()> {
    let (meeting, mut heard) = (&mut change.meeting, heard.moved(range.start));
    if pass == Pass::First && meeting.is_live() && !heard.segments.is_empty() {
        let said_at = meeting.capture(id)?.started_at + range.end.millis();
        app.metrics.text_committed(change.clock - said_at);
    }
    meeting.language_detected(pass, heard.detected);
    if heard.segments.iter().any(|segment| segment.sure) {
        for segment in heard.segments.iter().filter(|segment| !segment.sure) {
            meeting.doubted(pass, id, segment.start..segment.end)?;
        }
    } else {
        // Some engines are never sure, and ranges that touch are stored as one.
        meeting.doubted(pass, id, range.clone())?;
    }
    let speech = meeting.transcribed(pass, id, range.clone(), heard.take_spoken())?;
    if let Some(findings) = heard.findings {
        meeting.checked(pass, id, range, findings)?;
    }
    match pass {
        Pass::First => rows::add_speech(&change.tx, &change.meeting, &speech).await,
        Pass::Again => Ok(change.tx.add_next_speech(change.meeting.id(), &speech).await?),
    }
}
