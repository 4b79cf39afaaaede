//! The `ieum` binary, run as real processes that get killed and frozen.

mod chaos;
mod client;
mod commands;
mod deployment;
mod doctor;
mod events;
mod imports;
mod kept_audio;
mod limits;
mod local_model;
mod minutes;
mod model_cache;
mod models;
mod moving;
mod operations;
mod packaging;
mod permissions;
#[cfg(target_os = "linux")]
mod power_cut;
mod server_killed;
mod speakers;
mod upgrade;
mod workers;
