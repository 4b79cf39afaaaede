//! Which function does each kind of job. Its queue and retries are in the core's `work/kinds.rs`.

use ieum_core::{Claim, Pass, Task};
use ieum_speech::Listener;

use crate::{
    App,
    ask::index_job,
    audio::{compress_job, delete_job},
    error::Result,
    imports::decode_job,
    minutes::{local_job, write_job},
    speakers::{self, hear_job, label_job},
    transcript::{check_job, final_job, transcribe_job},
    webhooks::announce_job,
};

pub async fn perform(
    app: App,
    listener: Option<Listener>,
    claim: Claim,
    has_free_core: bool,
) -> Result<()> {
    let listener = || listener.as_ref().expect("speech jobs are claimed only with one at hand");
    match claim.task {
        Task::Transcribe(id) => {
            let guesser = app.options.guesser.as_ref().filter(|_| has_free_core);
            transcribe_job::run(&app, listener(), &claim, Pass::First, id, guesser).await
        }
        Task::TranscribeAgain(id) => {
            transcribe_job::run(&app, listener(), &claim, Pass::Again, id, None).await
        }
        Task::FinalPass(id) => final_job::run(&app, listener(), &claim, id).await,
        Task::GiveUpFinalPass => final_job::at_deadline(&app, &claim).await,
        Task::CheckWords(id) => check_job::run(&app, listener(), &claim, id).await,
        Task::HearVoices(id) => hear_job::run(&app, &claim, id).await,
        Task::LabelSpeakers => label_job::run(&app, &claim).await,
        Task::DeleteVoiceprints => speakers::delete_job::run(&app, &claim).await,
        Task::DecodeImport => decode_job::run(&app, &claim).await,
        Task::CompressAudio => compress_job::run(&app, &claim).await,
        Task::Announce => announce_job::run(&app, &claim).await,
        Task::WriteMinutes => write_job::run(&app, &claim).await,
        Task::AskLocalModel => local_job::run(&app, &claim).await,
        Task::IndexPassages => index_job::run(&app, &claim).await,
        Task::DeleteAudio => delete_job::run(&app, &claim).await,
    }
}
