//! Neural networks that run on the CPU, and the arithmetic that they are made of.
//!
//! They are handed their weights. There is no I/O and no async here.

mod error;
pub mod kernels;
pub mod mel;
pub mod parakeet;
pub mod segmentation;
pub mod sentence;
pub mod voiceprint;
pub mod whisper;

pub use error::NetworkError;
