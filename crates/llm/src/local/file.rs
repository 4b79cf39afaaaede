//! Which model is run, and getting its file.

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
};

use ieum_models::{Hub, HubFile, ModelError, Presence};

use crate::error::LocalError;

/// Qwen3-4B-Instruct-2507 (Apache-2.0) in four bits. It knows Korean, and replies without thinking first.
const DEFAULT: HubFile = HubFile {
    repository: "unsloth/Qwen3-4B-Instruct-2507-GGUF",
    revision: "a06e946bb6b655725eafa393f4a9745d460374c9",
    path: "Qwen3-4B-Instruct-2507-Q4_K_M.gguf",
    sha256: "3605803b982cb64aead44f6c1b2ae36e3acdb41d8e46c8a94c6533bc4c67e597",
    bytes: 2_497_281_120,
};

/// A model in the GGUF format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ModelFile {
    /// The default model.
    Auto,
    Path(PathBuf),
    /// On Hugging Face's main branch.
    Hub {
        repository: String,
        path: String,
    },
}

impl ModelFile {
    /// The size of its download, if that is known beforehand.
    pub fn bytes(&self) -> Option<u64> {
        (*self == Self::Auto).then_some(DEFAULT.bytes)
    }

    /// Whether it needs no download. This reads the whole file, and blocks.
    pub fn presence(&self) -> Result<Presence, ModelError> {
        match self {
            Self::Auto => ieum_models::presence(&DEFAULT),
            Self::Path(path) => Ok(Presence::of_own(path)),
            Self::Hub { repository, path } => ieum_models::presence_of_latest(repository, path),
        }
    }

    /// Its path, after any download. `progress` gets that download's percentage.
    pub async fn fetch(
        &self,
        progress: impl Fn(u8) + Send + Sync + 'static,
    ) -> Result<PathBuf, LocalError> {
        let hub = Hub::hugging_face();
        let fetched = match self.clone() {
            Self::Path(path) if path.is_file() => return Ok(path),
            Self::Path(path) => {
                return Err(LocalError::NoModel(format!("{} is not a file", path.display())));
            }
            Self::Auto => ieum_models::fetch(hub, &DEFAULT, progress).await,
            Self::Hub { repository, path } => {
                ieum_models::fetch_latest(hub, repository, path, progress).await
            }
        };
        fetched.map_err(|error| LocalError::NoModel(error.to_string()))
    }
}

impl FromStr for ModelFile {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "auto" {
            return Ok(Self::Auto);
        }
        if Path::new(text).is_file() {
            return Ok(Self::Path(text.into()));
        }
        if !text.ends_with(".gguf") {
            return Err(
                "write `auto`, `off`, the path of a GGUF file, or OWNER/REPOSITORY/FILE.gguf",
            );
        }
        let is_name = |part: &str| {
            part.starts_with(|first: char| first.is_ascii_alphanumeric())
                && part.chars().all(|it| it.is_ascii_alphanumeric() || "-_.".contains(it))
        };
        // A file need not be there yet, nor on every machine that has these settings.
        Ok(match Vec::from_iter(text.splitn(3, '/'))[..] {
            [owner, name, path] if text.split('/').all(is_name) => {
                Self::Hub { repository: format!("{owner}/{name}"), path: path.into() }
            }
            _ => Self::Path(text.into()),
        })
    }
}

/// Its name for people: the file's, without the folder.
impl fmt::Display for ModelFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = match self {
            Self::Auto => Path::new(DEFAULT.path),
            Self::Path(path) => path,
            Self::Hub { path, .. } => Path::new(path),
        };
        path.file_stem().unwrap_or_default().display().fmt(f)
    }
}
