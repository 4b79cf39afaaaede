//! Accounts, passwords, logins and API tokens.

pub mod attempts;
pub mod auth;
mod credential_handlers;
pub mod credentials;
pub mod keys;
pub mod login_handlers;
pub mod logins;
pub mod passwords;
pub mod scope;
pub mod users;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(login_handlers::get_me, login_handlers::change_me))
        .routes(routes!(credential_handlers::change_password))
        .routes(routes!(credential_handlers::list_logins))
        .routes(routes!(credential_handlers::end_login))
        .routes(routes!(credential_handlers::list_tokens, credential_handlers::create_token))
        .routes(routes!(credential_handlers::revoke_token))
}

/// Those that need no login or API token.
pub fn public_routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(login_handlers::create_first_account))
        .routes(routes!(login_handlers::create_session, login_handlers::delete_session))
}
