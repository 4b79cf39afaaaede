//! What a service has shown of itself: the parameters that it refuses, and whether its model thinks.

use serde::{Deserialize, Serialize};

/// The room for thinking that a reply's limit is given, one after the other.
const THINKING_TOKENS: [usize; 2] = [8192, 32_768];

/// How a request differs from the usual one. Begin with the default. Each change leads away from it,
/// so asking again in another dialect comes to an end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Dialect {
    pub(crate) no_max_tokens: bool,
    pub(crate) no_temperature: bool,
    pub(crate) form: Form,
    pub(crate) effort: Effort,
    thinking_tokens: usize,
    /// The raised limit was refused, so the service sets its own.
    no_limit: bool,
}

/// How JSON is asked for, from the strictest way to the loosest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Form {
    #[default]
    Schema,
    /// Without the lengths of its texts and lists.
    UnboundedSchema,
    AnyObject,
    /// By the instructions alone.
    Unasked,
}

/// How hard the model is asked to think.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Effort {
    #[default]
    Unasked,
    Off,
    Low,
    Refused,
}

impl Dialect {
    /// The most tokens that the model may write, for a reply of up to `reply_tokens`.
    pub(crate) fn limit(self, reply_tokens: usize) -> Option<usize> {
        (!self.no_limit).then_some(reply_tokens + self.thinking_tokens)
    }

    /// Gives up whatever the refusal names.
    pub(crate) fn after_refusal(self, refusal: &str) -> Self {
        let names = |words: &[&str]| words.iter().any(|word| refusal.contains(word));
        let form = match self.form {
            Form::Schema if names(&["maxItems", "minItems", "maxLength"]) => Form::UnboundedSchema,
            form if !names(&["response_format", "schema", "json_object"]) => form,
            Form::Schema | Form::UnboundedSchema => Form::AnyObject,
            Form::AnyObject | Form::Unasked => Form::Unasked,
        };
        let effort = match self.effort {
            Effort::Off if names(&["reasoning", "think"]) => Effort::Low,
            Effort::Low if names(&["reasoning", "think"]) => Effort::Refused,
            effort => effort,
        };
        let no_max_tokens = self.no_max_tokens || names(&["max_completion_tokens"]);
        let no_temperature = self.no_temperature || names(&["temperature"]);
        Self { no_max_tokens, no_temperature, form, effort, ..self }
    }

    /// For a model whose thinking has used up the limit: less of it, and more room. None once that
    /// has not helped.
    pub(crate) fn after_thinking(self, least: Effort) -> Option<Self> {
        let more = THINKING_TOKENS.into_iter().find(|&tokens| tokens > self.thinking_tokens);
        let effort = if self.effort == Effort::Unasked { least } else { self.effort };
        Some(Self { thinking_tokens: more.filter(|_| !self.no_limit)?, effort, ..self })
    }

    /// For a request that was refused, if the room for thinking may be what was too much.
    pub(crate) fn without_raised_limit(self) -> Option<Self> {
        (self.thinking_tokens > 0 && !self.no_limit).then_some(Self { no_limit: true, ..self })
    }
}
