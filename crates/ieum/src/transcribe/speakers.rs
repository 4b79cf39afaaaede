//! Who spoke when in the file.

use std::{path::Path, sync::Arc};

use anyhow::Context;
use ieum_core::{Samples, Speaker, SpeakerId};
use ieum_media::MediaFile;
use ieum_speech::{
    Diarizer, Segmenter, SpeakerTurn, VoiceModel, hear_file, turns, who_spoke, without_model,
};
use tokio::task::spawn_blocking;

use super::progress::Progress;
use crate::settings::Settings;

/// Where the voice changes.
#[derive(Default)]
pub struct Turns {
    pub all: Vec<SpeakerTurn>,
    /// Their numbers stand for people. Without the voiceprint model, they only differ.
    pub are_people: bool,
}

impl Turns {
    /// The speaker for a turn's number.
    pub fn speaker(&self, number: usize) -> Option<SpeakerId> {
        self.are_people.then_some(SpeakerId(number as u16 + 1))
    }

    pub fn rttm(&self, path: &Path) -> String {
        let turn = |SpeakerTurn { range, speaker }: &SpeakerTurn| {
            let speaker = Speaker::unnamed(self.speaker(*speaker)?);
            Some((range.start.millis()..range.end.millis(), speaker))
        };
        let recording = path.file_stem().unwrap_or_default().to_string_lossy();
        ieum_documents::rttm(&recording, self.all.iter().filter_map(turn))
    }
}

pub async fn voice_model(settings: &Settings) -> anyhow::Result<VoiceModel> {
    let download = Progress::new("Preparing the voiceprint model (28 MB)".into());
    let model = VoiceModel::prepare(settings.voice_model.clone(), move |it| download.set(it));
    model.await.context("the voiceprint model is missing (--voice-model names a copy of it)")
}

/// Reads the file by itself, so that the text does not wait for this work.
pub async fn find_turns(
    path: &Path,
    model: Option<VoiceModel>,
    settings: &Settings,
    progress: impl Fn(Samples),
) -> anyhow::Result<Turns> {
    let segmenter = Segmenter::prepare(settings.segmentation_model.clone()).await;
    let segmenter = segmenter.context("the segmentation model is missing")?;
    let are_people = model.is_some();
    let diarizer = Arc::new(Diarizer::new(Arc::new(segmenter), model));
    let found = hear_file(diarizer, MediaFile::open(path).await?, progress).await?;
    let all = spawn_blocking(move || match are_people {
        true => who_spoke(&found),
        false => turns(&found, &Vec::from_iter(without_model(&found).into_iter().map(Some))),
    });
    Ok(Turns { all: all.await?, are_people })
}
