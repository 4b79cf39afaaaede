//! Downloads, verifies and caches model files, whatever the model is for.
//!
//! A model that is used as it is published needs only [`fetch`], or [`read_copy`] for the user's own
//! copy. One that is converted first is put together from a [`Hub`], an [`Entry`] of the [`Cache`]
//! and [`in_background`].

mod background;
mod cache;
mod checksum;
mod error;
mod hub;
mod memory;
#[cfg(test)]
mod test_hub;

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

pub use background::in_background;
pub use cache::{Cache, Entry, Presence};
pub use error::ModelError;
pub use hub::{Hub, HubFile};
pub use memory::total_memory;
use sha2::{Digest, Sha256};

/// Gives the path of a cached copy of `file`, whose SHA-256 has just been checked. A copy that is
/// missing or damaged is downloaded first.
///
/// `progress` gets a rising percentage, and is not called if there is nothing to download.
/// The call may be interrupted at any point, or run by several processes at once.
pub async fn fetch(
    hub: Hub,
    file: &'static HubFile,
    progress: impl Fn(u8) + Send + Sync + 'static,
) -> Result<PathBuf, ModelError> {
    in_background(progress, move |progress| fetch_into(&Cache::of_user()?, &hub, file, progress))
        .await
}

/// Like [`fetch`], for a file that the user names: whatever its main branch held at the first call.
/// The copy is checked against the SHA-256 that it had then.
pub async fn fetch_latest(
    hub: Hub,
    repository: String,
    path: String,
    progress: impl Fn(u8) + Send + Sync + 'static,
) -> Result<PathBuf, ModelError> {
    in_background(progress, move |progress| {
        let entry = latest_entry(&Cache::of_user()?, &repository, &path);
        download_into(entry, |folder| hub.download_latest(&repository, &path, folder, progress))
    })
    .await
}

/// Whether [`fetch`] has nothing to download. This reads the whole file, and blocks.
pub fn presence(file: &HubFile) -> Result<Presence, ModelError> {
    pinned_entry(&Cache::of_user()?, file).presence()
}

/// The same for [`fetch_latest`].
pub fn presence_of_latest(repository: &str, path: &str) -> Result<Presence, ModelError> {
    latest_entry(&Cache::of_user()?, repository, path).presence()
}

/// Reads the user's own copy of `file`, and refuses any other bytes than the pinned ones.
pub fn read_copy(file: &HubFile, path: &Path) -> Result<Vec<u8>, ModelError> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|copy| copy.take(file.bytes + 1).read_to_end(&mut bytes));
    read.map_err(ModelError::at(path))?;
    require_pinned(file, path, &hex::encode(Sha256::digest(&bytes))).map(|()| bytes)
}

/// Like [`read_copy`], for a file that is too large to be read into memory.
pub fn check_copy(file: &HubFile, path: &Path) -> Result<(), ModelError> {
    require_pinned(file, path, &checksum::sha256_of(path).map_err(ModelError::at(path))?)
}

fn require_pinned(file: &HubFile, path: &Path, sha256: &str) -> Result<(), ModelError> {
    let other =
        || ModelError::OtherFile { path: path.into(), name: file.path, sha256: file.sha256 };
    (sha256 == file.sha256).then_some(()).ok_or_else(other)
}

fn fetch_into(
    cache: &Cache,
    hub: &Hub,
    file: &HubFile,
    progress: &mut dyn FnMut(f64),
) -> Result<PathBuf, ModelError> {
    download_into(pinned_entry(cache, file), |folder| hub.download(file, folder, progress))
}

fn pinned_entry(cache: &Cache, file: &HubFile) -> Entry {
    // With the hash in the name, versions of Ieum that pin different files can share a cache.
    let name = format!("{}/{:.12}/{}", file.repository, file.sha256, file.path).replace('/', "--");
    cache.entry(&name).pinned(file.sha256)
}

fn latest_entry(cache: &Cache, repository: &str, path: &str) -> Entry {
    cache.entry(&format!("{repository}/{path}").replace('/', "--"))
}

fn download_into(
    entry: Entry,
    download: impl FnOnce(&Path) -> Result<PathBuf, ModelError>,
) -> Result<PathBuf, ModelError> {
    entry.get_or_make(|target: &Path| {
        let folder = target.with_extension("download");
        fs::rename(download(&folder)?, target).map_err(ModelError::at(target))?;
        fs::remove_dir_all(&folder).map_err(ModelError::at(&folder))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_hub::{DIGITS, WHOLE, serve};

    const AWAY: &str = "503 Service Unavailable\r\n\r\n";

    #[test]
    fn a_file_is_downloaded_once_and_again_only_when_it_is_damaged() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::at(folder.path());
        let fetch = |answers| {
            let (hub, requests) = serve(answers);
            let fetched = fetch_into(&cache, &hub, &DIGITS, &mut |_| {});
            (fetched, requests.try_iter().count())
        };

        let path = fetch(&[WHOLE]).0.unwrap();
        assert_eq!(path.extension().unwrap(), "onnx");
        assert!(matches!(fetch(&[WHOLE]), (Ok(same), 0) if same == path));

        fs::write(&path, b"0123___789").unwrap();
        let offline = fetch(&[AWAY]).0.unwrap_err().to_string();
        assert!(offline.contains("is damaged") && offline.contains("503"), "{offline}");
        assert_eq!(fs::read(fetch(&[WHOLE]).0.unwrap()).unwrap(), b"0123456789");
    }

    #[test]
    fn a_copy_is_read_only_if_it_has_the_pinned_bytes_and_no_more() {
        let copy = tempfile::NamedTempFile::new().unwrap();
        let read = |content| {
            fs::write(&copy, content).unwrap();
            read_copy(&DIGITS, copy.path())
        };
        assert_eq!(read("0123456789").unwrap(), b"0123456789");
        for other in ["", "0123___789", "0123456789 and so on"] {
            assert!(matches!(read(other), Err(ModelError::OtherFile { .. })), "{other}");
        }
    }
}
