//! Why a network gives no result.

/// A network cannot be loaded, or has failed on its input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NetworkError(String);

impl NetworkError {
    pub(crate) fn of(error: impl ToString) -> Self {
        Self(error.to_string())
    }
}
