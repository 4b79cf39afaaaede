//! A person's calendars, and today's events in them.

mod actions;
pub mod fetch;
mod handlers;
pub mod origins;
mod refresh;
mod today;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(handlers::list_calendars, handlers::add_calendar))
        .routes(routes!(handlers::remove_calendar))
        .routes(routes!(handlers::refresh_calendar))
        .routes(routes!(handlers::get_today))
}
