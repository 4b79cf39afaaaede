//! Who spoke when in the file.

use std::{
    env,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use ieum_core::Samples;
use ieum_documents::Speaker;
use ieum_media::MediaFile;
use ieum_speech::{Diarizer, Segmenter, SpeakerTurn, diarize_file};

use super::progress::Progress;
use crate::settings::{Settings, Switch};

const SPEAKERS_VARIABLE: &str = "IEUM_SPEAKERS";
const MODEL_VARIABLE: &str = "IEUM_VOICE_MODEL";

/// These are settings as well as options, so they have a variable and a key in the file.
#[derive(clap::Args)]
#[group(id = "speaker_args")]
pub struct Args {
    /// Whether to say who spoke
    #[arg(long, default_value = "on", env = SPEAKERS_VARIABLE)]
    pub speakers: Switch,
    /// CAM++'s checkpoint, which tells voices apart [default: it is downloaded]
    #[arg(long, value_name = "FILE", env = MODEL_VARIABLE)]
    voice_model: Option<PathBuf>,
}

/// For the server and its workers. A variable may be set for a whole machine, so it is no error.
pub fn warn_of_ignored_variables() {
    for variable in [SPEAKERS_VARIABLE, MODEL_VARIABLE] {
        if env::var_os(variable).is_some() {
            tracing::warn!("{variable} is ignored: only `ieum transcribe` labels speakers");
        }
    }
}

/// Reads the file by itself, so that the text waits neither for the model nor for this work.
pub async fn turns(
    path: &Path,
    args: &Args,
    settings: &Settings,
    progress: impl Fn(Samples),
) -> anyhow::Result<Vec<SpeakerTurn>> {
    let segmenter = Segmenter::prepare(settings.segmentation_model.clone()).await;
    let segmenter = segmenter.context("the segmentation model is missing")?;
    let download = Progress::new("Preparing the voiceprint model (28 MB)".into());
    let diarizer =
        Diarizer::prepare(segmenter, args.voice_model.clone(), move |it| download.set(it));
    let diarizer = (diarizer.await)
        .context("the voiceprint model is missing (--voice-model names a copy of it)")?;
    Ok(diarize_file(Arc::new(diarizer), MediaFile::open(path).await?, progress).await?)
}

pub fn rttm(path: &Path, turns: Vec<SpeakerTurn>) -> String {
    let turn = |SpeakerTurn { range, speaker }| {
        (range.start.millis()..range.end.millis(), Speaker(speaker))
    };
    let recording = path.file_stem().unwrap_or_default().to_string_lossy();
    ieum_documents::rttm(&recording, turns.into_iter().map(turn))
}
