//! `ieum restore`. The audio is copied first and the rows last, all at once. Until then the target
//! bears a note, which keeps it from being served and lets the same restore be run again.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{self, Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, bail, ensure};
use ieum_server::App;
use ieum_store::{Database, DiskStore, ObjectStore, RestoreTarget};

use crate::{
    backup::{ensure_empty, put_in_place, report},
    data_folder::{AUDIO, DATABASE, RESTORE_NOTE},
    permissions,
    settings::Settings,
    storage,
};

/// The backup's database is migrated in this copy, which lies in the data folder.
const WORKING_COPY: &str = "restore.db";
/// The note of a restore that has stored no audio yet.
const PREPARING: &str = "";

/// Where the rows go.
enum Target {
    Folder(PathBuf),
    Postgres(Box<RestoreTarget>),
}

pub async fn run(settings: &Settings, source: &Path) -> anyhow::Result<()> {
    ensure!(source.join(DATABASE).is_file(), "{} holds no finished backup", source.display());
    let folder = path::absolute(settings.data_dir()?)?;
    let target = Target::open(settings, &folder).await?;
    permissions::make_private(&folder)?;
    let _turn = take_turn(&folder)?;

    let store = settings.store_url.clone();
    let store = store.unwrap_or_else(|| folder.join(AUDIO).display().to_string());
    let note = format!("{} into {store}", source.canonicalize()?.display());
    let copy = folder.join(WORKING_COPY);
    let (db, objects) = match target.note().await?.filter(|found| found != PREPARING) {
        None => begin(settings, &target, source, &copy, &note).await?,
        Some(found) if found == note => resume(settings, source, &copy).await?,
        Some(found) => bail!(
            "a restore of {found} has not finished. Run that one again, or start over with an \
             empty database and store"
        ),
    };

    let saved = Arc::new(DiskStore::open(&source.join(AUDIO))?);
    let inventory = ieum_server::copy_audio(&app(&db, saved), &*objects).await;
    let inventory = inventory.context("the restore has not finished; it can be run again")?;
    db.outdate_cursors().await?;
    target.finish(db, &copy).await?;
    report("Restored", &inventory)
}

type Prepared = (Database, Arc<dyn ObjectStore>);

/// Leaves the target as it was if the backup or the store will not do.
async fn begin(
    settings: &Settings,
    target: &Target,
    source: &Path,
    copy: &Path,
    note: &str,
) -> anyhow::Result<Prepared> {
    if settings.store_url.is_none() {
        ensure_empty(&copy.with_file_name(AUDIO), |_| false)?;
    }
    target.set_note(Some(PREPARING)).await?;
    let checked = async {
        let (db, objects) = prepare(settings, source, copy).await?;
        // Two installations would delete each other's audio.
        ensure!(
            !ieum_server::has_audio(&app(&db, objects.clone())).await?,
            "the store is not empty: it has audio of these meetings, which another installation \
             may use. Give another prefix; nothing was changed"
        );
        anyhow::Ok((db, objects))
    };
    let checked = checked.await;
    target.set_note(checked.is_ok().then_some(note)).await?;
    checked.inspect_err(|_| drop(remove_copy(copy)))
}

async fn resume(settings: &Settings, source: &Path, copy: &Path) -> anyhow::Result<Prepared> {
    let (db, objects) = prepare(settings, source, copy).await?;
    // The interruption may have left half a file.
    ieum_server::delete_damaged_audio(&app(&db, objects.clone())).await?;
    Ok((db, objects))
}

async fn prepare(settings: &Settings, source: &Path, copy: &Path) -> anyhow::Result<Prepared> {
    remove_copy(copy)?;
    // A backup has no log, but a copy of a data folder may.
    for ending in ["", "-wal"] {
        let saved = source.join(format!("{DATABASE}{ending}"));
        if saved.exists() {
            io::copy(
                &mut File::open(saved)?,
                &mut permissions::create_file(&beside(copy, ending))?,
            )?;
        }
    }
    let db = Database::open_file(copy).await.context("cannot open the backup's database")?;
    db.forget_object_versions().await?;
    Ok((db, storage::objects(settings).await?))
}

impl Target {
    async fn open(settings: &Settings, folder: &Path) -> anyhow::Result<Self> {
        if let Some(url) = &settings.database_url {
            return Ok(Self::Postgres(RestoreTarget::open(url).await?.into()));
        }
        let may_stay = [AUDIO, RESTORE_NOTE, "ieum.toml"];
        ensure_empty(folder, |name| may_stay.contains(&name) || name.starts_with(WORKING_COPY))?;
        Ok(Self::Folder(folder.into()))
    }

    async fn note(&self) -> anyhow::Result<Option<String>> {
        Ok(match self {
            Self::Folder(folder) => if_found(fs::read_to_string(folder.join(RESTORE_NOTE)))?,
            Self::Postgres(database) => database.note().await?,
        })
    }

    async fn set_note(&self, note: Option<&str>) -> anyhow::Result<()> {
        let file = match self {
            Self::Folder(folder) => folder.join(RESTORE_NOTE),
            Self::Postgres(database) => return Ok(database.set_note(note).await?),
        };
        match note {
            Some(note) => fs::write(&file, note).and_then(|()| File::open(&file)?.sync_all())?,
            None => fs::remove_file(&file)?,
        }
        Ok(permissions::sync_name(&file)?)
    }

    async fn finish(self, db: Database, copy: &Path) -> anyhow::Result<()> {
        if let Self::Postgres(database) = self {
            database.fill_from(&db).await?;
            db.close().await?;
            return Ok(remove_copy(copy)?);
        }
        db.close().await?;
        ensure!(!copy.with_file_name(DATABASE).exists(), "a server has taken the data folder");
        put_in_place(copy)?;
        self.set_note(None).await
    }
}

/// The turn ends with the file, or the process. Where a folder cannot be locked, it goes ahead.
fn take_turn(folder: &Path) -> anyhow::Result<File> {
    let turn = File::open(folder)?;
    let is_taken = matches!(turn.try_lock(), Err(TryLockError::WouldBlock));
    ensure!(!is_taken, "another restore is running in {}", folder.display());
    Ok(turn)
}

fn app(db: &Database, objects: Arc<dyn ObjectStore>) -> App {
    App::new(db.clone(), objects, Default::default())
}

fn remove_copy(copy: &Path) -> io::Result<()> {
    let remove = |ending| if_found(fs::remove_file(beside(copy, ending))).map(drop);
    ["", "-wal", "-shm", "-journal"].into_iter().try_for_each(remove)
}

/// One of the files that SQLite keeps beside the working copy.
fn beside(copy: &Path, ending: &str) -> PathBuf {
    copy.with_file_name(format!("{WORKING_COPY}{ending}"))
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
