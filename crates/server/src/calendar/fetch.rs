//! Fetches a feed and reads it. Its address is a secret, so no failure carries any text.

use std::{io::Read, time::Duration};

use flate2::read::MultiGzDecoder;
use ieum_core::{Calendar, FeedFailure, Millis, Timestamp};
use ieum_http::{ClientBuilder, read_body, root_cause};
use reqwest::{Response, header};
use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout};

use super::origins::FeedOrigins;
use crate::{
    App,
    error::{Rejection, Result},
};

const MAX_REDIRECTS: usize = 5;
/// Each holds a whole feed in memory.
const MAX_AT_ONCE: usize = 4;
/// Today, in whichever time zone.
const KEPT_BEHIND: Millis = Millis::days(2);
/// A feed that breaks still has events for this long.
const KEPT_AHEAD: Millis = Millis::days(30);
/// Outlook answers with an error page unless this has a browser's form.
const USER_AGENT: &str = concat!("Mozilla/5.0 (Linux) Chrome/139 ieum/", env!("CARGO_PKG_VERSION"));

/// Fetches calendar feeds, a few at a time.
pub struct FeedFetcher {
    pub origins: FeedOrigins,
    /// After decompression.
    pub max_bytes: usize,
    /// For a fetch with its redirects, and again for the wait for its turn.
    pub time_limit: Duration,
    turns: Semaphore,
}

struct Download {
    body: Vec<u8>,
    is_gzip: bool,
}

impl FeedFetcher {
    pub fn new(origins: FeedOrigins) -> Self {
        // Google takes some twenty seconds over a calendar of twenty megabytes.
        let (max_bytes, time_limit) = (100_000_000, Duration::from_secs(90));
        Self { origins, max_bytes, time_limit, turns: Semaphore::new(MAX_AT_ONCE) }
    }
}

impl Default for FeedFetcher {
    fn default() -> Self {
        Self::new(FeedOrigins::default())
    }
}

/// The feed's events around `clock`. The outer error is this server's, and the inner one the feed's.
pub async fn fetch(
    app: &App,
    address: &str,
    clock: Timestamp,
) -> Result<Result<Calendar, FeedFailure>> {
    let FeedFetcher { origins, max_bytes, time_limit, turns } = &app.options.feeds;
    let _turn = timeout(*time_limit, turns.acquire()).await.map_err(|_| Rejection::Busy)?;
    let max_bytes = *max_bytes;
    let download = timeout(*time_limit, download(origins, address, max_bytes, *time_limit)).await;
    let read = move || {
        let bytes = download.unwrap_or(Err(FeedFailure::TooSlow))?.decompress(max_bytes)?;
        ieum_calendar::read(bytes, clock - KEPT_BEHIND..clock + KEPT_AHEAD)
    };
    Ok(spawn_blocking(read).await?)
}

async fn download(
    origins: &FeedOrigins,
    address: &str,
    max_bytes: usize,
    time_limit: Duration,
) -> Result<Download, FeedFailure> {
    // The operator may have changed the setting since the feed was added.
    let mut url = origins.resolve(address).ok_or(FeedFailure::NotAllowed)?;
    let client = ClientBuilder::new(time_limit).build().map_err(failure)?;
    for _ in 0..=MAX_REDIRECTS {
        let request = client.get(url.clone()).header(header::USER_AGENT, USER_AGENT);
        // iCloud compresses some calendars whether or not that is asked for.
        let request = request.header(header::ACCEPT_ENCODING, "gzip");
        let response = request.send().await.map_err(failure)?;
        if !response.status().is_redirection() {
            return receive(response, max_bytes).await;
        }
        let location = response.headers().get(header::LOCATION).and_then(|it| it.to_str().ok());
        let next = location.and_then(|location| url.join(location).ok());
        url = next.filter(|next| origins.allow(next)).ok_or(FeedFailure::Redirected)?;
    }
    Err(FeedFailure::Redirected)
}

async fn receive(mut response: Response, max_bytes: usize) -> Result<Download, FeedFailure> {
    match response.status().as_u16() {
        200..=299 => {}
        400 | 401 | 403 | 404 | 410 => return Err(FeedFailure::Gone),
        status => {
            tracing::info!(status, "a calendar service answered with an error");
            return Err(FeedFailure::Unreachable);
        }
    }
    if response.content_length().is_some_and(|bytes| bytes > max_bytes as u64) {
        return Err(FeedFailure::TooLarge);
    }
    let is_gzip = response.headers().get(header::CONTENT_ENCODING).is_some_and(|it| it == "gzip");
    let body = read_body(&mut response, max_bytes).await.map_err(failure)?;
    Ok(Download { body: body.ok_or(FeedFailure::TooLarge)?, is_gzip })
}

impl Download {
    fn decompress(self, max_bytes: usize) -> Result<Vec<u8>, FeedFailure> {
        if !self.is_gzip {
            return Ok(self.body);
        }
        let mut bytes = Vec::new();
        let mut decoder = MultiGzDecoder::new(&self.body[..]).take(max_bytes as u64 + 1);
        decoder.read_to_end(&mut bytes).map_err(|_| FeedFailure::CutOff)?;
        if bytes.len() > max_bytes { Err(FeedFailure::TooLarge) } else { Ok(bytes) }
    }
}

fn failure(error: reqwest::Error) -> FeedFailure {
    let failure = if error.is_timeout() { FeedFailure::TooSlow } else { FeedFailure::Unreachable };
    tracing::info!(cause = root_cause(error), "a calendar could not be fetched");
    failure
}
