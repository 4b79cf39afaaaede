//! Keeping recordings, transcripts and keys from the machine's other users.

use std::{
    fs::{self, DirBuilder, File, Permissions},
    io::{self, ErrorKind},
    os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt},
    path::{self, Path},
};

use anyhow::Context;
use uuid::Uuid;

use crate::data_folder::{AUDIO, DATABASE, TLS};

const GROUP_AND_OTHERS: u32 = 0o077;
/// Marks a folder that everybody shares, such as /tmp.
const STICKY: u32 = 0o1000;
/// What a system puts into any folder or volume.
const SYSTEM_ENTRIES: [&str; 2] = ["lost+found", ".DS_Store"];

/// Creates a data folder or a backup's, or takes an existing one, and leaves all that Ieum keeps
/// there to its owner alone.
///
/// A folder that also holds other things, such as a home folder, keeps its own permissions. Then
/// only Ieum's entries in it change.
pub fn make_private(folder: &Path) -> anyhow::Result<()> {
    create_folder(folder)?;
    let database = ["", "-wal", "-shm", "-journal"].map(|ending| format!("{DATABASE}{ending}"));
    for name in &database {
        restrict(&folder.join(name));
    }
    restrict_contents(&folder.join(AUDIO), |name| Uuid::try_parse(name).is_ok());
    restrict_contents(&folder.join(TLS), is_own_certificate);
    restrict_if_all_own(folder, |name| {
        database.iter().any(|file| file == name) || [AUDIO, TLS, "ieum.toml"].contains(&name)
    });
    Ok(())
}

pub fn create_folder(folder: &Path) -> anyhow::Result<()> {
    let whole = path::absolute(folder)?;
    let new = Vec::from_iter(whole.ancestors().take_while(|it| !it.exists()));
    let created = DirBuilder::new().recursive(true).mode(0o700).create(folder);
    let created = created.and_then(|()| new.into_iter().try_for_each(sync_name));
    created.with_context(|| format!("cannot create the folder {}", folder.display()))
}

/// Has the creation, renaming or removal of `path` survive a power cut. A name is part of its folder.
pub fn sync_name(path: &Path) -> io::Result<()> {
    let path = path::absolute(path)?;
    File::open(path.parent().unwrap_or(&path))?.sync_all()
}

/// Fails if the file exists. SQLite takes an empty file for a new database, and gives its log the
/// same permissions.
pub fn create_file(path: &Path) -> io::Result<File> {
    File::options().write(true).create_new(true).mode(0o600).open(path)
}

/// Named by 16 digits of a hash, unlike an operator's own.
fn is_own_certificate(name: &str) -> bool {
    let (stem, _extension) = name.split_once('.').unwrap_or_default();
    stem.len() == 16 && stem.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A folder that is private already hides what is in it, so a start does not walk through it.
fn restrict_contents(folder: &Path, is_own: impl Fn(&str) -> bool) {
    if mode(folder).is_none_or(|mode| mode & GROUP_AND_OTHERS == 0) {
        return;
    }
    for name in names(folder).iter().filter(|name| is_own(name)) {
        restrict_tree(&folder.join(name));
    }
    restrict_if_all_own(folder, is_own);
}

/// It follows no link, since that may lead to anybody's files.
fn restrict_tree(path: &Path) {
    if !path.is_symlink() {
        names(path).iter().for_each(|name| restrict_tree(&path.join(name)));
        restrict(path);
    }
}

fn restrict_if_all_own(folder: &Path, is_own: impl Fn(&str) -> bool) {
    let is_shared = mode(folder).is_some_and(|mode| mode & STICKY != 0);
    if !is_shared && names(folder).iter().all(|it| is_own(it) || SYSTEM_ENTRIES.contains(&&**it)) {
        restrict(folder);
    }
}

/// A refusal is only a warning: a mounted volume may belong to somebody else, or have no modes.
fn restrict(path: &Path) {
    let Some(mode) = mode(path).filter(|mode| mode & GROUP_AND_OTHERS != 0) else { return };
    match fs::set_permissions(path, Permissions::from_mode(mode & !GROUP_AND_OTHERS)) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            tracing::warn!(%error, path = %path.display(), "cannot close this to other users");
        }
        _ => {}
    }
}

fn mode(path: &Path) -> Option<u32> {
    path.metadata().ok().map(|metadata| metadata.permissions().mode() & 0o7777)
}

/// Empty for a file.
fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
}
