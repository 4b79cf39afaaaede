//! Workspaces and their preferences.

use ieum_core::{
    Conflict, Language, MAX_KEEP_AUDIO_DAYS, Preferences, Role, Template, UserId, WorkspaceId,
    Written, merge_list, merge_value,
};
use ieum_store::{Grant, Workspace};

use super::roles::{self, join, require_role};
use crate::{
    App,
    error::{Rejection, Result},
    speakers,
    validation::{MAX_NAME_CHARS, MAX_TEXT_CHARS, check_filled, check_size},
};

/// Some of a workspace's settings.
#[derive(Default)]
pub struct Settings {
    pub name: Option<String>,
    pub keep_audio_days: Option<u32>,
    pub lossless_audio: Option<bool>,
    pub template: Option<Template>,
    pub language: Option<Option<Language>>,
    pub vocabulary: Option<Vec<String>>,
    pub label_speakers: Option<bool>,
    pub remember_voices: Option<bool>,
    pub members_edit: Option<bool>,
}

pub async fn create(
    app: &App,
    caller: UserId,
    id: WorkspaceId,
    name: String,
) -> Result<(Written, Workspace, Role)> {
    check_filled("name", &name, MAX_NAME_CHARS)?;
    let tx = app.db.write().await?;
    tx.lock_user(caller).await?;
    if let Some(workspace) = tx.workspace(id).await? {
        return Ok((
            Written::Repeated,
            workspace,
            require_role(&tx, caller, id, Role::Member).await?,
        ));
    }
    let workspace = Workspace::new(id, name);
    tx.add_workspace(&workspace).await?;
    join(&tx, id, caller, Role::Owner).await?;
    tx.commit().await?;
    Ok((Written::Created, workspace, Role::Owner))
}

pub async fn get(app: &App, caller: UserId, id: WorkspaceId) -> Result<(Workspace, Role)> {
    let tx = app.db.read().await?;
    let role = require_role(&tx, caller, id, Role::Member).await?;
    Ok((tx.workspace(id).await?.ok_or(Rejection::NotFound)?, role))
}

/// `base` has the settings as the caller read them, so that another owner's changes are kept.
pub async fn edit(
    app: &App,
    caller: UserId,
    id: WorkspaceId,
    base: Settings,
    wanted: Settings,
) -> Result<Workspace> {
    let (tx, mut workspace) = roles::lock_as_owner(app, caller, id).await?;
    let name = workspace.name.clone();
    merge_settings(base, &mut workspace, wanted)?;
    // An old workspace may be named by an email address, which may be longer.
    if workspace.name != name {
        check_filled("name", &workspace.name, MAX_NAME_CHARS)?;
    }
    check_preferences(&workspace.preferences)?;
    tx.save_workspace(&workspace).await?;
    tx.commit().await?;
    if !workspace.preferences.label_speakers {
        speakers::actions::stop_hearing(app, id).await?;
    }
    Ok(workspace)
}

pub async fn delete(app: &App, caller: UserId, id: WorkspaceId) -> Result<()> {
    let (tx, _) = roles::lock_as_owner(app, caller, id).await?;
    // First, so that whoever is joining has joined. Then a member's lock keeps their meetings out.
    tx.remove_credentials(Grant::Invitation(id), None).await?;
    for member in tx.members(id).await? {
        tx.lock_user(member.user).await?;
        tx.remove_member(id, member.user).await?;
    }
    if tx.has_meetings(id).await? {
        return Err(Rejection::WorkspaceNotEmpty.into());
    }
    tx.clear_workspace(id).await?;
    Ok(tx.commit().await?)
}

pub fn check_template(template: &Template) -> Result<()> {
    match template {
        Template::Custom { instructions } => {
            check_filled("template.instructions", instructions, MAX_TEXT_CHARS)
        }
        _ => Ok(()),
    }
}

fn merge_settings(
    base: Settings,
    workspace: &mut Workspace,
    wanted: Settings,
) -> Result<(), Conflict> {
    let preferences = &mut workspace.preferences;
    if let Some(name) = wanted.name {
        merge_value(base.name, &mut workspace.name, name)?;
    }
    if let Some(days) = wanted.keep_audio_days {
        merge_value(base.keep_audio_days, &mut preferences.keep_audio_days, days)?;
    }
    if let Some(is_on) = wanted.lossless_audio {
        merge_value(base.lossless_audio, &mut preferences.lossless_audio, is_on)?;
    }
    if let Some(template) = wanted.template {
        merge_value(base.template, &mut preferences.template, template)?;
    }
    if let Some(language) = wanted.language {
        merge_value(base.language, &mut preferences.language, language)?;
    }
    if let Some(is_on) = wanted.label_speakers {
        merge_value(base.label_speakers, &mut preferences.label_speakers, is_on)?;
    }
    if let Some(is_on) = wanted.remember_voices {
        merge_value(base.remember_voices, &mut preferences.remember_voices, is_on)?;
    }
    if let Some(is_on) = wanted.members_edit {
        merge_value(base.members_edit, &mut preferences.members_edit, is_on)?;
    }
    if let Some(vocabulary) = wanted.vocabulary {
        merge_list(base.vocabulary, &mut preferences.vocabulary, vocabulary);
    }
    Ok(())
}

fn check_preferences(preferences: &Preferences) -> Result<()> {
    check_size(
        "keep_audio_days",
        preferences.keep_audio_days as usize,
        MAX_KEEP_AUDIO_DAYS as usize,
    )?;
    ieum_speech::check_vocabulary(&preferences.vocabulary)
        .map_err(|error| Rejection::field("vocabulary", error.to_string()))?;
    check_template(&preferences.template)
}
