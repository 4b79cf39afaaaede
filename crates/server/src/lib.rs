//! Ieum's use cases, its HTTP API and its job runners.
//!
//! A use case is a method of [`App`]: it loads a meeting, applies a rule of the core, and commits.
//! Handlers only translate, and no transaction is open while anything but the database is awaited.

mod actions;
mod app;
mod change;
mod error;
mod http;
mod jobs;
mod metrics;
mod oidc;
mod transcript;

pub use actions::{inventory::Inventory, logins::NewPassword};
pub use app::{App, Options};
pub use error::Error;
pub use http::{monitoring_router, openapi, router};
pub use jobs::{Recogniser, Worker};
pub use oidc::Provider;
