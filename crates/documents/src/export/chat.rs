//! The minutes as one message for Slack, or for a chat that takes Slack's messages.

use super::{
    document::Document,
    escape,
    items::Item,
    outline::{Block, outline},
};
use crate::labels::Labels;

/// So that one long item does not push out all that follow it.
const MAX_LINE_CHARS: usize = 400;

/// The chats that take Slack's messages, as far as they differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chat {
    /// Also Mattermost, and any that is not known.
    Slack,
    RocketChat,
    Discord,
}

impl Chat {
    /// In UTF-16 units, which is the strictest way in which a chat counts. Slack splits a longer
    /// message. Rocket.Chat takes 5,000 characters, and Mattermost 16,383.
    fn max_length(self) -> usize {
        if self == Self::Discord { 2_000 } else { 4_000 }
    }

    fn text(self, text: &str) -> String {
        // The others would show `&amp;` as it is.
        let escape = |text| escape::chat(text, self == Self::Slack);
        match text.char_indices().nth(MAX_LINE_CHARS) {
            Some((cut, _)) => escape(&text[..cut]) + "…",
            None => escape(text),
        }
    }
}

/// As much as the chat takes. It ends with how many items did not fit, and with `link`.
pub fn chat_message(document: &Document, link: Option<&str>, chat: Chat) -> String {
    let blocks = outline(&Document { with_transcript: false, ..*document });
    let lines = Vec::from_iter(blocks.iter().map(|block| line(block, chat)));
    let ending = |shown: usize| {
        let left_out = blocks[shown..].iter().filter(|it| matches!(it, Block::Item(_))).count();
        let more = (left_out > 0).then(|| (Labels::of(document.language).more_items)(left_out));
        Vec::from_iter(more.as_deref().into_iter().chain(link)).join("\n")
    };
    let length = |text: &str| text.encode_utf16().count() + 1;

    let mut used = length(&ending(0)) + 1;
    let fits = |line: &&String| {
        used += length(line);
        used <= chat.max_length()
    };
    let mut shown = lines.iter().take_while(fits).count();
    while shown > 0 && matches!(blocks[shown - 1], Block::Section(_) | Block::Topic(_)) {
        shown -= 1;
    }
    format!("{}\n\n{}", lines[..shown].join("\n"), ending(shown)).trim().to_owned()
}

fn line(block: &Block, chat: Chat) -> String {
    let text = |text| chat.text(text);
    match block {
        Block::Title(title) => format!("*{}*", text(title)),
        Block::Section(heading) => format!("\n*{heading}*"),
        Block::Topic(topic) => format!("_{}_", text(topic)),
        Block::Remark(remark) => text(remark),
        Block::Item(Item { mark, text: wording, assignment, done, .. }) => {
            let bullet = done.map_or('•', |done| if done { '☑' } else { '☐' });
            let dash = if assignment.is_empty() { "" } else { " — " };
            format!("{bullet} {mark}{}{dash}{}", text(wording), text(assignment))
        }
        Block::BareTitle(_) | Block::Row(_) => String::new(),
    }
}
