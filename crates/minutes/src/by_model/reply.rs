//! The form of a reply: as a schema for the model, and as types to read it into.

use ieum_llm::Schema;
use serde::{Deserialize, de::DeserializeOwned};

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
    #[serde(default)]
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

/// Models that ignore the schema think aloud first, or fence their JSON as code.
pub fn parse<T: DeserializeOwned>(content: &str) -> Option<T> {
    let is_thinking = content.trim_start().starts_with("<think>");
    let answer = if is_thinking { content.split_once("</think>")?.1 } else { content };
    serde_json::from_str(answer.get(answer.find('{')?..=answer.rfind('}')?)?).ok()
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

    /// In the order of the prompt's example.
    pub fn schema(self) -> Schema {
        let label = |name| (name, Schema::Text { max_chars: MAX_LABEL_CHARS });
        let text = || ("text", Schema::Text { max_chars: MAX_TEXT_CHARS });
        let list = |items, min_items, max_items| Schema::List {
            items: Box::new(items),
            min_items,
            max_items,
        };
        let rows = || ("rows", list(Schema::Integer, 1, MAX_CITED));
        let sections = [
            ("summary", self.summary, vec![label("topic"), text(), rows()]),
            ("decisions", self.commitments, vec![text(), rows()]),
            ("actions", self.commitments, vec![text(), label("owner"), label("due"), rows()]),
            ("questions", self.questions, vec![text(), rows()]),
        ];
        let sections = sections.into_iter().filter(|(_, most, _)| *most > 0);
        let sections =
            sections.map(|(name, most, item)| (name, list(Schema::Object(item), 0, most)));
        Schema::Object([label("title")].into_iter().chain(sections).collect())
    }
}
