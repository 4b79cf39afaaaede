//! The minutes as one message for Slack, or for a chat that takes Slack's messages.

use super::{
    document::Document,
    escape::chat,
    items::Item,
    outline::{Block, outline},
};
use crate::labels::Labels;

/// So that one long item does not push out all that follow it.
const MAX_LINE_CHARS: usize = 400;

/// At most `limit` UTF-16 units long, which is the strictest way in which a chat counts. It ends with
/// how many items did not fit, and with `link`.
pub fn chat_message(document: &Document, link: Option<&str>, limit: usize) -> String {
    let blocks = outline(&Document { with_transcript: false, ..*document });
    let lines = Vec::from_iter(blocks.iter().map(line));
    let ending = |shown: usize| {
        let left_out = blocks[shown..].iter().filter(|it| matches!(it, Block::Item(_))).count();
        let more = (left_out > 0).then(|| (Labels::of(document.language).more_items)(left_out));
        Vec::from_iter(more.as_deref().into_iter().chain(link)).join("\n")
    };
    let length = |text: &str| text.encode_utf16().count() + 1;

    let mut used = length(&ending(0)) + 1;
    let fits = |line: &&String| {
        used += length(line);
        used <= limit
    };
    let mut shown = lines.iter().take_while(fits).count();
    while shown > 0 && matches!(blocks[shown - 1], Block::Section(_) | Block::Topic(_)) {
        shown -= 1;
    }
    format!("{}\n\n{}", lines[..shown].join("\n"), ending(shown)).trim().to_owned()
}

fn line(block: &Block) -> String {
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

fn text(text: &str) -> String {
    match text.char_indices().nth(MAX_LINE_CHARS) {
        Some((cut, _)) => chat(&text[..cut]) + "…",
        None => chat(text),
    }
}
