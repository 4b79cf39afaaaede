//! Who is calling, as `accounts/auth.rs` found out before the handler ran.

use axum::{Extension, extract::FromRequestParts};
use ieum_core::{CredentialId, UserId};

#[derive(Clone, Copy, FromRequestParts)]
#[from_request(via(Extension))]
pub struct Caller(pub UserId);

/// The login or token that the caller came with.
#[derive(Clone, Copy, FromRequestParts)]
#[from_request(via(Extension))]
pub struct Using(pub CredentialId);
