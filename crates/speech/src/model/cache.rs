//! Converted models, in the user's cache folder.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use crate::SpeechError;

/// The last part of an entry's name. A change to the conversion takes a new version.
const SUFFIX: &str = "q8_0.v2.bin";

pub fn entry(name: &str) -> Result<PathBuf, SpeechError> {
    let folder = dirs::cache_dir().ok_or(SpeechError::NoCacheFolder)?.join("ieum").join("models");
    fs::create_dir_all(&folder).map_err(SpeechError::at(&folder))?;
    Ok(folder.join(format!("{name}.{SUFFIX}")))
}

/// Has `make` write the entry unless it is there. It gets its name only once it is whole.
pub fn once(
    entry: PathBuf,
    make: impl FnOnce(&Path) -> Result<(), SpeechError>,
) -> Result<PathBuf, SpeechError> {
    if entry.exists() {
        return Ok(entry);
    }
    // The system lets go of this lock when its holder dies, so there are no stale ones.
    let lock = entry.with_extension("lock");
    let _held = File::create(&lock)
        .and_then(|file| file.lock().map(|()| file))
        .map_err(SpeechError::at(&lock))?;
    if !entry.exists() {
        let partial = entry.with_extension("partial");
        make(&partial).inspect_err(|_| drop(fs::remove_file(&partial)))?;
        fs::rename(&partial, &entry).map_err(SpeechError::at(&entry))?;
    }
    Ok(entry)
}

#[cfg(test)]
mod tests {
    use std::{sync::mpsc, thread, time::Duration};

    use super::*;

    #[test]
    fn started_twice_it_is_made_once() {
        let folder = tempfile::tempdir().unwrap();
        let entry = folder.path().join("model.bin");
        let (started, has_started) = mpsc::channel();
        thread::scope(|scope| {
            scope.spawn(|| {
                once(entry.clone(), |path| {
                    fs::write(path, "half").unwrap();
                    started.send(()).unwrap();
                    thread::sleep(Duration::from_millis(100));
                    fs::write(path, "whole").map_err(SpeechError::at(path))
                })
            });
            has_started.recv().unwrap();
            let second = once(entry.clone(), |_| panic!("made twice")).unwrap();
            assert_eq!(fs::read(second).unwrap(), b"whole");
        });
    }

    #[test]
    fn a_failure_leaves_no_entry() {
        let folder = tempfile::tempdir().unwrap();
        let entry = folder.path().join("model.bin");
        let failed = once(entry.clone(), |path| {
            fs::write(path, "half").unwrap();
            Err(SpeechError::Busy)
        });
        assert!(failed.is_err() && !entry.exists());
    }
}
