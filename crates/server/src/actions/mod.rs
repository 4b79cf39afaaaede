//! The use cases, a file a topic.

pub mod accounts;
pub mod audio;
pub mod captures;
pub mod chunks;
pub mod credentials;
pub mod identities;
pub mod imports;
pub mod inventory;
pub mod invitations;
pub mod logins;
pub mod meetings;
pub mod members;
pub mod minutes;
pub mod notes;
pub mod passwords;
pub mod reading;
pub mod reservations;
pub mod restoring;
pub mod search;
pub mod shares;
pub mod sweep;
pub mod trouble;
pub mod webhooks;
pub mod workspaces;

use crate::error::{Error, Result};

/// Of a title, or the name of anything else.
const MAX_NAME_CHARS: usize = 200;
/// Of a row, a note, an item of the minutes or a template.
pub(crate) const MAX_TEXT_CHARS: usize = 2_000;

/// Holds text that a person typed to its limit.
pub(crate) fn check_text(name: &str, text: &str, most: usize) -> Result<()> {
    if text.chars().count() > most || text.contains('\0') {
        return Err(Error::Invalid(format!(
            "`{name}` takes at most {most} characters, and no NUL."
        )));
    }
    Ok(())
}

fn check_filled(name: &str, text: &str, most: usize) -> Result<()> {
    if text.trim().is_empty() {
        return Err(Error::Invalid(format!("`{name}` may not be empty.")));
    }
    check_text(name, text, most)
}

/// `count` is how many there would be.
fn check_count(what: &str, count: usize, most: usize) -> Result<()> {
    if count > most {
        return Err(Error::Invalid(format!("There may be at most {most} {what}.")));
    }
    Ok(())
}
