//! What the long-running commands share: listening, and stopping on a signal.

use std::{net::SocketAddr, time::Duration};

use anyhow::Context;
use axum::{
    Router,
    extract::ConnectInfo,
    serve::{Listener, ListenerExt},
};
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::GracefulShutdown,
    service::TowerToHyperService,
};
use tokio::{
    net::TcpListener,
    signal::unix::{SignalKind, signal},
};
use tokio_util::sync::CancellationToken;

/// How long requests may take to finish after a signal. Clients send again what is cut off.
const GRACE: Duration = Duration::from_secs(10);
/// Each open connection keeps one. Left alone, it grows to hold a whole chunk.
const READ_BUFFER_BYTES: usize = 64 * 1024;
/// Above the time for which proxies keep a connection.
const IDLE_LIMIT: Duration = Duration::from_secs(15 * 60);
/// Each connection is an open file, and most systems start a process with room for 1,024.
const OPEN_FILES: u64 = 65_536;

/// Runs `main`, whose token is cancelled on SIGTERM or Ctrl-C.
pub async fn until_signal(
    main: impl AsyncFnOnce(&CancellationToken) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    if let Err(error) = rlimit::increase_nofile_limit(OPEN_FILES) {
        tracing::warn!(%error, "cannot raise the limit of open files");
    }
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

/// By hand, since axum's own loop has no settings for a connection.
pub async fn serve_on(
    mut listener: impl Listener<Addr = SocketAddr>,
    router: Router,
    stop: &CancellationToken,
) -> anyhow::Result<()> {
    let (connections, router) = (GracefulShutdown::new(), TowerToHyperService::new(router));
    let mut http = http1::Builder::new();
    http.max_buf_size(READ_BUFFER_BYTES).timer(TokioTimer::new()).header_read_timeout(IDLE_LIMIT);
    while let Some((stream, peer)) = stop.run_until_cancelled(listener.accept()).await {
        let router = router.clone();
        let service = service_fn(move |mut request| {
            request.extensions_mut().insert(ConnectInfo(peer));
            router.call(request)
        });
        tokio::spawn(connections.watch(http.serve_connection(TokioIo::new(stream), service)));
    }
    drop(listener);
    connections.shutdown().await;
    Ok(())
}
