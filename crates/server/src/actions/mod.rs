//! The use cases, a file a topic.

pub mod accounts;
pub mod audio;
pub mod captures;
pub mod chunks;
pub mod credentials;
pub mod meetings;
pub mod passwords;
pub mod reading;
pub mod reservations;
pub mod sweep;

use crate::error::{Error, Result};

/// Holds text that a person typed to its limit.
fn check_text(name: &str, text: &str, most: usize) -> Result<()> {
    if text.chars().count() > most || text.contains('\0') {
        return Err(Error::Invalid(format!(
            "`{name}` takes at most {most} characters, and no NUL."
        )));
    }
    Ok(())
}
