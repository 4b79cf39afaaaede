//! The crate on real parts: espeak-ng's speech, the `tiny` model and ffmpeg.

mod files;
mod recognition;
mod sounds;
mod windows;
