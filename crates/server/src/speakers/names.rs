//! What a speaker or an account may be called.

use ieum_core::text::one_line;

use crate::{error::Result, validation::check_text};

pub const MAX_PERSON_NAME_CHARS: usize = 100;

/// The name as one line, or None if it is blank.
pub fn tidy(name: &str) -> Result<Option<String>> {
    check_text("name", name, MAX_PERSON_NAME_CHARS)?;
    Ok(Some(one_line(name)).filter(|name| !name.is_empty()))
}
