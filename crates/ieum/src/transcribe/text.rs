//! The words of `ieum transcribe`: by the final model, or by the live one where that cannot be had.

use std::{num::NonZero, sync::Arc, thread};

use ieum_core::{ModelDownload, Samples};
use ieum_media::MediaFile;
use ieum_speech::{Decoders, Listener, SpeechError, Transcript, Witness, transcribe_file};
use tokio::sync::watch;

use super::{Args, progress::Progress};
use crate::{engine::load_witness, settings::Settings};

pub async fn text(
    mut file: MediaFile,
    args: &Args,
    settings: &Settings,
    progress: impl Fn(Samples),
) -> anyhow::Result<Transcript> {
    let (model, witness) = (settings.model(), witness(settings).await?);
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let transcribe = async |engine, file| {
        let listener = Listener { engine, witness: witness.clone() };
        // Windows differ in length, so several wait for each decoder.
        transcribe_file(&listener, file, args.language, &args.vocabulary, 4 * cores, &progress)
            .await
    };

    match settings.final_model() {
        Some(best) if best.fits_in_memory() => {
            let (told, download) = watch::channel(None);
            tokio::spawn(show_downloads(download));
            match transcribe(best.engine(Decoders::behind_requests(cores), told), file).await {
                Err(SpeechError::ModelUnusable) => {
                    eprintln!("The final model cannot be fetched or loaded, so `{model}` is used.");
                    file = MediaFile::open(&args.file).await?;
                }
                transcript => return Ok(transcript?),
            }
        }
        Some(_) => eprintln!("The final models need 4 GB of memory, so `{model}` is used."),
        None => {}
    }
    let download = Progress::new(format!("Preparing the speech model `{model}`"));
    let engine = ieum_speech::load(&model, cores, move |percent| download.set(percent)).await?;
    Ok(transcribe(engine, file).await?)
}

async fn witness(settings: &Settings) -> anyhow::Result<Option<Arc<dyn Witness>>> {
    match load_witness(settings.segmentation_model.clone()).await {
        Err(error) if settings.segmentation_model.is_none() => {
            eprintln!(
                "The text is not checked against the voice, so words may be missing unmarked: {error:#}"
            );
            Ok(None)
        }
        witness => witness.map(Some),
    }
}

async fn show_downloads(mut download: watch::Receiver<Option<ModelDownload>>) {
    let mut shown: Option<(String, Progress)> = None;
    while download.changed().await.is_ok() {
        let now = download.borrow_and_update().clone();
        shown.take_if(|(model, _)| now.as_ref().is_none_or(|now| now.model != *model));
        let Some(ModelDownload { model, bytes, percent }) = now else { continue };
        let size = bytes.map_or_else(String::new, |bytes| format!(" ({} MB)", bytes / 1_000_000));
        let task = format!("Preparing the speech model `{model}`{size}");
        shown.get_or_insert_with(|| (model, Progress::new(task))).1.set(percent);
    }
}
