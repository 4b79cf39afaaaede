//! The `ieum` binary, run as real processes that get killed and frozen.

mod chaos;
mod client;
mod commands;
mod deployment;
mod events;
mod imports;
mod local_model;
mod minutes;
mod model_cache;
mod operations;
mod permissions;
mod server_killed;
mod speakers;
mod upgrade;
mod workers;
