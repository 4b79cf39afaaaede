//! Real servers, people and sounds, for tests. Everything listens on loopback only.

mod database;
pub mod mock_chat;
pub mod process;
pub mod released;
pub mod services;
pub mod sounds;
mod sql;

use std::time::{Duration, Instant};

pub use database::{Scratch, add_person};
pub use sql::{column, count, execute};

/// Waits for something that is bound to happen; the limit only keeps a failure from hanging.
pub async fn eventually<T>(what: &str, mut look: impl AsyncFnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(300);
    loop {
        if let Some(found) = look().await {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}

/// A client for servers on loopback. Unlike the product's, it uses no proxy and loads no certificates.
pub fn http() -> reqwest::Client {
    http_trusting(Vec::new())
}

/// The same, for a server with one of these certificates. An event stream may stay open for as long
/// as it sends something.
pub fn http_trusting(certificates: Vec<reqwest::Certificate>) -> reqwest::Client {
    ieum_http::install_cryptography();
    let client = reqwest::Client::builder().no_proxy().tls_certs_only(certificates);
    client.read_timeout(Duration::from_secs(20)).build().unwrap()
}
