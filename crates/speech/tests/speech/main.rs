//! The crate on real parts: espeak-ng's speech, the `tiny` model, ffmpeg and whisper.cpp's server.

mod files;
mod labels;
mod lost_answers;
mod models;
mod network;
mod openai;
mod parakeet;
mod recognition;
mod service;
mod sounds;
mod speakers;
mod vocabulary;
mod windows;
mod words;
