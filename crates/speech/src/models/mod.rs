//! Names a model, and gets it ready in the user's cache folder.

mod convert;
pub mod ggml;
pub mod parakeet;
mod sizes;
mod weights;

use std::{
    fmt,
    fs::{self, File},
    path::{Path, PathBuf},
    str::FromStr,
};

use ieum_models::{Cache, Entry, Hub, Presence, in_background};
use sha2::{Digest, Sha256};

use self::{
    convert::{CONFIG, TOKENIZER, VOCABULARY, WEIGHTS},
    sizes::{SIZES, Size},
};
use crate::SpeechError;

/// The last part of a cache entry's name. A change to the conversion takes a new version.
const SUFFIX: &str = "q8_0.v2.bin";
/// How much of the progress is the download; the rest is the conversion.
const DOWNLOAD_SHARE: f64 = 0.9;

/// Parakeet, or a Whisper model: a size such as `small`, a hub id, a folder of safetensors, or a
/// ggml file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model(Source);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Source {
    Hub(String),
    Path(PathBuf),
    Parakeet,
}

impl Model {
    pub(crate) const PARAKEET: Self = Self(Source::Parakeet);

    pub(crate) fn is_parakeet(&self) -> bool {
        *self == Self::PARAKEET
    }

    /// For the people in a meeting, who have no use for the server's paths.
    pub(crate) fn name(&self) -> String {
        match &self.0 {
            Source::Path(path) => path.file_name().unwrap_or_default().display().to_string(),
            _ => self.to_string(),
        }
    }

    /// Known for the models that have a short name.
    pub fn download_bytes(&self) -> Option<u64> {
        match &self.0 {
            Source::Hub(id) => Some(Size::in_repository(id)?.file(WEIGHTS)?.bytes),
            Source::Path(_) => None,
            Source::Parakeet => Some(parakeet::WEIGHTS.bytes),
        }
    }

    /// Whether [`prepare`] has nothing to do. This reads the whole file, and blocks.
    pub fn presence(&self) -> Result<Presence, SpeechError> {
        let entry = match &self.0 {
            Source::Path(file) if !file.is_dir() => return Ok(Presence::of_own(file)),
            Source::Path(folder) => folder_entry(&Cache::of_user()?, folder)?,
            Source::Hub(id) => hub_entry(&Cache::of_user()?, id),
            Source::Parakeet => nvidia_entry(&Cache::of_user()?),
        };
        Ok(entry.presence()?)
    }
}

/// Gives the file that an engine loads the model from. One from the cache has just been held
/// against its checksum; if it is missing or damaged, it is downloaded and converted first.
/// `progress` gets a rising percentage, and is not called if nothing is due.
///
/// It may be interrupted at any point, or run by several processes at once.
pub async fn prepare(
    model: &Model,
    progress: impl Fn(u8) + Send + Sync + 'static,
) -> Result<PathBuf, SpeechError> {
    let source = model.0.clone();
    in_background(progress, move |progress| match source {
        Source::Path(file) if !file.is_dir() => {
            File::open(&file).map_err(SpeechError::at(&file))?;
            Ok(file)
        }
        Source::Path(folder) => from_folder(&Cache::of_user()?, &folder, progress),
        Source::Hub(id) => from_hub(&Cache::of_user()?, &Hub::hugging_face(), &id, progress),
        Source::Parakeet => from_nvidia(&Cache::of_user()?, &Hub::hugging_face(), progress),
    })
    .await
}

fn from_folder(
    cache: &Cache,
    folder: &Path,
    progress: &mut dyn FnMut(f64),
) -> Result<PathBuf, SpeechError> {
    folder_entry(cache, folder)?.get_or_make(|target| convert::convert(folder, target, progress))
}

fn from_hub(
    cache: &Cache,
    hub: &Hub,
    repository: &str,
    progress: &mut dyn FnMut(f64),
) -> Result<PathBuf, SpeechError> {
    let size = Size::in_repository(repository);
    hub_entry(cache, repository).get_or_make(|target| {
        let folder = target.with_extension("download");
        let mut download = |name: &str, share: f64| {
            let progress = &mut |done: f64| progress(done * share);
            match size.and_then(|size| size.file(name)) {
                Some(file) => hub.download(&file, &folder, progress),
                None => hub.download_latest(repository, name, &folder, progress),
            }
        };
        download(CONFIG, 0.0)?;
        match download(VOCABULARY, 0.0) {
            Err(_) if size.is_none() => download(TOKENIZER, 0.0)?,
            downloaded => downloaded?,
        };
        download(WEIGHTS, DOWNLOAD_SHARE)?;
        convert_download(&folder, target, convert::convert, progress)
    })
}

fn from_nvidia(
    cache: &Cache,
    hub: &Hub,
    progress: &mut dyn FnMut(f64),
) -> Result<PathBuf, SpeechError> {
    nvidia_entry(cache).get_or_make(|target| {
        let folder = target.with_extension("download");
        hub.download(&parakeet::TOKENIZER, &folder, &mut |_| {})?;
        hub.download(&parakeet::WEIGHTS, &folder, &mut |done| progress(done * DOWNLOAD_SHARE))?;
        convert_download(&folder, target, parakeet::convert, progress)
    })
}

fn folder_entry(cache: &Cache, folder: &Path) -> Result<Entry, SpeechError> {
    Ok(cache.entry(&format!("{}.{SUFFIX}", fingerprint(folder)?)))
}

fn hub_entry(cache: &Cache, repository: &str) -> Entry {
    let entry = cache.entry(&format!("{}.{SUFFIX}", repository.replace('/', "--")));
    match Size::in_repository(repository) {
        Some(size) => entry.pinned(size.converted_sha256),
        None => entry,
    }
}

