use std::{io, path::PathBuf};

use crate::{MAX_FILE_LENGTH, MAX_TRACKS};

/// Why a file cannot be read. Each message is whole, cause included.
#[derive(Debug, thiserror::Error)]
pub enum MediaError {
    #[error("{}: {reason}", path.display())]
    Io { path: PathBuf, reason: io::Error },
    #[error(
        "reading audio files needs the `{0}` program; install ffmpeg (`apt install ffmpeg` or \
         `brew install ffmpeg`)"
    )]
    NoFfmpeg(&'static str),
    /// The program was killed or could not start, which says nothing about the file.
    #[error("`{program}` did not run to its end ({reason}); try again")]
    Interrupted { program: &'static str, reason: String },
    #[error("{} has no audio", .0.display())]
    NoAudio(PathBuf),
    #[error("{} is damaged, or is not an audio or video file ({reason})", path.display())]
    BadMedia { path: PathBuf, reason: String },
    #[error(
        "{} is a recording that was never finished, or was copied only in part: the index that \
         a recorder writes last is missing. Copy it again, or open it in the app that recorded \
         it, which may be able to recover it",
        .0.display()
    )]
    Unfinished(PathBuf),
    #[error(
        "{} is longer than {} hours; split it first",
        .0.display(),
        MAX_FILE_LENGTH.millis().0 / 3_600_000
    )]
    FileTooLong(PathBuf),
    #[error("{} has more than {MAX_TRACKS} audio tracks; mix them down first", .0.display())]
    TooManyTracks(PathBuf),
}

impl MediaError {
    /// For `map_err`: names the file that an I/O error is about.
    pub(crate) fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |reason| Self::Io { path: path.into(), reason }
    }
}
