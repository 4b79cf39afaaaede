//! Reading a service's answer, or the reason why there is none.

use std::{error::Error, iter};

use reqwest::Response;

/// Reads the whole body, or stops and gives `None` once it has more than `max_bytes`.
pub async fn read_body(
    response: &mut Response,
    max_bytes: usize,
) -> reqwest::Result<Option<Vec<u8>>> {
    let mut body = Vec::new();
    while let Some(part) = response.chunk().await? {
        if body.len() + part.len() > max_bytes {
            return Ok(None);
        }
        body.extend(part);
    }
    Ok(Some(body))
}

/// The innermost cause of a failed request, such as "Connection refused". It says the most, and it
/// names no URL, so it is safe to log.
pub fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = iter::successors(Some(&error as &dyn Error), |&error| error.source());
    causes.last().unwrap_or(&error).to_string()
}