fn nvidia_entry(cache: &Cache) -> Entry {
    cache.entry(parakeet::ENTRY).pinned(parakeet::CONVERTED_SHA256)
}

fn convert_download(
    folder: &Path,
    target: &Path,
    convert: impl FnOnce(&Path, &Path, &mut dyn FnMut(f64)) -> Result<(), SpeechError>,
    progress: &mut dyn FnMut(f64),
) -> Result<(), SpeechError> {
    let converted = convert(folder, target, &mut |done| {
        progress(1.0 - (1.0 - done) * (1.0 - DOWNLOAD_SHARE));
    });
    // After a full disk the download is still good; a bad one must be fetched anew.
    if !matches!(converted, Err(SpeechError::Io { .. })) {
        fs::remove_dir_all(folder).map_err(SpeechError::at(folder))?;
    }
    converted
}

/// Names a folder's conversion, anew whenever its weights change.
fn fingerprint(folder: &Path) -> Result<String, SpeechError> {
    let weights = folder.join(WEIGHTS);
    let identity = weights.canonicalize().and_then(|path| {
        let metadata = path.metadata()?;
        Ok(format!("{path:?} {} {:?}", metadata.len(), metadata.modified()?))
    });
    let digest = Sha256::digest(identity.map_err(SpeechError::at(&weights))?);
    Ok(format!("folder-{}", hex::encode(&digest[..8])))
}

impl FromStr for Model {
    type Err = SpeechError;

    /// `owner/name` is a path if it exists, and a hub id otherwise.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some(size) = SIZES.iter().find(|size| size.name == text) {
            return Ok(Self(Source::Hub(size.repository.into())));
        }
        if [parakeet::NAME, parakeet::REPOSITORY].contains(&text) {
            return Ok(Self::PARAKEET);
        }
        if Path::new(text).exists() {
            return Ok(Self(Source::Path(text.into())));
        }
        let is_name = |part: &str| {
            part.len() <= 96
                && part.starts_with(|c: char| c.is_ascii_alphanumeric())
                && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        match text.split_once('/') {
            Some((owner, name)) if is_name(owner) && is_name(name) => {
                Ok(Self(Source::Hub(text.into())))
            }
            _ => Err(SpeechError::UnknownModel(text.into())),
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Source::Hub(id) => f.write_str(Size::in_repository(id).map_or(id, |size| size.name)),
            Source::Path(path) => path.display().fmt(f),
            Source::Parakeet => f.write_str(parakeet::NAME),
        }
    }
}

#[cfg(test)]
mod tests {
    use safetensors::{Dtype, tensor::TensorView};

    use super::*;

    #[test]
    fn sizes_hub_ids_and_paths_read_back_as_written() {
        for text in [
            "tiny",
            "parakeet",
            "large-v3-turbo",
            "openai/whisper-medium",
            env!("CARGO_MANIFEST_DIR"),
        ] {
            assert_eq!(text.parse::<Model>().unwrap().to_string(), text);
        }
        assert_eq!("openai/whisper-base".parse::<Model>().unwrap(), "base".parse().unwrap());
        assert!(parakeet::REPOSITORY.parse::<Model>().unwrap().is_parakeet());
    }

    /// The least that the conversion accepts.
    fn write_model(folder: &Path) {
        let config = r#"{"vocab_size": 1, "max_source_positions": 1, "max_target_positions": 1,
            "d_model": 1, "encoder_attention_heads": 1, "encoder_layers": 1,
            "decoder_attention_heads": 1, "decoder_layers": 1, "num_mel_bins": 1}"#;
        fs::write(folder.join(CONFIG), config).unwrap();
        fs::write(folder.join(VOCABULARY), r#"{"a": 0}"#).unwrap();
        let one = 1.0_f32.to_le_bytes();
        let tensor = TensorView::new(Dtype::F32, vec![1, 1, 1], &one).unwrap();
        let weights = safetensors::serialize([("model.encoder.conv1.weight", tensor)], None);
        fs::write(folder.join(WEIGHTS), weights.unwrap()).unwrap();
    }

    #[test]
    fn a_conversion_with_some_bytes_zeroed_is_made_again() {
        let folder = tempfile::tempdir().unwrap();
        write_model(folder.path());
        let cache = Cache::at(&folder.path().join("cache"));
        let prepare = || from_folder(&cache, folder.path(), &mut |_| {}).unwrap();
        let sound = fs::read(prepare()).unwrap();

        fs::write(prepare(), [&sound[..sound.len() - 2], &[0, 0]].concat()).unwrap();
        assert_eq!(fs::read(prepare()).unwrap(), sound);
    }

    #[test]
    fn weights_that_are_cut_short_are_a_bad_model() {
        let folder = tempfile::tempdir().unwrap();
        write_model(folder.path());
        let (path, target) = (folder.path().join(WEIGHTS), folder.path().join("converted"));
        let whole = fs::read(&path).unwrap();
        for length in [0, 20, whole.len() - 1] {
            fs::write(&path, &whole[..length]).unwrap();
            let converted = convert::convert(folder.path(), &target, &mut |_| {});
            assert!(matches!(converted, Err(SpeechError::BadModel { .. })), "{length}");
        }
    }

    #[test]
    fn other_names_are_refused() {
        for text in ["", "huge", "a/b/c", "../nowhere", "/no/such/file", "a/b?c", "a/"] {
            assert!(matches!(text.parse::<Model>(), Err(SpeechError::UnknownModel(_))), "{text}");
        }
    }
}
