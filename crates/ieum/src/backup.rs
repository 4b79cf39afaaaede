//! `ieum backup`, `ieum restore` and `ieum check`. A backup is laid out like a data folder.

use std::{
    fs::{self, File},
    path::Path,
    sync::Arc,
};

use anyhow::{Context, bail, ensure};
use ieum_server::{App, Inventory};
use ieum_store::{Database, DiskStore};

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
    let source = embedded(settings)?;
    ensure!(source.join(DATABASE).is_file(), "{} holds no data of Ieum's", source.display());
    let live = Database::open_file_unchanged(&source.join(DATABASE)).await?;
    create_empty(target)?;
    let mut inventory = Inventory::default();
    for _ in 0..ROUNDS {
        fs::remove_file(target.join(UNFINISHED)).ok();
        permissions::create_file(&target.join(UNFINISHED))?;
        live.snapshot(&target.join(UNFINISHED)).await?;
        inventory = copy_audio(&source, target).await?;
        if inventory.problems.is_empty() {
            break;
        }
    }
    leave_out_voiceprints(target).await?;
    finish(target)?;
    report("Backed up", &inventory)
}

pub async fn restore(settings: &Settings, source: &Path) -> anyhow::Result<()> {
    let target = embedded(settings)?;
    ensure!(source.join(DATABASE).is_file(), "{} holds no finished backup", source.display());
    create_empty(&target)?;
    std::io::copy(
        &mut File::open(source.join(DATABASE))?,
        &mut permissions::create_file(&target.join(UNFINISHED))?,
    )?;
    let inventory = copy_audio(source, &target)
        .await
        .with_context(|| format!("empty {} before another try", target.display()))?;
    let db = Database::open_file(&target.join(UNFINISHED)).await?;
    db.outdate_cursors().await?;
    db.close().await?;
    finish(&target)?;
    report("Restored", &inventory)
}

pub async fn check(settings: &Settings) -> anyhow::Result<()> {
    // An empty database, made on the spot, would pass.
    if settings.database_url.is_none() {
        let folder = settings.data_dir()?;
        ensure!(folder.join(DATABASE).is_file(), "{} holds no data of Ieum's", folder.display());
    }
    let app = storage::open(settings).await?;
    report("Checked", &ieum_server::check(&app).await?)
}

fn embedded(settings: &Settings) -> anyhow::Result<std::path::PathBuf> {
    if settings.database_url.is_some() || settings.store_url.is_some() {
        bail!("this is for SQLite and files; docs/operations.md has the way for PostgreSQL and S3");
    }
    settings.data_dir()
}

fn create_empty(folder: &Path) -> anyhow::Result<()> {
    permissions::create_folder(folder)?;
    // A volume of its own comes with this.
    let empty = folder.read_dir()?.flatten().all(|entry| entry.file_name() == "lost+found");
    ensure!(empty, "{} is not empty; nothing was changed", folder.display());
    permissions::make_private(folder)
}

/// Copies what the target's unfinished database names.
async fn copy_audio(source: &Path, target: &Path) -> anyhow::Result<Inventory> {
    let db = Database::open_file(&target.join(UNFINISHED)).await?;
    let from =
        App::new(db.clone(), Arc::new(DiskStore::open(&source.join(AUDIO))?), Default::default());
    let inventory = ieum_server::copy_audio(&from, &DiskStore::open(&target.join(AUDIO))?).await?;
    db.close().await?;
    Ok(inventory)
}

/// They are promised to go within days, and a backup may be kept for years.
async fn leave_out_voiceprints(target: &Path) -> anyhow::Result<()> {
    let db = Database::open_file(&target.join(UNFINISHED)).await?;
    let tx = db.write().await?;
    tx.delete_finished_voiceprints().await?;
    tx.commit().await?;
    Ok(db.close().await?)
}

fn finish(folder: &Path) -> std::io::Result<()> {
    File::open(folder.join(UNFINISHED))?.sync_all()?;
    fs::rename(folder.join(UNFINISHED), folder.join(DATABASE))?;
    File::open(folder)?.sync_all()
}

fn report(done: &str, Inventory { meetings, objects, problems }: &Inventory) -> anyhow::Result<()> {
    println!("{done}: {meetings} meetings and {objects} pieces of audio.");
    problems.iter().for_each(|problem| println!("{problem}"));
    ensure!(
        problems.is_empty(),
        "the rows and the stored audio do not match, in {} places",
        problems.len()
    );
    Ok(())
}
