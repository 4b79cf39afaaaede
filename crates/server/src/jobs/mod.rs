//! The job runner. The jobs themselves are the `*_job.rs` files of the features, and each commits
//! its own result through [`Change::finish_job`](crate::change::Change::finish_job).

mod dispatch;
mod lane;
mod recogniser;
mod worker;

pub use self::{recogniser::Recogniser, worker::Worker};
