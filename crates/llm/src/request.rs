//! A request to the model, and its body in the form that a service takes.

use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    dialect::{Dialect, Effort, Form},
    schema::{Schema, Written},
};

/// Above 0, so that a second try can differ from the first.
const TEMPERATURE: f64 = 0.2;

/// One question to a model, whose reply is to be JSON.
pub struct ChatRequest<'a> {
    /// The system's message. Nothing that a user said or wrote belongs in it.
    pub instructions: &'a str,
    /// The user's message: the text to work on.
    pub data: &'a str,
    /// A name for the schema, which the API requires.
    pub schema_name: &'a str,
    /// The form of the reply. A service may ignore it, so the reply still has to be checked.
    pub schema: Schema,
    /// The most tokens that the reply may have.
    pub reply_tokens: usize,
    /// The fewest tokens that the two messages can have. A service that counts fewer has cut them.
    pub fewest_tokens: usize,
    /// A guess at their tokens, on the high side.
    pub guessed_tokens: usize,
}

/// Written without a `Value` around the schema, which would sort its properties.
#[derive(Serialize)]
struct Body<'a> {
    #[serde(flatten)]
    parameters: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    response_format: Option<Format<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "json_schema", rename_all = "snake_case")]
enum Format<'a> {
    JsonObject,
    JsonSchema { name: &'a str, strict: bool, schema: Written<'a> },
}

impl ChatRequest<'_> {
    pub(crate) fn body(&self, model: &str, dialect: Dialect) -> String {
        let mut parameters = json!({
            "model": model,
            "messages": [
                {"role": "system", "content": self.instructions},
                {"role": "user", "content": self.data},
            ],
        });
        if let Some(limit) = dialect.limit(self.reply_tokens) {
            let name = if dialect.no_max_tokens { "max_completion_tokens" } else { "max_tokens" };
            parameters[name] = limit.into();
        }
        if !dialect.no_temperature {
            parameters["temperature"] = TEMPERATURE.into();
        }
        match dialect.effort {
            Effort::Off => parameters["reasoning_effort"] = "none".into(),
            Effort::Low => parameters["reasoning_effort"] = "low".into(),
            Effort::Unasked | Effort::Refused => {}
        }
        let of_schema = |is_bounded| {
            let schema = Written { schema: &self.schema, is_bounded };
            Some(Format::JsonSchema { name: self.schema_name, strict: true, schema })
        };
        let response_format = match dialect.form {
            Form::Schema => of_schema(true),
            Form::UnboundedSchema => of_schema(false),
            Form::AnyObject => Some(Format::JsonObject),
            Form::Unasked => None,
        };
        serde_json::to_string(&Body { parameters, response_format }).expect("every key is a string")
    }
}
