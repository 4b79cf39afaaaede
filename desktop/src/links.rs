//! Which addresses the window may show.

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use tauri::Url;

#[derive(Default)]
pub struct Links {
    server: OnceLock<Url>,
    signing_in: AtomicBool,
}

impl Links {
    pub fn trust(&self, server: &Url) {
        self.server.get_or_init(|| server.clone());
    }

    pub fn is_server(&self, url: &Url) -> bool {
        self.server.get().is_some_and(|server| server.origin() == url.origin())
    }

    /// The server's pages stay, and so does an identity provider that will lead back to them, since
    /// a login made in the browser would be of no use here. A provider is granted nothing.
    pub fn stays_in_window(&self, url: &Url) -> bool {
        if self.server.get().is_none() || self.is_server(url) {
            self.signing_in.store(false, Relaxed);
            return true;
        }
        let leads_back = url.query_pairs().any(|(name, value)| {
            name == "redirect_uri" && value.parse().is_ok_and(|back| self.is_server(&back))
        });
        self.signing_in.fetch_or(leads_back, Relaxed) || leads_back
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_server_and_a_sign_in_stay_in_the_window() {
        let links = Links::default();
        links.trust(&"https://ieum.test".parse().unwrap());
        for (url, stays) in [
            ("https://ieum.test/meetings/1", true),
            ("blob:https://ieum.test/1", true),
            ("https://ieum.test:8443/", false),
            ("https://ieum.test.example.test/", false),
            ("https://id.test/auth?redirect_uri=https://other.test/", false),
            ("https://id.test/auth?redirect_uri=https://ieum.test/callback", true),
            ("https://id.test/password", true),
            ("https://ieum.test/callback", true),
            ("https://id.test/password", false),
        ] {
            assert_eq!(links.stays_in_window(&url.parse().unwrap()), stays, "{url}");
        }
    }
}
