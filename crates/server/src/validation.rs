//! The limits on what people type.

use jiff::{fmt::temporal::DateTimeParser, tz::TimeZone};

use crate::error::{Rejection, Result};

/// Of a title, or the name of anything else.
pub const MAX_NAME_CHARS: usize = 200;
/// Of a row, a note, an item of the minutes or a template.
pub const MAX_TEXT_CHARS: usize = 2_000;
const MAX_TIME_ZONE_BYTES: usize = 100;

/// Holds text that a person typed to its limit.
pub fn check_text(name: &str, text: &str, most: usize) -> Result<()> {
    if text.chars().count() > most || text.contains('\0') {
        let detail = format!("`{name}` takes at most {most} characters, and no NUL.");
        return Err(Rejection::field(name, detail).into());
    }
    Ok(())
}

pub fn check_filled(name: &str, text: &str, most: usize) -> Result<()> {
    if text.trim().is_empty() {
        return Err(Rejection::field(name, format!("`{name}` may not be empty.")).into());
    }
    check_text(name, text, most)
}

/// Holds a number, or the length of a list, to its limit.
pub fn check_size(name: &str, size: usize, most: usize) -> Result<()> {
    if size > most {
        return Err(Rejection::field(name, format!("`{name}` takes at most {most}.")).into());
    }
    Ok(())
}

/// `count` is how many there would be.
pub fn check_count(what: &str, count: usize, most: usize) -> Result<()> {
    if count > most {
        return Err(Rejection::Invalid(format!("There may be at most {most} {what}.")).into());
    }
    Ok(())
}

pub fn read_time_zone(name: &str) -> Result<TimeZone, Rejection> {
    let short = Some(name).filter(|name| name.len() <= MAX_TIME_ZONE_BYTES);
    short.and_then(|name| DateTimeParser::new().parse_time_zone(name).ok()).ok_or_else(|| {
        Rejection::field(
            "time_zone",
            "`time_zone` is a name such as Asia/Seoul, or an offset such as -05:00.",
        )
    })
}
