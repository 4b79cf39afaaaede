//! Opening the database and the object store that the settings name.

use std::{
    env,
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, ensure};
use ieum_server::App;
use ieum_store::{Database, DiskStore, ObjectStore, S3Config, S3Store};

use crate::{
    data_folder::{AUDIO, DATABASE, RESTORE_NOTE},
    permissions,
    settings::Settings,
};

pub async fn open(settings: &Settings) -> anyhow::Result<App> {
    let (options, db) = (settings.options()?, database(settings).await?);
    Ok(App::new(db, objects(settings).await?, settings.durations()).with_options(options))
}

pub async fn database(settings: &Settings) -> anyhow::Result<Database> {
    if let Some(url) = &settings.database_url {
        return Database::open_url(url).await.context("cannot open the database");
    }
    let folder = data_dir(settings)?;
    refuse_half_restored(&folder)?;
    let file = folder.join(DATABASE);
    if let Err(error) = permissions::create_file(&file)
        && error.kind() != ErrorKind::AlreadyExists
    {
        return Err(error).with_context(|| format!("cannot create {}", file.display()));
    }
    Database::open_file(&file).await.with_context(|| format!("cannot open {}", file.display()))
}

pub async fn objects(settings: &Settings) -> anyhow::Result<Arc<dyn ObjectStore>> {
    if let Some(url) = &settings.store_url {
        return Ok(Arc::new(
            bucket(settings, url).await.with_context(|| format!("cannot use {url}"))?,
        ));
    }
    let folder = data_dir(settings)?.join(AUDIO);
    Ok(Arc::new(
        DiskStore::open(&folder).with_context(|| format!("cannot use {}", folder.display()))?,
    ))
}

pub fn data_dir(settings: &Settings) -> anyhow::Result<PathBuf> {
    let folder = settings.data_dir()?;
    permissions::make_private(&folder).map(|()| folder)
}

/// The database comes last, so a folder that has it is whole.
pub fn refuse_half_restored(folder: &Path) -> anyhow::Result<()> {
    ensure!(
        folder.join(DATABASE).exists() || !folder.join(RESTORE_NOTE).exists(),
        "a restore into {} has not finished; run `ieum restore` again",
        folder.display()
    );
    Ok(())
}

async fn bucket(settings: &Settings, url: &str) -> anyhow::Result<S3Store> {
    let optional = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let required = |name| optional(name).with_context(|| format!("set {name}"));
    let store = S3Store::new(S3Config {
        url: url.into(),
        endpoint: optional("AWS_ENDPOINT_URL"),
        public_endpoint: settings.store_public_endpoint.clone(),
        region: optional("AWS_REGION").unwrap_or("us-east-1".into()),
        access_key: required("AWS_ACCESS_KEY_ID")?,
        secret_key: required("AWS_SECRET_ACCESS_KEY")?,
        session_token: optional("AWS_SESSION_TOKEN"),
        upload_url_lifetime: settings.upload_url_lifetime,
    })?;
    match store.abilities().await {
        Ok(abilities) => {
            tracing::info!(abilities.versions, abilities.checksums, "probed the bucket")
        }
        // An outage passes, and the probe is made again on first use. A refusal does not.
        Err(error) if error.kind() == ErrorKind::Other => {
            tracing::warn!(%error, "cannot probe the bucket yet")
        }
        Err(error) => return Err(error.into()),
    }
    Ok(store)
}
