//! `ieum speech-server`: the model, for workers on other machines. It has no database or store.

use std::sync::{Arc, OnceLock};

use anyhow::Context;
use ieum_server::Recogniser;
use tokio::sync::watch;

use crate::{engine, lifecycle, settings::Settings};

pub async fn run(settings: &Settings) -> anyhow::Result<()> {
    let secret = settings.speech_secret.as_deref();
    let secret = secret.context("set speech-secret, here and for the workers")?;
    ieum_speech::check_secret(secret)?;
    let listener = lifecycle::listen(settings.listen).await?;

    let (unwatched, _) = watch::channel(Recogniser::Unavailable);
    let (engine, loaded) = (engine::embedded(settings, unwatched), Arc::new(OnceLock::new()));
    let router = ieum_speech::service(loaded.clone(), secret);
    tokio::spawn(async move { loaded.set(engine.await).ok() });
    lifecycle::until_signal(async |stop| {
        println!("Ieum's speech server is listening on http://{}", listener.local_addr()?);
        lifecycle::serve(listener, router, stop).await
    })
    .await
}
