//! Audio as files, in a folder for each meeting. Only their owner may read them.

use std::{
    collections::BTreeSet,
    fs::{self, DirBuilder, File},
    io::{self, Write},
    os::unix::fs::{DirBuilderExt, OpenOptionsExt},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use async_trait::async_trait;
use bytes::Bytes;
use ieum_core::MeetingId;
use rustix::io::Errno;
use tokio::task::spawn_blocking;

use super::{Object, ObjectKey, ObjectStore, interface::if_found};

/// An object store in a folder of this machine.
pub struct DiskStore {
    root: PathBuf,
    /// Held from making a folder until it is synced, so that no upload relies on it before.
    making_folder: Arc<Mutex<()>>,
}

impl DiskStore {
    /// Opens the store in `root`, creating the folder if needed.
    pub fn open(root: &Path) -> io::Result<Self> {
        private_folder().recursive(true).create(root)?;
        let root = root.canonicalize()?;
        sync_folder(folder_of(&root))?;
        Ok(Self { root, making_folder: Arc::default() })
    }
}

#[async_trait]
impl ObjectStore for DiskStore {
    async fn put(&self, key: &ObjectKey, audio: Bytes) -> io::Result<Object> {
        let (path, making_folder) = (self.root.join(&key.0), self.making_folder.clone());
        spawn_blocking(move || {
            let turn = making_folder.lock();
            make_durably(folder_of(&path))?;
            drop(turn);
            // Half a file on a full disk would only make it fuller.
            write_durably(&path, &audio).inspect_err(|_| drop(fs::remove_file(&path)))
        })
        .await??;
        Ok(Object { key: key.clone(), version: None })
    }

    async fn get(&self, Object { key, .. }: &Object) -> io::Result<Option<Bytes>> {
        let error = match tokio::fs::read(self.root.join(&key.0)).await {
            Ok(audio) => return Ok(Some(audio.into())),
            Err(error) => error,
        };
        // The audio of a disk that is away must not pass for lost.
        self.ping().await?;
        match Errno::from_io_error(&error) {
            Some(Errno::NOENT) => Ok(None),
            // The folder can be read, so the fault is this file's own, and waiting does not mend it.
            Some(Errno::IO | Errno::BADMSG | Errno::ACCESS | Errno::LOOP) => {
                Err(io::Error::new(io::ErrorKind::InvalidData, format!("{}: {error}", key.0)))
            }
            _ => Err(error),
        }
    }

    async fn list(&self, meeting: MeetingId) -> io::Result<Vec<ObjectKey>> {
        // The audio of a disk that is away must not pass for deleted.
        self.ping().await?;
        let folder = self.root.join(meeting.to_string());
        spawn_blocking(move || {
            let entries = if_found(fs::read_dir(folder))?.into_iter().flatten();
            let key = |entry: fs::DirEntry| format!("{meeting}/{}", entry.file_name().display());
            entries.map(|entry| entry.map(key).map(ObjectKey)).collect()
        })
        .await?
    }

    async fn delete(&self, keys: Vec<ObjectKey>) -> io::Result<()> {
        let paths: Vec<_> = keys.iter().map(|key| self.root.join(&key.0)).collect();
        spawn_blocking(move || {
            for path in &paths {
                if_found(fs::remove_file(path))?;
            }
            for folder in paths.iter().map(|path| folder_of(path)).collect::<BTreeSet<_>>() {
                if_found(sync_folder(folder))?;
                // Fails, as it should, while the folder holds anything.
                fs::remove_dir(folder).ok();
            }
            Ok(())
        })
        .await?
    }

    async fn ping(&self) -> io::Result<()> {
        let away = |error| io::Error::other(format!("{}: {error}", self.root.display()));
        tokio::fs::read_dir(&self.root).await.map(drop).map_err(away)
    }

    fn free_bytes(&self) -> Option<u64> {
        rustix::fs::statvfs(&self.root).ok().map(|disk| disk.f_bavail * disk.f_frsize)
    }
}

/// A folder's name is part of its parent.
fn make_durably(folder: &Path) -> io::Result<()> {
    if folder.is_dir() {
        return Ok(());
    }
    // Not its parents: a new root would hide that the real one is away.
    match private_folder().create(folder) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
        made => made?,
    }
    sync_folder(folder_of(folder)).inspect_err(|_| drop(fs::remove_dir(folder)))
}

/// No temporary name is needed: until its row is committed, nothing refers to the file.
fn write_durably(path: &Path, audio: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).create_new(true).mode(0o600).open(path)?;
    file.write_all(audio)?;
    file.sync_all()?;
    sync_folder(folder_of(path))
}

fn private_folder() -> DirBuilder {
    let mut builder = DirBuilder::new();
    builder.mode(0o700);
    builder
}

fn sync_folder(folder: &Path) -> io::Result<()> {
    File::open(folder)?.sync_all()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
