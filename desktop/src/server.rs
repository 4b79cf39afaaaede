//! The server's address: checked once, remembered, and then the only one that is trusted.

use std::{fs, io, path::PathBuf, time::Duration};

use serde::{Deserialize, Serialize, de::IgnoredAny};
use tauri::{AppHandle, Manager, Url, WebviewWindow, ipc::CapabilityBuilder};
use ureq::tls::{RootCerts, TlsConfig};

use crate::links::Links;

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Problem {
    Malformed,
    Insecure,
    Unreachable,
    NotIeum,
    NotSaved,
}

#[tauri::command(async)]
pub fn connect(window: WebviewWindow, address: &str) -> Result<(), Problem> {
    let (app, server) = (window.app_handle(), parse(address)?);
    check(&server)?;
    remember(app, &server).map_err(|_| Problem::NotSaved)?;
    trust(app, &server).and_then(|()| window.navigate(server)).map_err(|_| Problem::Malformed)
}

pub fn remembered(app: &AppHandle) -> Option<Url> {
    parse(&fs::read_to_string(file(app).ok()?).ok()?).ok()
}

/// A grant cannot be taken back, so the app starts anew. The old server's outbox stays.
pub fn forget(app: &AppHandle) {
    file(app).and_then(fs::remove_file).ok();
    app.request_restart();
}

pub fn trust(app: &AppHandle, server: &Url) -> tauri::Result<()> {
    app.state::<Links>().trust(server);
    let capability = CapabilityBuilder::new("server").local(false).remote(format!("{server}*"));
    app.add_capability(capability.window("main").permission("allow-set-recording"))
}

/// Takes a bare host, or a link to any of the server's pages.
fn parse(address: &str) -> Result<Url, Problem> {
    let address = address.trim();
    let scheme = if address.contains("://") { "" } else { "https://" };
    let url = Url::parse(&format!("{scheme}{address}")).map_err(|_| Problem::Malformed)?;
    let local = matches!(url.host_str(), Some("localhost" | "127.0.0.1"));
    match url.scheme() {
        "http" if !local => Err(Problem::Insecure),
        "http" | "https" => {
            url.origin().ascii_serialization().parse().map_err(|_| Problem::Malformed)
        }
        _ => Err(Problem::Malformed),
    }
}

fn check(server: &Url) -> Result<(), Problem> {
    #[derive(Deserialize)]
    struct Config {
        #[serde(rename = "durations")]
        _durations: IgnoredAny,
    }
    let agent = ureq::config::Config::builder()
        .timeout_global(Some(Duration::from_secs(10)))
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .http_status_as_error(false)
        .max_redirects(0)
        .build()
        .new_agent();
    let answer = agent.get(format!("{server}api/v1/config")).call();
    let mut body = answer.map_err(|_| Problem::Unreachable)?.into_body();
    body.read_json::<Config>().map(drop).map_err(|_| Problem::NotIeum)
}

fn remember(app: &AppHandle, server: &Url) -> io::Result<()> {
    let file = file(app)?;
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(file, server.as_str())
}

fn file(app: &AppHandle) -> io::Result<PathBuf> {
    Ok(app.path().app_config_dir().map_err(io::Error::other)?.join("server"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_comes_down_to_a_secure_origin() {
        let parsed = |address| parse(address).map(String::from);
        for address in [" ieum.example.com\n", "https://me@IEUM.example.com:443/meetings/1?a#b"] {
            assert_eq!(parsed(address).unwrap(), "https://ieum.example.com/");
        }
        assert_eq!(parsed("http://127.0.0.1:7420").unwrap(), "http://127.0.0.1:7420/");
        assert_eq!(parsed("http://ieum.example.com"), Err(Problem::Insecure));
        for address in ["", "two words", "file:///home"] {
            assert_eq!(parsed(address), Err(Problem::Malformed));
        }
    }
}
