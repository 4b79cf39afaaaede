//! The witness: a detector that shares nothing with the recogniser, and says where there is voice
//! and where the speaker changes. Every transcript is held against it.

use std::{ops::Range, path::PathBuf};

use ieum_models::{Hub, HubFile};
use ieum_networks::segmentation::{FIRST_FRAME_AT, FRAME, Segmentation};

use super::hum;
use crate::{SpeechError, time::ms};

static MODEL: HubFile = HubFile {
    repository: "onnx-community/pyannote-segmentation-3.0",
    revision: "733a93b6473d019a773298e08cefa686894b1854",
    path: "onnx/model.onnx",
    sha256: "057ee564753071c0b09b5b611648b50ac188d50846bff5f01e9f7bbf1591ea25",
    bytes: 5_986_908,
};

/// A shorter pause does not end a turn.
const MIN_PAUSE: usize = ms(200);
/// A shorter sound is a click.
const MIN_TURN: usize = ms(100);
/// Speech changes its power by more than this, even under a chord that is ten times as strong.
const MIN_VARIATION: f32 = 1.1;
/// The power of a sound that never reaches -72 dBFS, which nobody could listen to.
const INAUDIBLE: f32 = 64.0;

pub trait Witness: Send + Sync {
    /// In order, and not overlapping. This blocks.
    fn turns(&self, audio: &[i16]) -> Result<Vec<Turn>, SpeechError>;
}

/// A stretch in which one person has the floor, in samples.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub range: Range<usize>,
    /// Tells people apart within one piece of audio, and no further.
    pub speaker: u8,
}

/// pyannote's segmentation model.
pub struct Segmenter(Segmentation);

impl Segmenter {
    /// On Hugging Face.
    pub const FILE: &HubFile = &MODEL;

    /// Loads the model from its ONNX file. Without a `path`, that is downloaded once.
    pub async fn prepare(path: Option<PathBuf>) -> Result<Self, SpeechError> {
        let path = match path {
            Some(path) => path,
            None => Self::download().await?,
        };
        let onnx = tokio::fs::read(&path).await.map_err(SpeechError::at(&path))?;
        let bad = |error| SpeechError::BadSegmentationModel { path, error };
        Segmentation::load(onnx).map(Self).map_err(bad)
    }

    /// Gives the model's file in the cache, and downloads it if it is not there.
    pub async fn download() -> Result<PathBuf, SpeechError> {
        Ok(ieum_models::fetch(Hub::hugging_face(), &MODEL, |_| ()).await?)
    }

    /// For each of the network's frames, a bit for each person who speaks.
    pub(crate) fn frames(&self, audio: &[i16]) -> Result<Vec<u8>, SpeechError> {
        if cannot_be_voice(audio) {
            return Ok(Vec::new());
        }
        self.0.speakers(audio).map_err(|error| SpeechError::Failed(format!("voice check: {error}")))
    }
}

impl Witness for Segmenter {
    fn turns(&self, audio: &[i16]) -> Result<Vec<Turn>, SpeechError> {
        let mut turns = turns(&self.frames(audio)?, audio.len());
        turns.retain(|turn| {
            turn.range.len() >= MIN_TURN && !cannot_be_voice(&audio[turn.range.clone()])
        });
        Ok(turns)
    }
}

/// Where two speak at once, the one who had the floor keeps it.
fn turns(frames: &[u8], length: usize) -> Vec<Turn> {
    let mut turns: Vec<Turn> = Vec::new();
    for (index, &speakers) in frames.iter().enumerate().filter(|&(_, &speakers)| speakers != 0) {
        let start = if index == 0 { 0 } else { FIRST_FRAME_AT + index * FRAME };
        let end =
            if index + 1 == frames.len() { length } else { FIRST_FRAME_AT + (index + 1) * FRAME };
        match turns.last_mut() {
            Some(last)
                if speakers >> last.speaker & 1 == 1 && start < last.range.end + MIN_PAUSE =>
            {
                last.range.end = end;
            }
            _ => turns.push(Turn { range: start..end, speaker: speakers.trailing_zeros() as u8 }),
        }
    }
    turns
}

/// The network turns any input up to full level, and then takes a pure hum or the last of an echo
/// for a voice.
pub fn cannot_be_voice(audio: &[i16]) -> bool {
    let mut powers = Vec::from_iter(hum::powers(&hum::high_passed(audio)));
    if powers.len() < 5 {
        return audio.iter().all(|&sample| sample == 0);
    }
    powers.sort_by(f32::total_cmp);
    if powers[powers.len() - 1] < INAUDIBLE {
        return true;
    }
    // The two frames at either extreme may be where the sound begins and ends.
    let (low, high) = (powers[1], powers[powers.len() - 2]);
    high <= low * MIN_VARIATION + 0.25 && powers[powers.len() - 1] <= 100.0 * (high + 0.25)
}
