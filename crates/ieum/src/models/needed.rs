//! The models that the settings call for. `ieum models` and the doctor all go by this list.

use std::path::PathBuf;

use ieum_llm::{LocalError, ModelFile};
use ieum_models::{Hub, HubFile, Presence};
use ieum_search::SentenceModel;
use ieum_speech::{Model, Segmenter, VoiceModel};
use tokio::task::block_in_place;

use crate::{
    settings::{Settings, Switch},
    transcribe::progress::Progress,
};

#[derive(Default)]
pub struct Needs {
    pub models: Vec<Needed>,
    /// Says of each default model that this machine cannot run why it is not among them.
    pub left_out: Vec<String>,
}

pub struct Needed {
    pub name: String,
    pub purpose: &'static str,
    source: Source,
}

enum Source {
    Speech(Model),
    Language(ModelFile),
    Pinned(fn() -> Hub, &'static HubFile),
    /// The operator's copy of a pinned file.
    Own(PathBuf),
}

impl Needs {
    pub fn of(settings: &Settings) -> Self {
        let mut needs = Self::default();
        if settings.speech_url.is_none() {
            needs.add_speech(settings.model().team(), "live text");
        }
        match settings.final_model() {
            Some(model) if model.fits_in_memory() => {
                needs.add_speech(model.team(), "the final pass")
            }
            Some(_) => needs.left_out.push("final models: they need 4 GB of memory".into()),
            None => {}
        }
        for model in settings.other_models.iter().filter(|_| settings.speech_url.is_none()) {
            needs.add_speech(model.team(), "transcribing again");
        }

        let own = |path: &Option<PathBuf>| path.clone().map(Source::Own);
        let pinned = Source::Pinned(Hub::hugging_face, Segmenter::FILE);
        let source = own(&settings.segmentation_model).unwrap_or(pinned);
        needs.add("segmentation".into(), "the voice check", source);
        if settings.speakers == Switch::On {
            let pinned = Source::Pinned(Hub::modelscope, VoiceModel::FILE);
            needs.add("CAM++".into(), "speakers", own(&settings.voice_model).unwrap_or(pinned));
        }
        if let Some(folder) = settings.sentence_model() {
            for (name, file) in ["MiniLM", "MiniLM-tokenizer"].into_iter().zip(SentenceModel::FILES)
            {
                let own = folder.as_ref().map(|folder| Source::Own(folder.join(file.path)));
                let pinned = Source::Pinned(Hub::hugging_face, file);
                needs.add(name.into(), "search by meaning", own.unwrap_or(pinned));
            }
        }

        let obstacle: Option<LocalError> = settings.local_writer().and_then(|it| it.writer.err());
        match (settings.local_model(), obstacle) {
            (Some(ModelFile::Auto), Some(why)) => {
                needs.left_out.push(format!("language model: {why}"))
            }
            (Some(file), _) => needs.add(file.to_string(), "minutes", Source::Language(file)),
            (None, _) => {}
        }
        needs
    }

    fn add_speech(&mut self, models: Vec<Model>, purpose: &'static str) {
        for model in models {
            if !self.models.iter().any(|needed| needed.name == model.to_string()) {
                self.add(model.to_string(), purpose, Source::Speech(model));
            }
        }
    }

    fn add(&mut self, name: String, purpose: &'static str, source: Source) {
        self.models.push(Needed { name, purpose, source });
    }
}

impl Needed {
    /// The size of its download, if that is known beforehand.
    pub fn download_bytes(&self) -> Option<u64> {
        match &self.source {
            Source::Speech(model) => model.download_bytes(),
            Source::Language(file) => file.bytes(),
            Source::Pinned(_, file) => Some(file.bytes),
            Source::Own(_) => None,
        }
    }

    /// A cached file is held against its checksum. Nothing is downloaded.
    pub fn presence(&self) -> anyhow::Result<Presence> {
        block_in_place(|| {
            Ok(match &self.source {
                Source::Speech(model) => model.presence()?,
                Source::Language(file) => file.presence()?,
                Source::Pinned(_, file) => ieum_models::presence(file)?,
                Source::Own(path) => Presence::of_own(path),
            })
        })
    }

    /// Does all that its first use would do, but load it.
    pub async fn fetch(&self) -> anyhow::Result<PathBuf> {
        let bar = Progress::new(format!("Fetching `{}`", self.name));
        let progress = move |percent| bar.set(percent);
        Ok(match &self.source {
            Source::Speech(model) => ieum_speech::prepare(model, progress).await?,
            Source::Language(file) => file.fetch(progress).await?,
            Source::Pinned(hub, file) => ieum_models::fetch(hub(), file, progress).await?,
            Source::Own(path) if path.is_file() => path.clone(),
            Source::Own(path) => anyhow::bail!("{} is not a file", path.display()),
        })
    }
}
