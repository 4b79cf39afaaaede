//! Names a model, and gets it ready in the user's cache folder.

mod cache;
mod convert;
mod download;
pub mod ggml;
pub mod mel;

use std::{
    fmt,
    fs::{self, File},
    path::{Path, PathBuf},
    str::FromStr,
    thread,
};

use sha2::{Digest, Sha256};
use tokio::sync::oneshot;

use crate::SpeechError;

const SIZES: [&str; 4] = ["tiny", "base", "small", "large-v3-turbo"];
/// How much of the progress is the download; the rest is the conversion.
const DOWNLOAD_SHARE: f64 = 0.9;

/// A Whisper model: a size such as `small`, a hub id, a folder of safetensors, or a ggml file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model(Source);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Source {
    Hub(String),
    Path(PathBuf),
}

/// Gives the file for [`Whisper::load`](crate::Whisper::load), first downloading and converting it
/// if the cache lacks it. `progress` gets a rising percentage, and is not called if nothing is due.
///
/// It may be interrupted at any point, or run by several processes at once.
pub async fn prepare(
    model: &Model,
    progress: impl Fn(u8) + Send + Sync + 'static,
) -> Result<PathBuf, SpeechError> {
    let model = model.clone();
    let (result, receiver) = oneshot::channel();
    // Not `spawn_blocking`: the runtime would wait for a whole download before it shuts down.
    let work = move || {
        let mut told = None;
        let _ = result.send(model.prepare(&mut |done| {
            let percent = Some((done * 100.0) as u8);
            if percent > told {
                told = percent;
                percent.inspect(|&percent| progress(percent));
            }
        }));
    };
    let stopped = || SpeechError::Failed("the model could not be prepared".into());
    thread::Builder::new().name("model".into()).spawn(work).map_err(|_| stopped())?;
    receiver.await.map_err(|_| stopped())?
}

impl Model {
    fn prepare(&self, progress: &mut dyn FnMut(f64)) -> Result<PathBuf, SpeechError> {
        match &self.0 {
            Source::Path(file) if !file.is_dir() => {
                File::open(file).map_err(SpeechError::at(file))?;
                Ok(file.clone())
            }
            Source::Path(folder) => cache::once(cache::entry(&fingerprint(folder)?)?, |target| {
                convert::convert(folder, target, progress)
            }),
            Source::Hub(id) => cache::once(cache::entry(&id.replace('/', "--"))?, |target| {
                let folder = target.with_extension("download");
                download::download(id, &folder, &mut |done| progress(done * DOWNLOAD_SHARE))?;
                let converted = convert::convert(&folder, target, &mut |done| {
                    progress(1.0 - (1.0 - done) * (1.0 - DOWNLOAD_SHARE));
                });
                // After a full disk the download is still good; a bad one must be fetched anew.
                if !matches!(converted, Err(SpeechError::Io { .. })) {
                    fs::remove_dir_all(&folder).map_err(SpeechError::at(&folder))?;
                }
                converted
            }),
        }
    }
}

/// Names a folder's conversion, anew whenever its weights change.
fn fingerprint(folder: &Path) -> Result<String, SpeechError> {
    let weights = folder.join(convert::WEIGHTS);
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
        if SIZES.contains(&text) {
            return Ok(Self(Source::Hub(format!("openai/whisper-{text}"))));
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
            Source::Hub(id) => {
                let size = id.strip_prefix("openai/whisper-").filter(|size| SIZES.contains(size));
                f.write_str(size.unwrap_or(id))
            }
            Source::Path(path) => path.display().fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_hub_ids_and_paths_read_back_as_written() {
        for text in ["tiny", "large-v3-turbo", "openai/whisper-medium", env!("CARGO_MANIFEST_DIR")]
        {
            assert_eq!(text.parse::<Model>().unwrap().to_string(), text);
        }
        assert_eq!("openai/whisper-base".parse::<Model>().unwrap(), "base".parse().unwrap());
    }

    #[test]
    fn other_names_are_refused() {
        for text in ["", "huge", "a/b/c", "../nowhere", "/no/such/file", "a/b?c", "a/"] {
            assert!(matches!(text.parse::<Model>(), Err(SpeechError::UnknownModel(_))), "{text}");
        }
    }
}
