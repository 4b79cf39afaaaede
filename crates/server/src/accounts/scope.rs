//! What a read-only API token may call. Any route that is not listed here refuses it.

use axum::{
    extract::{MatchedPath, Request},
    http::Method,
};
use ieum_core::UserId;
use ieum_store::Grant;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// They change nothing and hand out no secret, as `GET …/webhook` does.
const READING: &[&str] = &[
    "GET /api/v1/actions",
    "POST /api/v1/ask",
    "GET /api/v1/me",
    "GET /api/v1/me/logins",
    "GET /api/v1/me/tokens",
    "GET /api/v1/meetings",
    "GET /api/v1/meetings/{meeting}",
    "GET /api/v1/meetings/{meeting}/audio",
    "GET /api/v1/meetings/{meeting}/captures/{capture}/audio",
    "GET /api/v1/meetings/{meeting}/changes",
    "GET /api/v1/meetings/{meeting}/chat",
    "GET /api/v1/meetings/{meeting}/events",
    "GET /api/v1/meetings/{meeting}/export",
    "GET /api/v1/meetings/{meeting}/minutes",
    "GET /api/v1/meetings/{meeting}/minutes/revisions",
    "GET /api/v1/meetings/{meeting}/notes",
    "POST /api/v1/meetings/{meeting}/replace/suggest",
    "GET /api/v1/meetings/{meeting}/rows/{row}/audio",
    "GET /api/v1/meetings/{meeting}/shares",
    "GET /api/v1/meetings/{meeting}/timeline",
    "GET /api/v1/search",
    "GET /api/v1/status",
    "GET /api/v1/workspaces/{workspace}",
    "GET /api/v1/workspaces/{workspace}/filters",
    "GET /api/v1/workspaces/{workspace}/former-members",
    "GET /api/v1/workspaces/{workspace}/invitations",
    "GET /api/v1/workspaces/{workspace}/jobs",
    "GET /api/v1/workspaces/{workspace}/members",
    "GET /api/v1/workspaces/{workspace}/members/{user}/removal",
    "POST /mcp",
];

/// What an API token may do, of all that its person may.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// Gets 403 for every change.
    Read,
    #[default]
    Full,
}

impl Scope {
    /// None for what is no API token.
    pub fn of(grant: Grant) -> Option<Self> {
        match grant {
            Grant::ApiToken(_) => Some(Self::Full),
            Grant::ReadToken(_) => Some(Self::Read),
            _ => None,
        }
    }

    pub fn grant(self, user: UserId) -> Grant {
        match self {
            Self::Full => Grant::ApiToken(user),
            Self::Read => Grant::ReadToken(user),
        }
    }

    pub fn allows(self, request: &Request) -> bool {
        let method = request.method();
        let method = if *method == Method::HEAD { "GET" } else { method.as_str() };
        let route = request.extensions().get::<MatchedPath>().map_or("", MatchedPath::as_str);
        self == Self::Full || READING.iter().any(|it| it.split_once(' ') == Some((method, route)))
    }
}
