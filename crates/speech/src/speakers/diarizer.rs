//! From audio to utterances, by the segmentation model and the voiceprint model.

use std::path::PathBuf;

use ieum_core::Samples;
use ieum_models::{Hub, HubFile, ModelError};
use ieum_networks::voiceprint::{CamPlusPlus, MIN_SAMPLES};
use tokio::task::spawn_blocking;

use super::{
    Utterance, Voiceprint,
    window::{self, Piece, Window},
};
use crate::{
    Input, Segmenter, SpeechError,
    voice::{cannot_be_voice, remove_hum, remove_tones},
};

static MODEL: HubFile = HubFile {
    repository: "iic/speech_campplus_sv_zh_en_16k-common_advanced",
    revision: "v1.0.0",
    path: "campplus_cn_en_common.pt",
    sha256: "92f29b94e6948786a26778c9e302525d185bb08c8b9f5252ed98776902840199",
    bytes: 28_044_640,
};

/// Finds utterances. Nothing is carried from one step to the next but a position, and the steps are
/// the same however the audio arrives.
///
/// It does not take the witness's turns: those leave out the second of two voices, and waiting for
/// them would tie it to the text.
pub struct Diarizer {
    segmenter: Segmenter,
    network: CamPlusPlus,
}

/// What one step has found.
#[derive(Clone, Debug, PartialEq)]
pub struct Utterances {
    pub found: Vec<Utterance>,
    /// The next step starts this many samples further on. Never zero.
    pub consumed: usize,
}

impl Diarizer {
    /// The most audio that a step looks at, in samples.
    pub const STEP: usize = window::LENGTH;

    /// Loads the voiceprint model from its makers' checkpoint. Without a `path`, that is downloaded
    /// once, and `progress` gets a rising percentage.
    pub async fn prepare(
        segmenter: Segmenter,
        path: Option<PathBuf>,
        progress: impl Fn(u8) + Send + Sync + 'static,
    ) -> Result<Self, SpeechError> {
        let path = match path {
            Some(path) => path,
            None => ieum_models::fetch(Hub::modelscope(), &MODEL, progress).await?,
        };
        let load = move || {
            let checkpoint = ieum_models::read_copy(&MODEL, &path)?;
            CamPlusPlus::load(checkpoint).map_err(SpeechError::BadVoiceModel)
        };
        let network = spawn_blocking(load).await.map_err(|_| ModelError::Stopped)??;
        Ok(Self { segmenter, network })
    }

    /// Hears the start of `audio`, which lies at `origin` in the recording. `None` means that more
    /// audio is needed, or that none is left. This blocks.
    pub fn step(
        &self,
        audio: &[i16],
        origin: Samples,
        input: Input,
    ) -> Result<Option<Utterances>, SpeechError> {
        if audio.is_empty() || (audio.len() < Self::STEP && input == Input::Continues) {
            return Ok(None);
        }
        let mut audio = audio[..audio.len().min(Self::STEP)].to_vec();
        remove_hum(&mut audio);
        remove_tones(&mut audio);
        let Window { pieces, consumed } = Window::cut(&self.segmenter.frames(&audio)?, audio.len());

        let utterance = |Piece { speaker, range, alone }| {
            let alone = Vec::from_iter(alone.into_iter().flat_map(|part| &audio[part]).copied());
            // A voiceprint of two voices at once is poor, but better than none.
            let heard = if alone.len() >= MIN_SAMPLES { &alone } else { &audio[range.clone()] };
            Utterance {
                range: origin + Samples(range.start as i64)..origin + Samples(range.end as i64),
                alone: Samples(alone.len() as i64),
                hint: (origin, speaker),
                voiceprint: self.network.voiceprint(heard).map(Voiceprint),
            }
        };
        let voiced = pieces.into_iter().filter(|it| !cannot_be_voice(&audio[it.range.clone()]));
        Ok(Some(Utterances { found: voiced.map(utterance).collect(), consumed }))
    }
}
