//! The bytes that are decoded: a file on disk, or a temporary one that has no name.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Seek},
    path::{Path, PathBuf},
    process::Stdio,
};

use tempfile::NamedTempFile;

use crate::{MAX_TRACKS, MediaError};

/// A file for ffmpeg to read. It has to seek, as many formats keep their index at the end.
#[derive(Debug)]
pub struct Source {
    /// What messages call it.
    pub(crate) name: PathBuf,
    file: File,
    /// Only for a file without a name: a handle for each track, with a position of its own.
    readers: Vec<File>,
}

impl Source {
    pub async fn at(path: &Path) -> Result<Self, MediaError> {
        if !tokio::fs::metadata(path).await.map_err(MediaError::at(path))?.is_file() {
            let reason = "not a regular file".into();
            return Err(MediaError::BadMedia { path: path.into(), reason });
        }
        let file = tokio::fs::File::open(path).await.map_err(MediaError::at(path))?;
        Ok(Self { name: path.into(), file: file.into_std().await, readers: Vec::new() })
    }

    /// An empty file in the temporary folder. It loses its name before anything is written to it,
    /// so the system frees it however the process ends.
    pub fn temporary() -> io::Result<Self> {
        let named = NamedTempFile::with_prefix("ieum-import-")?;
        let readers = (0..MAX_TRACKS).map(|_| named.reopen()).collect::<io::Result<_>>()?;
        let (file, path) = named.into_parts();
        path.close()?;
        Ok(Self { name: "the file".into(), file, readers })
    }

    /// A handle to fill a temporary file through, or to look into the file with.
    pub fn file(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    /// The address for ffmpeg to open when it reads this track, and its standard input.
    pub(crate) fn input(&self, track: usize) -> io::Result<(OsString, Stdio)> {
        let Some(reader) = self.readers.get(track) else {
            // The prefix keeps a name such as `http:x` or `-y` from meaning anything but a file.
            let mut address = OsString::from("file:");
            address.push(&self.name);
            return Ok((address, Stdio::null()));
        };
        let mut reader = reader.try_clone()?;
        reader.rewind()?;
        Ok(("file:/dev/stdin".into(), reader.into()))
    }

    pub(crate) fn io_error(&self, reason: io::Error) -> MediaError {
        MediaError::Io { path: self.name.clone(), reason }
    }
}
