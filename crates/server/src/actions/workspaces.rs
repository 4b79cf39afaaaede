//! Workspaces and their preferences.

use ieum_core::{
    Conflict, Language, MAX_KEEP_AUDIO_DAYS, Preferences, Role, Template, UserId, WorkspaceId,
    Written, merge_list, merge_value,
};
use ieum_store::{Read, Workspace, Write};

use super::{MAX_NAME_CHARS, MAX_TEXT_CHARS, check_count, check_filled};
use crate::{
    App,
    error::{Error, Result},
};

const MAX_WORKSPACES: usize = 100;

/// Some of a workspace's settings.
#[derive(Default)]
pub struct Settings {
    pub name: Option<String>,
    pub keep_audio_days: Option<u32>,
    pub template: Option<Template>,
    pub language: Option<Option<Language>>,
    pub vocabulary: Option<Vec<String>>,
}

impl App {
    pub(crate) async fn create_workspace(
        &self,
        caller: UserId,
        id: WorkspaceId,
        name: String,
    ) -> Result<(Written, Workspace, Role)> {
        check_filled("name", &name, MAX_NAME_CHARS)?;
        let tx = self.db.write().await?;
        tx.lock_user(caller).await?;
        if let Some(workspace) = tx.workspace(id).await? {
            return Ok((
                Written::Repeated,
                workspace,
                require(&tx, caller, id, Role::Member).await?,
            ));
        }
        let workspace = Workspace::new(id, name);
        tx.add_workspace(&workspace).await?;
        join(&tx, id, caller, Role::Owner).await?;
        tx.commit().await?;
        Ok((Written::Created, workspace, Role::Owner))
    }

    pub(crate) async fn workspace(
        &self,
        caller: UserId,
        id: WorkspaceId,
    ) -> Result<(Workspace, Role)> {
        let tx = self.db.read().await?;
        let role = require(&tx, caller, id, Role::Member).await?;
        Ok((tx.workspace(id).await?.ok_or(Error::NotFound)?, role))
    }

    /// `base` has the settings as the caller read them, so that another owner's changes are kept.
    pub(crate) async fn change_workspace(
        &self,
        caller: UserId,
        id: WorkspaceId,
        base: Settings,
        wanted: Settings,
    ) -> Result<Workspace> {
        let (tx, mut workspace) = self.manage(caller, id).await?;
        let name = workspace.name.clone();
        merge_settings(base, &mut workspace, wanted)?;
        // A first workspace is named by an email address, which may be longer.
        if workspace.name != name {
            check_filled("name", &workspace.name, MAX_NAME_CHARS)?;
        }
        check_preferences(&workspace.preferences)?;
        tx.save_workspace(&workspace).await?;
        tx.commit().await?;
        Ok(workspace)
    }

    /// A transaction that holds the workspace's lock, for one of its owners.
    pub(super) async fn manage(
        &self,
        caller: UserId,
        id: WorkspaceId,
    ) -> Result<(Write, Workspace)> {
        let tx = self.db.write().await?;
        let workspace = tx.lock_workspace(id).await?.ok_or(Error::NotFound)?;
        require(&tx, caller, id, Role::Owner).await?;
        Ok((tx, workspace))
    }
}

/// Returns the caller's role, which is at least `needed`. To an outsider, a workspace does not exist.
pub(super) async fn require(
    tx: &Read,
    caller: UserId,
    id: WorkspaceId,
    needed: Role,
) -> Result<Role> {
    match tx.role(caller, id).await?.ok_or(Error::NotFound)? {
        Role::Member if needed == Role::Owner => Err(Error::Forbidden),
        role => Ok(role),
    }
}

pub(super) async fn join(tx: &Write, id: WorkspaceId, user: UserId, role: Role) -> Result<()> {
    check_count(
        "workspaces for a person",
        tx.workspaces_of(user).await?.len() + 1,
        MAX_WORKSPACES,
    )?;
    Ok(tx.set_member(id, user, role).await?)
}

pub(super) fn check_template(template: &Template) -> Result<()> {
    match template {
        Template::Custom { instructions } => {
            check_filled("instructions", instructions, MAX_TEXT_CHARS)
        }
        _ => Ok(()),
    }
}

fn merge_settings(
    base: Settings,
    workspace: &mut Workspace,
    wanted: Settings,
) -> std::result::Result<(), Conflict> {
    let preferences = &mut workspace.preferences;
    if let Some(name) = wanted.name {
        merge_value(base.name, &mut workspace.name, name)?;
    }
    if let Some(days) = wanted.keep_audio_days {
        merge_value(base.keep_audio_days, &mut preferences.keep_audio_days, days)?;
    }
    if let Some(template) = wanted.template {
        merge_value(base.template, &mut preferences.template, template)?;
    }
    if let Some(language) = wanted.language {
        merge_value(base.language, &mut preferences.language, language)?;
    }
    if let Some(vocabulary) = wanted.vocabulary {
        merge_list(base.vocabulary, &mut preferences.vocabulary, vocabulary);
    }
    Ok(())
}

fn check_preferences(preferences: &Preferences) -> Result<()> {
    check_count(
        "days to keep audio",
        preferences.keep_audio_days as usize,
        MAX_KEEP_AUDIO_DAYS as usize,
    )?;
    ieum_speech::check_vocabulary(&preferences.vocabulary)
        .map_err(|error| Error::Invalid(error.to_string()))?;
    check_template(&preferences.template)
}
