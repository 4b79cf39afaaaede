//! What is shown of the minutes away from their meeting: in a list, or through a link.

use super::labels::label;
use crate::{Language, Minutes, MinutesItem};

impl Minutes {
    /// The first item that stands and is not doubted.
    pub fn first_line(&self) -> Option<&str> {
        let first = self.items().find(|it| !it.superseded && !it.unverified);
        first.map(|item| item.text.as_str())
    }

    /// How many actions are yet to be done.
    pub fn open_action_count(&self) -> usize {
        self.actions.iter().filter(|it| !it.done && !it.superseded).count()
    }

    /// The wording alone, with nothing that points at a row, a speaker or a member.
    pub fn without_references(self, language: Language) -> Self {
        let in_korean = language == Language::KOREAN;
        let wording = |item: MinutesItem| MinutesItem {
            text: item.text,
            topic: item.topic,
            superseded: item.superseded,
            unverified: item.unverified,
            owner: item.owner.or_else(|| Some(label(item.owner_speaker?, in_korean))),
            due: item.due,
            due_date: item.due_date,
            done: item.done,
            ..MinutesItem::default()
        };
        let Self { title, summary, decisions, actions, questions } = self;
        let [summary, decisions, actions, questions] = [summary, decisions, actions, questions]
            .map(|items| items.into_iter().map(wording).collect());
        Self { title, summary, decisions, actions, questions }
    }
}
