//! From audio to utterances, by the segmentation model and the voiceprint model.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use ieum_core::{Samples, VOICE_WINDOW};
use ieum_models::{Hub, HubFile, ModelError};
use ieum_networks::voiceprint::{CamPlusPlus, MIN_SAMPLES};
use tokio::task::spawn_blocking;

use super::{
    Utterance, Voiceprint, group,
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
    segmenter: Arc<Segmenter>,
    model: Option<VoiceModel>,
}

/// The model that makes voiceprints.
pub struct VoiceModel(CamPlusPlus);

/// What one step has found.
#[derive(Clone, Debug, PartialEq)]
pub struct Utterances {
    pub found: Vec<Utterance>,
    /// The next step starts this many samples further on.
    pub consumed: usize,
}

// The core says when there is enough audio for a step.
const _: () = assert!(Diarizer::STEP as i64 == VOICE_WINDOW.0);

impl VoiceModel {
    /// On ModelScope.
    pub const FILE: &HubFile = &MODEL;

    /// Loads it from its makers' checkpoint. Without a `path`, that is downloaded once, and `progress`
    /// gets a rising percentage.
    pub async fn prepare(
        path: Option<PathBuf>,
        progress: impl Fn(u8) + Send + Sync + 'static,
    ) -> Result<Self, SpeechError> {
        let path = match path {
            Some(path) => path,
            None => ieum_models::fetch(Hub::modelscope(), &MODEL, progress).await?,
        };
        let load = move || {
            let checkpoint = ieum_models::read_copy(&MODEL, &path)?;
            CamPlusPlus::load(checkpoint).map(Self).map_err(SpeechError::BadVoiceModel)
        };
        spawn_blocking(load).await.map_err(|_| ModelError::Stopped)?
    }
}

impl Diarizer {
    /// The most audio that a step looks at, in samples.
    pub const STEP: usize = window::LENGTH;

    /// Without a `model`, its utterances have no voiceprints.
    pub fn new(segmenter: Arc<Segmenter>, model: Option<VoiceModel>) -> Self {
        Self { segmenter, model }
    }

    /// The same, with the model.
    pub fn with(&self, model: VoiceModel) -> Self {
        Self::new(self.segmenter.clone(), Some(model))
    }

    /// Whether it makes voiceprints.
    pub fn has_voice_model(&self) -> bool {
        self.model.is_some()
    }

    /// Takes as many steps as `audio` is enough for, which may be none. This blocks.
    pub fn hear(
        &self,
        audio: &[i16],
        origin: Samples,
        input: Input,
    ) -> Result<Utterances, SpeechError> {
        let (mut found, mut consumed) = (Vec::new(), 0);
        while let Some(step) =
            self.step(&audio[consumed..], origin + Samples(consumed as i64), input)?
        {
            found.extend(step.found);
            consumed += step.consumed;
        }
        Ok(Utterances { found, consumed })
    }

    /// The utterances of whoever speaks most in `audio`. This blocks.
    pub fn main_speaker(&self, audio: &[i16]) -> Result<Vec<Utterance>, SpeechError> {
        let found = self.hear(audio, Samples::ZERO, Input::Ends)?.found;
        let mut people: BTreeMap<usize, Vec<Utterance>> = BTreeMap::new();
        for (person, utterance) in group(&found).into_iter().zip(found) {
            if let Some(person) = person {
                people.entry(person).or_default().push(utterance);
            }
        }
        let voice = |own: &Vec<Utterance>| own.iter().map(|it| it.alone).sum::<Samples>();
        Ok(people.into_values().max_by_key(voice).unwrap_or_default())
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
                voiceprint: self
                    .model
                    .as_ref()
                    .and_then(|it| it.0.voiceprint(heard))
                    .map(Voiceprint),
            }
        };
        let voiced = pieces.into_iter().filter(|it| !cannot_be_voice(&audio[it.range.clone()]));
        Ok(Some(Utterances { found: voiced.map(utterance).collect(), consumed }))
    }
}
