//! A use case ends early for one of two reasons: the request is refused, or something has failed.

mod fault;
mod rejection;

pub use self::{fault::Fault, rejection::Rejection};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Rejected(Rejection),
    #[error(transparent)]
    Failed(Fault),
}

impl<T: Into<Fault>> From<T> for Error {
    fn from(fault: T) -> Self {
        Self::Failed(fault.into())
    }
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(rejection)
    }
}

impl From<ieum_core::Refusal> for Error {
    fn from(refusal: ieum_core::Refusal) -> Self {
        Self::Rejected(refusal.into())
    }
}

impl From<ieum_core::Conflict> for Error {
    fn from(conflict: ieum_core::Conflict) -> Self {
        Self::Rejected(conflict.into())
    }
}
