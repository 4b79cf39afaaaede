//! `ieum serve`: the app, the API and the workers in one process.

use std::{
    net::{Ipv4Addr, SocketAddr},
    num::NonZero,
    thread,
    time::Duration,
};

use anyhow::Context;
use axum::serve::ListenerExt;
use ieum_server::{App, Recogniser, Worker};
use tokio::{
    net::TcpListener,
    signal::unix::{SignalKind, signal},
    sync::watch,
};
use tokio_util::sync::CancellationToken;

use crate::{
    model, pages,
    settings::{Settings, Switch},
};

/// How long requests may take to finish after a signal. Recorders send again what is cut off.
const GRACE: Duration = Duration::from_secs(10);

pub async fn run(settings: &Settings) -> anyhow::Result<()> {
    if settings.workers == Switch::On {
        ieum_speech::check_cpu()?;
    }
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let app = settings.open().await?;
    let listener = TcpListener::bind(settings.listen).await.with_context(|| {
        format!("cannot listen on {}; choose another with --listen", settings.listen)
    })?;
    announce(&app, settings, listener.local_addr()?).await?;

    let stop = CancellationToken::new();
    let router = ieum_server::router(app.clone()).merge(pages::router(settings.app_dir.clone()));
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    let server =
        axum::serve(listener, router).with_graceful_shutdown(stop.clone().cancelled_owned());
    let signalled = async {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
        stop.cancel();
        tokio::time::sleep(GRACE).await;
    };
    tokio::select! {
        (served, ()) = async { tokio::join!(server, work(&app, settings, &stop)) } => served?,
        () = app.sweep_every(settings.sweep_every.duration()) => {}
        () = signalled => {}
    }
    Ok(())
}

async fn announce(app: &App, settings: &Settings, mut address: SocketAddr) -> anyhow::Result<()> {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let setup_token = app.setup_token().await?;
    eprintln!("Ieum keeps its data in {}", settings.data_dir()?.display());
    println!("Ieum is listening on http://{address}");
    if let Some(token) = setup_token {
        // After the `#`, the token reaches no proxy's log.
        println!(
            "\nCreate the first account with this one-time link:\n\n  http://{address}/setup#{token}\n"
        );
    }
    Ok(())
}

async fn work(app: &App, settings: &Settings, stop: &CancellationToken) {
    if settings.workers == Switch::Off {
        return;
    }
    let decoders = thread::available_parallelism().map_or(1, NonZero::get);
    let (state, recogniser) = watch::channel(Recogniser::Preparing { percent: None });
    tokio::spawn(model::keep_trying(settings.model.clone(), decoders, state));
    Worker::new(app.clone(), settings.job_lease, recogniser).run(decoders, stop).await;
}
