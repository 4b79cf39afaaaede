//! The rules, played through on one meeting with a hand-moved clock.

mod admission;
mod any_order;
mod ending;
mod lease;
mod merge;
mod scene;
mod timeline;
mod work;
