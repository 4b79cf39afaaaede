//! Remembering a member's voice. Only they can ask for it.

use std::time::Duration;

use ieum_core::{
    BYTES_PER_SAMPLE, MeetingId, Refusal, Right, SAMPLE_RATE, SpeakerId, UserId, Voiceprint,
};
use tokio::{task::spawn_blocking, time::timeout};

use crate::{
    App,
    change::Change,
    error::{Rejection, Result},
};

pub const MAX_READING_BYTES: usize = 60 * SAMPLE_RATE as usize * BYTES_PER_SAMPLE;
/// A server that runs no jobs loads its models at the first reading.
const WAIT_FOR_MODELS: Duration = Duration::from_secs(30);
const WAIT_FOR_TURN: Duration = Duration::from_secs(10);

/// "This is me": names the speaker, and remembers their voice as the caller's.
pub async fn claim(app: &App, caller: UserId, id: MeetingId, speaker: SpeakerId) -> Result<()> {
    let mut change = Change::begin_as(app, caller, id, Right::View).await?;
    let (tx, meeting) = (&change.tx, &mut change.meeting);
    let preferences = tx.preferences(meeting.workspace()).await?;
    if app.options.diarizer.is_none() || !preferences.recognises_voices() {
        return Err(Rejection::VoicesOff.into());
    }
    let user = tx.user(caller).await?.ok_or(Rejection::Unauthenticated)?;
    meeting.claim_speaker(speaker, user.person())?;
    let voice = meeting.voice_of(speaker, &tx.utterances(id).await?, &tx.speech(id, 0).await?)?;
    tx.remember_voice(caller, &voice).await?;
    change.commit().await.map(drop)
}

/// Remembers the voice in some audio as the caller's. The audio is not stored.
pub async fn read_aloud(app: &App, caller: UserId, audio: &[u8]) -> Result<()> {
    let (tx, mut is_wanted) = (app.db.read().await?, false);
    for (workspace, _) in tx.workspaces_of(caller).await? {
        is_wanted |= tx.preferences(workspace).await?.recognises_voices();
    }
    drop(tx);
    let loader = app.options.diarizer.as_ref().filter(|_| is_wanted).ok_or(Rejection::VoicesOff)?;
    let (samples, []) = audio.as_chunks() else { return Err(Refusal::BadAudio.into()) };
    let audio = Vec::from_iter(samples.iter().copied().map(i16::from_le_bytes));

    let diarizer = timeout(WAIT_FOR_MODELS, loader.ready()).await.ok();
    let diarizer =
        diarizer.filter(|it| it.has_voice_model()).ok_or(Rejection::VoiceModelMissing)?;
    let _turn = timeout(WAIT_FOR_TURN, app.reading.lock()).await.or(Err(Rejection::Busy))?;
    let own = spawn_blocking(move || diarizer.main_speaker(&audio)).await??;
    let voice = Voiceprint::to_remember(&own)?;

    let tx = app.db.write().await?;
    tx.remember_voice(caller, &voice).await?;
    Ok(tx.commit().await?)
}

pub async fn is_remembered(app: &App, caller: UserId) -> Result<bool> {
    Ok(app.db.read().await?.has_remembered_voice(caller).await?)
}

pub async fn forget(app: &App, caller: UserId) -> Result<()> {
    let tx = app.db.write().await?;
    tx.forget_voice(caller).await?;
    Ok(tx.commit().await?)
}
