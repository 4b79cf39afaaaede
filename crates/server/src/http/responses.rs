//! Statuses and headers that several features share.

use axum::http::{HeaderName, StatusCode, header};
use ieum_core::Written;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

/// In Korean, this many characters and an extension still fit a file system's 255 bytes.
const MAX_FILE_NAME_CHARS: usize = 60;

pub fn attachment(title: &str, extension: &str) -> [(HeaderName, String); 1] {
    let words =
        title.split(|c: char| c.is_control() || c.is_whitespace() || r#"/\:*?"<>|"#.contains(c));
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    let name: String =
        name.trim_start_matches(['.', ' ']).chars().take(MAX_FILE_NAME_CHARS).collect();
    let name = utf8_percent_encode(if name.is_empty() { "ieum" } else { &name }, NON_ALPHANUMERIC);
    let value =
        format!("attachment; filename=\"ieum.{extension}\"; filename*=UTF-8''{name}.{extension}");
    [(header::CONTENT_DISPOSITION, value)]
}

/// 201 for something new, and 200 for a repeated request.
pub fn status_of(written: Written) -> StatusCode {
    match written {
        Written::Created => StatusCode::CREATED,
        Written::Repeated => StatusCode::OK,
    }
}
