//! Opening the database and the object store that the settings name.

use std::{
    env, fs::DirBuilder, io::ErrorKind, os::unix::fs::DirBuilderExt, path::PathBuf, sync::Arc,
};

use anyhow::Context;
use ieum_server::App;
use ieum_store::{Database, DiskStore, ObjectStore, S3Config, S3Store};

use crate::settings::Settings;

pub async fn open(settings: &Settings) -> anyhow::Result<App> {
    let db = match &settings.database_url {
        Some(url) => Database::open_url(url).await.context("cannot open the database")?,
        None => {
            let file = data_dir(settings)?.join("ieum.db");
            Database::open_file(&file)
                .await
                .with_context(|| format!("cannot open {}", file.display()))?
        }
    };
    let objects: Arc<dyn ObjectStore> = match &settings.store_url {
        Some(url) => {
            Arc::new(bucket(settings, url).await.with_context(|| format!("cannot use {url}"))?)
        }
        None => {
            let folder = data_dir(settings)?.join("audio");
            Arc::new(
                DiskStore::open(&folder)
                    .with_context(|| format!("cannot use {}", folder.display()))?,
            )
        }
    };
    Ok(App::new(db, objects, settings.durations()).with_options(settings.options()?))
}

/// It holds recordings and transcripts, so it is its owner's alone.
fn data_dir(settings: &Settings) -> anyhow::Result<PathBuf> {
    let folder = settings.data_dir()?;
    let created = DirBuilder::new().recursive(true).mode(0o700).create(&folder);
    created.with_context(|| format!("cannot create the data folder {}", folder.display()))?;
    Ok(folder)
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
