//! Questions across meetings: the passages that bear on one, and a language model's answer.

mod answer;
pub mod answering;
mod handlers;
pub mod index_job;
pub mod indexes;
mod resolve;
pub mod retrieval;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(handlers::ask))
}
