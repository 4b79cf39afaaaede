use std::{io, path::PathBuf};

/// Why a model cannot be had. Each message is whole, cause included.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("there is no cache folder to keep models in; set HOME")]
    NoCacheFolder,
    #[error("cannot download {url}: {reason}")]
    Download { url: String, reason: String },
    #[error("{} needs {} MB free, to download and convert a model", folder.display(), bytes / 1_000_000)]
    NoRoom { folder: PathBuf, bytes: u64 },
    #[error("{} is damaged, and cannot be replaced yet: {reason}", path.display())]
    Damaged { path: PathBuf, reason: String },
    #[error("{} is not {name}, whose SHA-256 is {sha256}", path.display())]
    OtherFile { path: PathBuf, name: &'static str, sha256: &'static str },
    #[error("{}: {reason}", path.display())]
    Io { path: PathBuf, reason: io::Error },
    #[error("the thread that prepares the model has stopped")]
    Stopped,
}

impl ModelError {
    /// For `map_err`: names the file that an I/O error is about.
    pub(crate) fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |reason| Self::Io { path: path.into(), reason }
    }
}
