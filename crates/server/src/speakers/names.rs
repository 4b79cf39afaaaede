//! What a speaker or an account may be called.

use ieum_core::{MAX_INVITEES, text::one_line};

use crate::{
    error::Result,
    validation::{check_size, check_text},
};

pub const MAX_PERSON_NAME_CHARS: usize = 100;

/// The name as one line, or None if it is blank.
pub fn tidy(name: &str) -> Result<Option<String>> {
    check_text("name", name, MAX_PERSON_NAME_CHARS)?;
    Ok(Some(one_line(name)).filter(|name| !name.is_empty()))
}

/// Each name once, and none that is blank.
pub fn tidy_invitees(names: &[String]) -> Result<Vec<String>> {
    check_size("invitees", names.len(), MAX_INVITEES)?;
    let mut tidied = Vec::new();
    for name in names {
        check_text("invitees", name, MAX_PERSON_NAME_CHARS)?;
        let name = one_line(name);
        if !name.is_empty() && !tidied.contains(&name) {
            tidied.push(name);
        }
    }
    Ok(tidied)
}
