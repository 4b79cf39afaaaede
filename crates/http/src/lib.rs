//! The HTTP client with which Ieum calls other services: S3, speech services, language models, the
//! model hub, identity providers and webhooks.
//!
//! Every client is made by a [`ClientBuilder`]. All of them use rustls with ring, trust the system's
//! root certificates, and take a proxy from `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`. A caller
//! chooses only its time limits, whether redirects are followed, and a token.

mod address;
mod answer;
mod client;
mod token;

pub use address::{AddressError, base_url, url_below};
pub use answer::{read_body, root_cause};
pub use client::{ClientBuilder, install_cryptography};
pub use token::BearerToken;
