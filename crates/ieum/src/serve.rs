//! `ieum serve`: the app, the API and the workers in one process.

use std::net::{Ipv4Addr, SocketAddr};

use axum::serve::ListenerExt;
use futures_util::FutureExt;
use ieum_core::Checksum;
use ieum_server::App;
use qrcode::{QrCode, render::unicode::Dense1x2};
use tls_listener::TlsListener;

use crate::{
    lifecycle, pages,
    settings::{Settings, Switch},
    storage, tls,
    worker::Background,
};

pub async fn run(settings: &Settings) -> anyhow::Result<()> {
    let app = storage::open(settings).await?;
    app.finish_erasing().await;
    let identity = tls::identity(settings)?;
    let listener = lifecycle::listen(settings.listen).await?;
    let queues = if settings.workers == Switch::On { &settings.queues[..] } else { &[] };
    let background = Background::new(&app, settings, queues).await?;
    let pages = pages::router(settings.app_dir.clone(), app.upload_origin());
    let router = ieum_server::router(app.clone()).merge(pages);

    lifecycle::until_signal(async |stop| {
        let fingerprint = identity.as_ref().and_then(|identity| identity.fingerprint);
        announce(&app, settings, listener.local_addr()?, fingerprint).await?;
        let serving = match identity {
            None => lifecycle::serve(listener, router, stop).left_future(),
            Some(identity) => {
                let listener = TlsListener::new(identity.acceptor, listener);
                let listener = listener.tap_io(|stream| drop(stream.get_ref().0.set_nodelay(true)));
                lifecycle::serve_on(listener, router, stop).right_future()
            }
        };
        let streams = async {
            stop.cancelled().await;
            app.end_streams();
            Ok(())
        };
        tokio::try_join!(serving, streams, background.run(stop)).map(drop)
    })
    .await
}

async fn announce(
    app: &App,
    settings: &Settings,
    mut address: SocketAddr,
    self_signed: Option<Checksum>,
) -> anyhow::Result<()> {
    if address.ip().is_unspecified() {
        let lan = tls::lan_addresses().first().copied().filter(|_| settings.serves_https());
        address.set_ip(lan.unwrap_or(Ipv4Addr::LOCALHOST.into()));
    }
    let setup_token = ieum_server::setup_token(app).await?;
    if settings.database_url.is_none() || settings.store_url.is_none() {
        tracing::info!(folder = %settings.data_dir()?.display(), "keeping data");
    }
    let own = format!("{}://{address}", if settings.serves_https() { "https" } else { "http" });
    println!("Ieum is listening on {own}");
    let origin = settings.public_url.as_ref().map_or(own, |url| url.origin().ascii_serialization());

    if let Some(fingerprint) = self_signed {
        // Light on dark, as most terminals are.
        let code = QrCode::new(&origin)?;
        let code = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
        println!(
            "\n{code}\n\nOpen {origin} on a phone. Its browser warns once, of a certificate with this SHA-256:"
        );
        println!("\n  {fingerprint}");
        if address.ip().is_loopback() {
            println!(
                "\nOnly this machine can connect. For others, add --listen 0.0.0.0:{}",
                address.port()
            );
        }
    }
    if let Some(token) = setup_token {
        // After the `#`, the token reaches no proxy's log.
        println!(
            "\nCreate the first account with this one-time link:\n\n  {origin}/setup#{token}\n"
        );
    }
    Ok(())
}
