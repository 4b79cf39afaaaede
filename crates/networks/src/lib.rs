//! Neural networks that run on the CPU. They are handed their weights, and do no I/O.

pub mod segmentation;

/// A network cannot be loaded, or has failed on its input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NetworkError(String);

impl NetworkError {
    fn of(error: impl ToString) -> Self {
        Self(error.to_string())
    }
}
