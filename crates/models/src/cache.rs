//! Model files in the user's cache folder, each checked against its SHA-256 whenever it is asked for.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use crate::{ModelError, checksum::sha256_of};

/// The folder that models are kept in. It is created when the first entry is.
pub struct Cache(PathBuf);

/// One file of the cache, which may not be there yet.
pub struct Entry {
    path: PathBuf,
    pinned: Option<&'static str>,
}

/// Whether a model can be used with no download.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    There { bytes: u64 },
    Missing,
    Damaged,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Condition {
    Sound,
    Missing,
    Damaged,
    /// It is there, with no checksum to hold it against.
    Unknown,
}

impl Presence {
    /// Of a file that the user names, which is used where it is.
    pub fn of_own(path: &Path) -> Self {
        let file = path.metadata().ok().filter(|metadata| metadata.is_file());
        file.map_or(Self::Missing, |file| Self::There { bytes: file.len() })
    }
}

impl Cache {
    /// `~/.cache/ieum/models`, or its counterpart on this system.
    pub fn of_user() -> Result<Self, ModelError> {
        Ok(Self(dirs::cache_dir().ok_or(ModelError::NoCacheFolder)?.join("ieum").join("models")))
    }

    pub fn at(folder: &Path) -> Self {
        Self(folder.into())
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// `name` needs an extension. The entry's lock and checksum are named by replacing it.
    pub fn entry(&self, name: &str) -> Entry {
        Entry { path: self.0.join(name), pinned: None }
    }
}

impl Entry {
    /// Gives the SHA-256 that the file is known to have, so that it needs no recorded one.
    pub fn pinned(self, sha256: &'static str) -> Self {
        Self { pinned: Some(sha256), ..self }
    }

    /// Holds the file against its checksum, and changes nothing.
    pub fn presence(&self) -> Result<Presence, ModelError> {
        Ok(match self.condition()? {
            Condition::Sound | Condition::Unknown => Presence::of_own(&self.path),
            Condition::Missing => Presence::Missing,
            Condition::Damaged => Presence::Damaged,
        })
    }

    /// Gives the entry's path once its checksum has been confirmed. If it is missing or damaged,
    /// `make` writes it to a temporary path first, and it takes its name only when it is whole.
    ///
    /// An entry with neither a pinned nor a recorded checksum is made again too. If that fails, as
    /// on a machine that is offline, it is used as it is, and no checksum is recorded for it.
    pub fn get_or_make<E: From<ModelError> + Display>(
        self,
        make: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<PathBuf, E> {
        let (condition, path) = (self.condition()?, self.path.display());
        match condition {
            Condition::Sound => return Ok(self.path),
            Condition::Missing => {}
            Condition::Damaged => tracing::warn!(%path, "a cached model is damaged; replacing it"),
            Condition::Unknown => {
                tracing::info!(%path, "a cached model has no checksum; replacing it");
            }
        }
        match (self.replace(make), condition) {
            (Ok(()), _) => {}
            (Err(error), Condition::Unknown) => {
                tracing::warn!(%error, %path, "cannot replace the cached model; using it unchecked");
            }
            (Err(error), Condition::Damaged) => {
                let reason = error.to_string();
                return Err(ModelError::Damaged { path: self.path, reason }.into());
            }
            (Err(error), _) => return Err(error),
        }
        Ok(self.path)
    }

    fn condition(&self) -> Result<Condition, ModelError> {
        let actual = match sha256_of(&self.path) {
            Ok(actual) => actual,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Condition::Missing),
            // A bad sector, say. A new copy is the remedy for that as well.
            Err(error) if error.kind() != ErrorKind::PermissionDenied && self.path.is_file() => {
                return Ok(Condition::Damaged);
            }
            Err(error) => return Err(ModelError::at(&self.path)(error)),
        };
        let recorded = fs::read(self.checksum_path()).ok();
        let known = [self.pinned.map(str::as_bytes), recorded.as_deref()];
        Ok(match known {
            _ if known.contains(&Some(actual.as_bytes())) => Condition::Sound,
            [None, None] => Condition::Unknown,
            _ => Condition::Damaged,
        })
    }

