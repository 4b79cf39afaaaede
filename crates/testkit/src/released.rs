//! Data that a released version of Ieum wrote. `released/README.md` says how it was made.

use std::{fs, path::Path};

use serde_json::Value;

use crate::Scratch;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/released");

/// Puts the old database, not yet migrated, and its audio in place of an empty one. Returns the
/// facts about it: the time, tokens, meetings, and what the old API answered.
pub async fn install(scratch: &Scratch) -> Value {
    if scratch.url.starts_with("sqlite:") {
        return write_backup(scratch.folder.path());
    }
    scratch.execute(&fs::read_to_string(format!("{FOLDER}/postgres.sql")).unwrap()).await;
    write_audio("postgres", scratch.folder.path())
}

/// Writes what the old `ieum backup` wrote, which is laid out like a data folder. Returns its facts.
pub fn write_backup(folder: &Path) -> Value {
    fs::create_dir_all(folder).unwrap();
    fs::copy(format!("{FOLDER}/sqlite.db"), folder.join("ieum.db")).unwrap();
    write_audio("sqlite", folder)
}

fn write_audio(database: &str, folder: &Path) -> Value {
    let facts = fs::read(format!("{FOLDER}/{database}.json")).unwrap();
    let facts: Value = serde_json::from_slice(&facts).unwrap();
    for key in facts["objects"].as_array().unwrap().iter().map(|key| key.as_str().unwrap()) {
        // The key is MEETING/GENERATION-SHA256-NONCE.pcm.
        let sha256 = key.rsplit('-').nth(1).unwrap();
        let path = folder.join("audio").join(key);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::copy(format!("{FOLDER}/objects/{sha256}"), path).unwrap();
    }
    facts
}
