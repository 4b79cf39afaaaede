//! Every route of the API.

use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    accounts, captures, chunks, credentials, downloads, imports, invitations, meetings, minutes,
    notes, oidc, search, shares, system, trouble, webhooks, workspaces,
};
use crate::{App, transcript::routes as transcripts};

/// Those that need no login or API token.
pub fn public() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(system::get_config))
        .routes(routes!(accounts::create_first_account))
        .routes(routes!(accounts::create_session, accounts::delete_session))
        .routes(routes!(oidc::begin_sign_in))
        .routes(routes!(oidc::finish_sign_in))
        .routes(routes!(invitations::preview_invitation))
        .routes(routes!(invitations::sign_up))
        .routes(routes!(shares::read_shared))
}

pub fn private() -> OpenApiRouter<App> {
    account().merge(workspace()).merge(recording()).merge(afterwards())
}

fn account() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(system::get_status))
        .routes(routes!(accounts::get_me))
        .routes(routes!(credentials::change_password))
        .routes(routes!(oidc::disconnect_provider))
        .routes(routes!(credentials::list_logins))
        .routes(routes!(credentials::end_login))
        .routes(routes!(credentials::list_tokens, credentials::create_token))
        .routes(routes!(credentials::revoke_token))
}

fn workspace() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(
            workspaces::create_workspace,
            workspaces::get_workspace,
            workspaces::change_workspace
        ))
        .routes(routes!(workspaces::list_members))
        .routes(routes!(workspaces::change_member, workspaces::remove_member))
        .routes(routes!(invitations::create_invitation, invitations::list_invitations))
        .routes(routes!(invitations::revoke_invitation))
        .routes(routes!(invitations::accept_invitation))
        .routes(routes!(webhooks::get_webhook, webhooks::set_webhook))
        .routes(routes!(trouble::list_jobs))
}

fn recording() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(meetings::list_meetings))
        .routes(routes!(
            meetings::create_meeting,
            meetings::get_meeting,
            meetings::change_meeting,
            meetings::delete_meeting
        ))
        .routes(routes!(meetings::end_meeting))
        .routes(routes!(captures::open_capture))
        .routes(routes!(captures::poll_capture))
        .routes(routes!(captures::close_capture))
        .routes(routes!(chunks::put_chunk))
        .routes(routes!(chunks::reserve_chunk))
        .routes(routes!(chunks::complete_chunk))
        .routes(routes!(imports::begin_import))
        .routes(routes!(imports::put_part))
        .routes(routes!(imports::complete_import))
        .routes(routes!(notes::list_notes))
        .routes(routes!(notes::add_note, notes::edit_note, notes::delete_note))
        .routes(routes!(transcripts::get_timeline))
        .routes(routes!(transcripts::get_changes))
}

fn afterwards() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(transcripts::correct_row))
        .routes(routes!(transcripts::get_row_audio))
        .routes(routes!(transcripts::transcribe_again, transcripts::cancel_transcribing_again))
        .routes(routes!(minutes::get_minutes, minutes::edit_minutes))
        .routes(routes!(minutes::tick_action))
        .routes(routes!(minutes::list_revisions))
        .routes(routes!(minutes::regenerate_minutes))
        .routes(routes!(downloads::export_meeting))
        .routes(routes!(downloads::get_meeting_audio, meetings::delete_audio))
        .routes(routes!(downloads::get_audio))
        .routes(routes!(search::search))
        .routes(routes!(shares::create_share, shares::list_shares))
        .routes(routes!(shares::revoke_share))
        .routes(routes!(trouble::retry_meeting))
}
