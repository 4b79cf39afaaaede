//! One step of hearing a capture's voices: the next stretch of its audio becomes utterances.

use std::sync::Arc;

use ieum_core::{CaptureId, Claim, Samples};
use ieum_speech::{Diarizer, DiarizerLoader, Input, Utterances};
use tokio::task::spawn_blocking;

use super::actions::are_labelled;
use crate::{
    App,
    audio::stretch,
    change::Change,
    error::{Fault, Result},
};

/// Live text may wait for this step's lane, so it is short.
const MOST_AT_A_TIME: Samples = Samples::seconds(30);

pub async fn run(app: &App, claim: &Claim, id: CaptureId) -> Result<()> {
    let tx = app.db.read().await?;
    let before = tx.meeting(claim.meeting).await?.ok_or(Fault::MissingMeeting)?;
    let next = before.next_to_hear(id, MOST_AT_A_TIME, tx.clock().await?, &app.durations);
    let is_wanted = are_labelled(app, &tx, before.workspace()).await?;
    drop(tx);

    let diarizer = app.options.diarizer.as_ref().and_then(DiarizerLoader::now);
    let had_model = diarizer.as_deref().is_some_and(Diarizer::has_voice_model);
    let heard = match next.zip(diarizer).filter(|_| is_wanted) {
        None => None,
        // Its rows go without speakers, so that the minutes and the deletion can go ahead.
        Some((stretch, _)) if claim.is_exhausted() => Some((stretch.range, Vec::new())),
        Some((stretch, diarizer)) => {
            let audio = match stretch::read(app, before.id(), id, &stretch.range).await? {
                Ok(audio) => audio,
                Err(lost) => return stretch::finish_at_damage(app, claim, id, &lost).await,
            };
            let start = stretch.range.start;
            let Utterances { found, consumed } = hear(diarizer, audio, start, stretch.ends).await?;
            (consumed > 0).then(|| (start..start + Samples(consumed as i64), found))
        }
    };

    let mut change = Change::finish_job(app, claim).await?;
    if !are_labelled(app, &change.tx, before.workspace()).await? {
        change.meeting.stop_hearing();
    }
    if let Some((range, found)) = heard.filter(|it| change.meeting.awaits_hearing(id, &it.0)) {
        let found = change.meeting.heard(id, range.clone(), found, had_model, change.clock)?;
        change.tx.save_utterances(before.id(), id, &range, &found).await?;
    }
    change.commit().await.map(drop)
}

async fn hear(
    diarizer: Arc<Diarizer>,
    audio: Vec<i16>,
    origin: Samples,
    ends: bool,
) -> Result<Utterances> {
    let input = if ends { Input::Ends } else { Input::Continues };
    Ok(spawn_blocking(move || diarizer.hear(&audio, origin, input)).await??)
}
