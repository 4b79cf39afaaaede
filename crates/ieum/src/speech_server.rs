//! `ieum speech-server`: the model, for workers on other machines. It has no database or store.

use std::sync::{Arc, OnceLock};

use anyhow::Context;

use crate::{engine, lifecycle, settings::Settings};

pub async fn run(settings: &Settings) -> anyhow::Result<()> {
    let secret = settings.speech_secret.as_deref();
    let secret = secret.context("set speech-secret, here and for the workers")?;
    ieum_speech::check_secret(secret)?;
    let listener = lifecycle::listen(settings.listen).await?;

    let (mut recogniser, loaded) = (engine::embedded(settings)?, Arc::new(OnceLock::new()));
    let router = ieum_speech::service(loaded.clone(), secret);
    tokio::spawn(async move {
        let ready = recogniser.wait_for(|state| state.engine().is_some()).await.ok()?;
        loaded.set(ready.engine()?).ok()
    });
    lifecycle::until_signal(async |stop| {
        println!("Ieum's speech server is listening on http://{}", listener.local_addr()?);
        lifecycle::serve(listener, router, stop).await
    })
    .await
}
