//! Ieum's use cases, its HTTP API and its jobs, in a folder for each feature.
//!
//! A feature's `mod.rs` lists its routes. Its `handlers.rs` only translates between HTTP and its use
//! cases, which are plain functions that take the [`App`]: they load a meeting, apply a rule of the
//! core, and commit. Its background work is in `*_job.rs` files. No transaction is open while
//! anything but the database is awaited.

// What the features share.
mod access;
mod app;
mod change;
mod error;
mod http;
mod metrics;
mod validation;

// The features.
mod accounts;
mod action_items;
mod ask;
mod audio;
mod calendar;
mod events;
mod exports;
mod imports;
mod invitations;
mod listing;
mod mcp;
mod meetings;
mod minutes;
mod notes;
mod operations;
mod recording;
mod search;
mod sharing;
mod sign_in;
mod speakers;
mod terms;
mod transcript;
mod webhooks;
mod workspaces;

// What runs them.
mod jobs;
mod router;

pub use accounts::{
    logins::{NewPassword, reset_password},
    users::{Names, add_named_user, add_user, create_api_token, setup_token},
};
pub use app::{App, Options};
pub use ask::index_job::catch_up_on_vectors;
pub use calendar::{fetch::FeedFetcher, origins::FeedOrigins};
pub use error::{Error, Fault, Rejection};
pub use events::streams::StreamLimits;
pub use jobs::{Recogniser, Worker};
pub use minutes::local_model::LocalWriter;
pub use operations::{
    inventory::{Inventory, check, copy_audio, delete_damaged_audio, has_audio, try_store},
    monitoring::monitoring_router,
    status::low_disk,
};
pub use recording::sweep::{sweep, sweep_every};
pub use router::{openapi, router};
pub use sign_in::provider::Provider;
pub use transcript::{final_job::FinalEngine, guesser::Guesser};
