//! `ieum backup` and `ieum check`. A backup is laid out like a data folder, whichever database and
//! store it is made from.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::ensure;
use ieum_server::{App, Inventory};
use ieum_store::{Database, DiskStore, ObjectStore};

use crate::{
    data_folder::{AUDIO, DATABASE},
    permissions,
    settings::Settings,
    storage,
};

/// The database takes its name last, so a folder that has it is whole.
const UNFINISHED: &str = "unfinished.db";
/// Audio that a snapshot names may be deleted before it is copied. The next snapshot knows that.
const ROUNDS: usize = 5;

pub async fn backup(settings: &Settings, target: &Path) -> anyhow::Result<()> {
    let live = match &settings.database_url {
        Some(url) => Database::open_url_unchanged(url).await?,
        None => Database::open_file_unchanged(&existing_database(settings)?).await?,
    };
    let objects = storage::objects(settings).await?;
    ensure_empty(target, |_| false)?;
    permissions::make_private(target)?;
    let (file, mut inventory) = (target.join(UNFINISHED), Inventory::default());
    for _ in 0..ROUNDS {
        fs::remove_file(&file).ok();
        permissions::create_file(&file)?;
        live.snapshot(&file).await?;
        inventory = copy_audio(objects.clone(), target).await?;
        if inventory.problems.is_empty() {
            break;
        }
    }
    leave_out_voiceprints(&file).await?;
    put_in_place(&file)?;
    report("Backed up", &inventory)
}

pub async fn check(settings: &Settings) -> anyhow::Result<()> {
    // An empty database, made on the spot, would pass.
    if settings.database_url.is_none() {
        existing_database(settings)?;
    }
    let app = storage::open(settings).await?;
    report("Checked", &ieum_server::check(&app).await?)
}

/// A folder that does not exist passes.
pub fn ensure_empty(folder: &Path, may_stay: impl Fn(&str) -> bool) -> anyhow::Result<()> {
    let entries = if folder.exists() { Some(folder.read_dir()?) } else { None };
    let mut names = entries.into_iter().flatten().flatten().map(|entry| entry.file_name());
    // A volume of its own comes with this.
    let empty = names.all(|name| name == "lost+found" || may_stay(&name.to_string_lossy()));
    ensure!(empty, "{} is not empty; nothing was changed", folder.display());
    Ok(())
}

/// Makes a closed SQLite file the database of its folder.
pub fn put_in_place(file: &Path) -> io::Result<()> {
    File::open(file)?.sync_all()?;
    fs::rename(file, file.with_file_name(DATABASE))?;
    permissions::sync_name(file)
}

pub fn report(done: &str, inventory: &Inventory) -> anyhow::Result<()> {
    let Inventory { meetings, objects, problems } = inventory;
    let count = |number, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    println!("{done}: {} and {} of audio.", count(*meetings, "meeting"), count(*objects, "piece"));
    problems.iter().for_each(|problem| println!("{problem}"));
    ensure!(
        problems.is_empty(),
        "the rows and the stored audio do not match, in {} places",
        problems.len()
    );
    Ok(())
}

fn existing_database(settings: &Settings) -> anyhow::Result<PathBuf> {
    let folder = settings.data_dir()?;
    storage::refuse_half_restored(&folder)?;
    ensure!(folder.join(DATABASE).is_file(), "{} holds no data of Ieum's", folder.display());
    Ok(folder.join(DATABASE))
}

/// Copies what the target's unfinished database names.
async fn copy_audio(source: Arc<dyn ObjectStore>, target: &Path) -> anyhow::Result<Inventory> {
    let db = Database::open_file(&target.join(UNFINISHED)).await?;
    let from = App::new(db.clone(), source, Default::default());
    let inventory = ieum_server::copy_audio(&from, &DiskStore::open(&target.join(AUDIO))?).await?;
    db.close().await?;
    Ok(inventory)
}

/// They are promised to go within days, and a backup may be kept for years.
async fn leave_out_voiceprints(file: &Path) -> anyhow::Result<()> {
    let db = Database::open_file(file).await?;
    let tx = db.write().await?;
    tx.delete_finished_voiceprints().await?;
    tx.commit().await?;
    Ok(db.close().await?)
}
