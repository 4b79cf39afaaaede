//! A request to the model, and its body in the form that a service takes.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::schema::Schema;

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

/// The parameters of the usual request that a service has refused. Begin with the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dialect {
    no_max_tokens: bool,
    no_temperature: bool,
    no_schema: bool,
}

/// Written without a `Value` around the schema, which would sort its properties.
#[derive(Serialize)]
struct Body<'a> {
    #[serde(flatten)]
    parameters: Value,
    response_format: Format<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "json_schema", rename_all = "snake_case")]
enum Format<'a> {
    JsonObject,
    JsonSchema { name: &'a str, strict: bool, schema: &'a Schema },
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
        let limit = if dialect.no_max_tokens { "max_completion_tokens" } else { "max_tokens" };
        parameters[limit] = self.reply_tokens.into();
        if !dialect.no_temperature {
            parameters["temperature"] = TEMPERATURE.into();
        }
        let response_format = if dialect.no_schema {
            Format::JsonObject
        } else {
            Format::JsonSchema { name: self.schema_name, strict: true, schema: &self.schema }
        };
        serde_json::to_string(&Body { parameters, response_format }).expect("every key is a string")
    }
}

impl Dialect {
    /// Gives up whatever the refusal names.
    pub(crate) fn after(self, refusal: &str) -> Self {
        let names_schema = refusal.contains("response_format") || refusal.contains("json_schema");
        Self {
            no_max_tokens: self.no_max_tokens || refusal.contains("max_completion_tokens"),
            no_temperature: self.no_temperature || refusal.contains("temperature"),
            no_schema: self.no_schema || names_schema,
        }
    }
}
