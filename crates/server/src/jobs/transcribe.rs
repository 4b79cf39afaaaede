//! One step of a capture's transcription: the next window of its stored audio.

use std::ops::Range;

use ieum_core::{AttemptId, CaptureId, Claim, RowId, Samples, Stretch};
use ieum_speech::{Engine, Input, MAX_STEP, Recognition, Request, next_window, recognise};
use ieum_store::{EntryKind, StoredChunk};
use tokio::task::spawn_blocking;
use uuid::Uuid;

use crate::{
    App,
    actions::search::entry,
    error::{Error, Result},
};

enum Step {
    /// The audio stops in the middle of speech.
    Wait,
    /// The recognition's times count from `origin`.
    Heard {
        range: Range<Samples>,
        origin: Samples,
        recognition: Recognition,
    },
    GiveUp,
}

pub async fn run(app: &App, engine: &dyn Engine, claim: &Claim, id: CaptureId) -> Result<()> {
    let tx = app.db.read().await?;
    let meeting = tx.meeting(claim.meeting).await?.ok_or(Error::NotFound)?;
    let clock = tx.clock().await?;
    let capture = meeting.capture(id).ok();
    let Some(stretch) = capture.and_then(|it| it.next_stretch(MAX_STEP, clock, &app.durations))
    else {
        drop(tx);
        return app.finish(claim).await?.commit().await.map(drop);
    };
    let chunks = tx.chunks(meeting.id, id, stretch.range.clone()).await?;
    let vocabulary = tx.preferences(meeting.workspace).await?.vocabulary;
    drop(tx);

    let step = if claim.is_exhausted() {
        Step::GiveUp
    } else {
        let audio = read(app, &chunks, &stretch.range).await?;
        let request =
            Request { audio, language: meeting.language, vocabulary, model: meeting.model };
        listen(engine, claim, request, &stretch).await?
    };

    let mut change = app.finish(claim).await?;
    let meeting = &mut change.meeting;
    match step {
        _ if meeting.deleted => {}
        Step::Wait => meeting.listened(id, stretch.range.end)?,
        Step::GiveUp => meeting.transcription_failed(id, stretch.range)?,
        Step::Heard { range, origin, recognition } => {
            meeting.language = meeting.language.or(recognition.detected);
            let said_at = meeting.capture(id)?.started_at + range.end.millis();
            if meeting.is_live() && !recognition.segments.is_empty() {
                app.metrics.text_committed(change.clock - said_at);
            }
            let segments = recognition.segments.into_iter();
            let spoken = segments.map(|said| (origin + said.start..origin + said.end, said.text));
            let speech = meeting.transcribed(id, range, spoken)?;
            let entries = speech.iter().map(|it| entry(Some(RowId::speech(it.number).0), &it.text));
            change.tx.index(meeting, EntryKind::Speech, &Vec::from_iter(entries)).await?;
            change.tx.add_speech(claim.meeting, speech).await?;
        }
    }
    change.commit().await.map(drop)
}

/// The samples of `range`, which `chunks` cover without a hole.
async fn read(app: &App, chunks: &[StoredChunk], range: &Range<Samples>) -> Result<Vec<i16>> {
    let length = (range.end - range.start).0 as usize;
    let mut audio = Vec::with_capacity(length);
    for stored in chunks {
        let bytes = app.chunk_audio(stored).await?;
        let before = (range.start - stored.chunk.start).max(Samples::ZERO).0 as usize;
        let samples = bytes.as_chunks().0[before..].iter().copied().map(i16::from_le_bytes);
        audio.extend(samples.take(length - audio.len()));
    }
    if audio.len() < length {
        return Err(Error::Internal("a track has audio that no chunk holds".into()));
    }
    Ok(audio)
}

/// `request` holds all of the stretch, and only its first window is sent.
async fn listen(
    engine: &dyn Engine,
    claim: &Claim,
    request: Request,
    stretch: &Stretch,
) -> Result<Step> {
    let input = if stretch.ends { Input::Ends } else { Input::Continues };
    let (window, request) =
        spawn_blocking(move || (next_window(&request.audio, input), request)).await?;
    let Some(window) = window else { return Ok(Step::Wait) };

    let at = |index: usize| stretch.range.start + Samples(index as i64);
    let range = at(0)..at(window.consumed);
    let Some(speech) = window.speech else {
        return Ok(Step::Heard { range, origin: at(0), recognition: Recognition::default() });
    };
    let origin = at(speech.start);
    let request = Request { audio: request.audio[speech].to_vec(), ..request };
    // An attempt that goes on after an outage may have another window by then.
    let window =
        format!("{:?}", (origin, request.audio.len(), request.language, &request.vocabulary));
    let attempt = AttemptId(Uuid::new_v5(&claim.fence.attempt.0, window.as_bytes()));
    let recognition = recognise(engine, attempt, request).await?;
    Ok(Step::Heard { range, origin, recognition })
}
