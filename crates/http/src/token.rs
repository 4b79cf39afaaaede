//! The key or secret with which a client proves who it is.

use reqwest::header::HeaderValue;

const MAX_BYTES: usize = 4096;

/// The value of an `Authorization: Bearer` header. It is left out of debug output.
#[derive(Clone, Debug)]
pub struct BearerToken(pub(crate) HeaderValue);

impl BearerToken {
    /// Gives `None` unless the secret is 1 to 4,096 ASCII characters without spaces or line breaks.
    /// Any other would not arrive in a header as it is.
    pub fn new(secret: &str) -> Option<Self> {
        let is_graphic = secret.bytes().all(|byte| byte.is_ascii_graphic());
        if !is_graphic || !(1..=MAX_BYTES).contains(&secret.len()) {
            return None;
        }
        let mut value = HeaderValue::try_from(format!("Bearer {secret}")).ok()?;
        value.set_sensitive(true);
        Some(Self(value))
    }
}
