//! The network that scores tokens. A build has one of two, with the same methods.

#[cfg(not(feature = "whisper-cpp"))]
mod cpu;
#[cfg(feature = "whisper-cpp")]
mod gpu;
mod logits;

#[cfg(not(feature = "whisper-cpp"))]
pub use self::cpu::{Network, Weights};
#[cfg(feature = "whisper-cpp")]
pub use self::gpu::{Network, Weights};
