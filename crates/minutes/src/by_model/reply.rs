//! The form of a reply: as a schema for the model, and as types to read it into.

use serde::Deserialize;
use serde_json::{Value, json};

pub const MAX_TEXT_CHARS: usize = 240;
/// Of a title, a topic, an owner or a date.
pub const MAX_LABEL_CHARS: usize = 60;
pub const MAX_CITED: usize = 8;
/// What an item takes in a reply, with its JSON. Few come near the longest that is allowed.
const ITEM_TOKENS: usize = 100;

/// As the model wrote it, and not yet checked.
#[derive(Deserialize)]
pub struct Reply {
    pub title: Option<String>,
    pub summary: Vec<Item>,
    #[serde(default)]
    pub decisions: Vec<Item>,
    #[serde(default)]
    pub actions: Vec<Item>,
    #[serde(default)]
    pub questions: Vec<Item>,
}

#[derive(Deserialize)]
pub struct Item {
    pub text: String,
    /// The numbers of the prompt's lines.
    pub rows: Vec<i64>,
    pub topic: Option<String>,
    pub owner: Option<String>,
    pub due: Option<String>,
}

/// The most items in each section. Without limits a small model writes on and on.
#[derive(Clone, Copy)]
pub struct Limits {
    pub summary: usize,
    /// Of decisions, and of actions.
    pub commitments: usize,
    pub questions: usize,
}

impl Reply {
    /// Models that ignore the schema think aloud first, or fence their JSON as code.
    pub fn parse(content: &str) -> Option<Self> {
        let is_thinking = content.trim_start().starts_with("<think>");
        let answer = if is_thinking { content.split_once("</think>")?.1 } else { content };
        serde_json::from_str(answer.get(answer.find('{')?..=answer.rfind('}')?)?).ok()
    }
}

impl Limits {
    pub fn of_part(reply_tokens: usize, lines: usize) -> Self {
        let items = reply_tokens / ITEM_TOKENS;
        let limit = |share: usize, most: usize| (items / share).min(most).min(2 * lines).max(1);
        Self { summary: limit(4, 8), commitments: limit(3, 20), questions: limit(10, 5) }
    }

    pub fn of_merge(reply_tokens: usize, points: usize) -> Self {
        let summary = (reply_tokens / ITEM_TOKENS).min(points).max(1);
        Self { summary, commitments: 0, questions: 0 }
    }

    pub fn schema(self) -> Value {
        let text = |max_chars: usize| json!({"type": "string", "maxLength": max_chars});
        let rows = json!({
            "type": "array", "items": {"type": "integer"}, "minItems": 1, "maxItems": MAX_CITED,
        });
        let list = |max_items: usize, labels: &[&'static str]| {
            let labels = labels.iter().map(|&label| (label, text(MAX_LABEL_CHARS)));
            let item =
                object(labels.chain([("rows", rows.clone()), ("text", text(MAX_TEXT_CHARS))]));
            json!({"type": "array", "items": item, "maxItems": max_items})
        };
        let sections = [
            ("title", text(MAX_LABEL_CHARS)),
            ("summary", list(self.summary, &["topic"])),
            ("decisions", list(self.commitments, &[])),
            ("actions", list(self.commitments, &["owner", "due"])),
            ("questions", list(self.questions, &[])),
        ];
        object(sections.into_iter().filter(|(_, section)| section["maxItems"] != 0))
    }
}

/// OpenAI's strict mode wants every property required, and no others allowed.
fn object(properties: impl Iterator<Item = (&'static str, Value)> + Clone) -> Value {
    let required: Vec<&str> = properties.clone().map(|(name, _)| name).collect();
    json!({
        "type": "object",
        "properties": Value::from_iter(properties),
        "required": required,
        "additionalProperties": false,
    })
}
