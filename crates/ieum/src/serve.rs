//! `ieum serve`: the app, the API and the workers in one process.

use std::net::{Ipv4Addr, SocketAddr};

use ieum_server::App;

use crate::{
    lifecycle, pages,
    settings::{Settings, Switch},
    storage,
    worker::Background,
};

pub async fn run(settings: &Settings) -> anyhow::Result<()> {
    let app = storage::open(settings).await?;
    let listener = lifecycle::listen(settings.listen).await?;
    let queues = if settings.workers == Switch::On { &settings.queues[..] } else { &[] };
    let background = Background::new(&app, settings, queues).await?;
    let pages = pages::router(settings.app_dir.clone(), app.upload_origin());
    let router = ieum_server::router(app.clone()).merge(pages);

    lifecycle::until_signal(async |stop| {
        announce(&app, settings, listener.local_addr()?).await?;
        tokio::try_join!(lifecycle::serve(listener, router, stop), background.run(stop)).map(drop)
    })
    .await
}

async fn announce(app: &App, settings: &Settings, mut address: SocketAddr) -> anyhow::Result<()> {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let setup_token = app.setup_token().await?;
    if settings.database_url.is_none() || settings.store_url.is_none() {
        tracing::info!(folder = %settings.data_dir()?.display(), "keeping data");
    }
    println!("Ieum is listening on http://{address}");
    if let Some(token) = setup_token {
        // After the `#`, the token reaches no proxy's log.
        let link = format!("http://{address}/setup#{token}");
        println!("\nCreate the first account with this one-time link:\n\n  {link}\n");
    }
    Ok(())
}
