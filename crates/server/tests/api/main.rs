//! The HTTP API and the jobs, on a real database, object store and model, with a hand-moved clock.

mod access;
mod accounts;
mod chunks;
mod direct;
mod editing;
mod ending;
mod erasure;
mod failures;
mod faults;
mod harness;
mod imports;
mod kept_audio;
mod meetings;
mod model_minutes;
mod monitoring;
mod openapi;
mod outages;
mod privacy;
mod races;
mod search;
mod teams;
mod two_writers;
mod upgrade;
mod webhooks;
