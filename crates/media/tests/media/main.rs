//! The crate on real parts: files that ffmpeg writes, whole and broken.

mod damage;
mod files;
mod headers;
mod mixing;
mod opus;
mod refusals;
mod time;
