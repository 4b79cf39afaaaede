//! What the long-running commands share: listening, and stopping on a signal.

use std::{net::SocketAddr, time::Duration};

use anyhow::Context;
use axum::{
    Router,
    serve::{Listener, ListenerExt, TapIo},
};
use tokio::{
    net::TcpListener,
    signal::unix::{SignalKind, signal},
};
use tokio_util::sync::CancellationToken;

/// How long requests may take to finish after a signal. Clients send again what is cut off.
const GRACE: Duration = Duration::from_secs(10);

/// Runs `main`, whose token is cancelled on SIGTERM or Ctrl-C.
pub async fn until_signal(
    main: impl AsyncFnOnce(&CancellationToken) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    let stop = CancellationToken::new();
    let signalled = async {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
        stop.cancel();
        tokio::time::sleep(GRACE).await;
    };
    tokio::select! {
        outcome = main(&stop) => outcome,
        () = signalled => Ok(()),
    }
}

pub async fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))
}

/// Serves until `stop`, and then finishes the requests that it has.
pub async fn serve(
    listener: TcpListener,
    router: Router,
    stop: &CancellationToken,
) -> anyhow::Result<()> {
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    serve_on(listener, router, stop).await
}

pub async fn serve_on<L: Listener<Addr = SocketAddr>>(
    listener: TapIo<L, impl FnMut(&mut L::Io) + Send + 'static>,
    router: Router,
    stop: &CancellationToken,
) -> anyhow::Result<()> {
    let router = router.into_make_service_with_connect_info::<SocketAddr>();
    Ok(axum::serve(listener, router).with_graceful_shutdown(stop.clone().cancelled_owned()).await?)
}