    fn replace<E: From<ModelError>>(
        &self,
        make: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<(), E> {
        let _lock = self.lock()?;
        // Another process may have done it while this one waited.
        if self.condition()? == Condition::Sound {
            return Ok(());
        }
        let partial = self.path.with_extension("partial");
        make(&partial)
            .and_then(|()| Ok(self.record_checksum(&partial)?))
            .inspect_err(|_| drop(fs::remove_file(&partial)))?;
        Ok(fs::rename(&partial, &self.path).map_err(ModelError::at(&self.path))?)
    }

    /// The system lets go of this lock when its holder dies, so there are no stale ones.
    fn lock(&self) -> Result<File, ModelError> {
        let folder = self.path.parent().expect("an entry is in the cache's folder");
        fs::create_dir_all(folder).map_err(ModelError::at(folder))?;
        let lock = self.path.with_extension("lock");
        File::create(&lock)
            .and_then(|file| file.lock().map(|()| file))
            .map_err(ModelError::at(lock))
    }

    /// Also for a pinned entry: a conversion may round differently on another system.
    fn record_checksum(&self, made: &Path) -> Result<(), ModelError> {
        let (sha256, path) = (sha256_of(made).map_err(ModelError::at(made))?, self.checksum_path());
        let mut file = File::create(&path).map_err(ModelError::at(&path))?;
        file.write_all(sha256.as_bytes())
            .and_then(|()| file.sync_all())
            .map_err(ModelError::at(path))
    }

    fn checksum_path(&self) -> PathBuf {
        self.path.with_extension("sha256")
    }
}

#[cfg(test)]
mod tests {
    use std::{sync::mpsc, thread, time::Duration};

    use super::*;
    use crate::test_hub::DIGITS;

    fn digits(path: &Path) -> Result<(), ModelError> {
        fs::write(path, "0123456789").map_err(ModelError::at(path))
    }

    fn offline(_: &Path) -> Result<(), ModelError> {
        Err(ModelError::Download { url: "hub".into(), reason: "offline".into() })
    }

    fn never(_: &Path) -> Result<(), ModelError> {
        panic!("a sound entry was made again")
    }

    fn content(entry: Result<PathBuf, ModelError>) -> String {
        fs::read_to_string(entry.unwrap()).unwrap()
    }

    #[test]
    fn started_twice_it_is_made_once() {
        let folder = tempfile::tempdir().unwrap();
        let entry = || Cache::at(folder.path()).entry("model.bin");
        let (started, has_started) = mpsc::channel();
        thread::scope(|scope| {
            scope.spawn(|| {
                entry().get_or_make(|path| {
                    fs::write(path, "01234").unwrap();
                    started.send(()).unwrap();
                    thread::sleep(Duration::from_millis(100));
                    digits(path)
                })
            });
            has_started.recv().unwrap();
            assert_eq!(content(entry().get_or_make(never)), "0123456789");
        });
    }

    #[test]
    fn a_failure_leaves_no_entry() {
        let folder = tempfile::tempdir().unwrap();
        let failed = Cache::at(folder.path()).entry("model.bin").get_or_make(|path| {
            fs::write(path, "01234").unwrap();
            offline(path)
        });
        assert!(failed.is_err() && !folder.path().join("model.bin").exists());
    }

    #[test]
    fn an_entry_that_has_changed_is_never_given_out_and_is_made_again() {
        let folder = tempfile::tempdir().unwrap();
        let entry = || Cache::at(folder.path()).entry("model.bin");
        let path = entry().get_or_make(digits).unwrap();
        for damaged in ["0123___789", "01234", "", "01234567890"] {
            fs::write(&path, damaged).unwrap();
            assert!(matches!(entry().get_or_make(offline), Err(ModelError::Damaged { .. })));
            assert_eq!(content(entry().get_or_make(digits)), "0123456789");
        }
    }

    #[test]
    fn an_entry_with_no_recorded_checksum_is_held_against_the_pinned_one() {
        let folder = tempfile::tempdir().unwrap();
        let entry = || Cache::at(folder.path()).entry("model.bin").pinned(DIGITS.sha256);
        let path = folder.path().join("model.bin");
        digits(&path).unwrap();
        assert_eq!(content(entry().get_or_make(never)), "0123456789");
        fs::write(&path, "0123___789").unwrap();
        assert!(matches!(entry().get_or_make(offline), Err(ModelError::Damaged { .. })));
    }

    #[test]
    fn an_entry_with_no_checksum_at_all_serves_only_until_it_can_be_made_again() {
        let folder = tempfile::tempdir().unwrap();
        let entry = || Cache::at(folder.path()).entry("model.bin");
        fs::write(folder.path().join("model.bin"), "unchecked").unwrap();
        assert_eq!(content(entry().get_or_make(offline)), "unchecked");
        assert_eq!(content(entry().get_or_make(digits)), "0123456789");
        entry().get_or_make(never).unwrap();
    }

    #[test]
    fn a_conversion_that_differs_from_the_pinned_one_is_not_made_over_and_over() {
        let folder = tempfile::tempdir().unwrap();
        let entry = || Cache::at(folder.path()).entry("model.bin").pinned(DIGITS.sha256);
        entry().get_or_make(|path| fs::write(path, "other").map_err(ModelError::at(path))).unwrap();
        assert_eq!(content(entry().get_or_make(never)), "other");
    }
}
