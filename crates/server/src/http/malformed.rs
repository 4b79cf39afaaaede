//! A body, query or path of the wrong shape, as a refusal that names the field.

use std::{error::Error, iter};

use axum::extract::{
    path::ErrorKind,
    rejection::{JsonRejection, PathRejection, QueryRejection},
};

use crate::error::Rejection;

impl From<JsonRejection> for Rejection {
    fn from(rejection: JsonRejection) -> Self {
        refusal(field_in::<serde_json::Error>(&rejection), rejection.body_text())
    }
}

impl From<QueryRejection> for Rejection {
    fn from(rejection: QueryRejection) -> Self {
        refusal(field_in::<serde::de::value::Error>(&rejection), rejection.body_text())
    }
}

impl From<PathRejection> for Rejection {
    fn from(rejection: PathRejection) -> Self {
        let PathRejection::FailedToDeserializePathParams(failure) = &rejection else {
            return Self::Invalid(rejection.body_text());
        };
        let field = match failure.kind() {
            ErrorKind::ParseErrorAtKey { key, .. }
            | ErrorKind::InvalidUtf8InPathParam { key }
            | ErrorKind::DeserializeError { key, .. } => Some(key.clone()),
            _ => None,
        };
        refusal(field, rejection.body_text())
    }
}

fn refusal(field: Option<String>, detail: String) -> Rejection {
    match field {
        Some(field) => Rejection::field(field, detail),
        None => Rejection::Invalid(detail),
    }
}

/// For a field that is missing or repeated, serde's path ends at the object, and its message has the name.
fn field_in<E: Error + 'static>(rejection: &(dyn Error + 'static)) -> Option<String> {
    let mut causes = iter::successors(Some(rejection), |&error| error.source());
    let error = causes.find_map(|it| it.downcast_ref::<serde_path_to_error::Error<E>>())?;
    let message = error.inner().to_string();
    let named = ["missing field `", "duplicate field `"]
        .iter()
        .find_map(|start| Some(message.strip_prefix(start)?.split_once('`')?.0.to_owned()));
    // A `?` stands for a key that could not be read.
    let path = Some(error.path().to_string()).filter(|path| path != "." && !path.ends_with('?'));
    path.into_iter().chain(named).reduce(|path, name| format!("{path}.{name}"))
}
