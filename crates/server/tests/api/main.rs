//! The HTTP API and the jobs, on a real database, object store and model, with a hand-moved clock.

mod access;
mod accounts;
mod chunks;
mod direct;
mod ending;
mod failures;
mod faults;
mod harness;
mod meetings;
mod monitoring;
mod openapi;
mod races;
