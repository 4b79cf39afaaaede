//! The address of a service, as an operator gives it in the settings.

use reqwest::Url;

/// Why an address is refused. It does not quote the text, which may be a secret in the wrong place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddressError {
    /// It is not an `http://` or `https://` URL.
    NotHttp,
    /// It holds a user name or a password, which would reach the logs.
    HasLogin,
}

/// Parses the address that a service's routes lie below.
pub fn base_url(text: &str) -> Result<Url, AddressError> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.ok_or(AddressError::NotHttp)?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(AddressError::HasLogin);
    }
    Ok(url)
}

/// Adds `path` to the path of `base`. Unlike [`Url::join`], it keeps the last segment and the query.
pub fn url_below(base: &Url, path: &str) -> Url {
    let mut url = base.clone();
    url.set_path(&format!("{}/{path}", base.path().trim_end_matches('/')));
    url
}
