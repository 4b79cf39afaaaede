//! Plain text and Markdown.

use super::{
    escape::{markdown, markdown_block},
    items::Item,
    outline::Block,
    transcript::clock,
};

pub fn txt(blocks: &[Block]) -> String {
    let lines = |block: &Block| match block {
        Block::BareTitle(_) => String::new(),
        Block::Title(text) | Block::Remark(text) | Block::Topic(text) => format!("{text}\n"),
        Block::Section(heading) => format!("\n[{heading}]\n"),
        Block::Item(item) => list_item(item, str::to_owned, str::to_owned),
        Block::Row(gap) if gap.is_gap => format!("[{} {}]\n", clock(gap.start_ms), gap.text),
        Block::Row(speech) => format!("{}\n", speech.line()),
    };
    blocks.iter().map(lines).collect()
}

pub fn md(blocks: &[Block]) -> String {
    let mut file = String::new();
    let mut is_in_list = false;
    for block in blocks {
        let is_item = matches!(block, Block::Item(_));
        if !(file.is_empty() || is_item && is_in_list) {
            file.push('\n');
        }
        is_in_list = is_item;
        file += &match block {
            Block::BareTitle(title) => format!("# {title}\n"),
            Block::Title(title) => format!("# {}\n", markdown_block(title)),
            Block::Section(heading) => format!("## {heading}\n"),
            Block::Topic(topic) => format!("### {}\n", markdown_block(topic)),
            Block::Remark(text) => format!("{}\n", markdown_block(text)),
            Block::Item(item) => list_item(item, markdown_block, markdown),
            Block::Row(entry) => {
                let quote = if entry.is_gap { "> " } else { "" };
                format!("{quote}**{}** {}\n", clock(entry.start_ms), markdown(&entry.line()))
            }
        };
    }
    file
}

fn list_item(item: &Item, block: fn(&str) -> String, inline: fn(&str) -> String) -> String {
    let tick = item.done.map_or("", |done| if done { "[x] " } else { "[ ] " });
    let text = block(&format!("{}{}", item.mark, item.text));
    let details = [&*item.assignment, &*item.times].into_iter().filter(|it| !it.is_empty());
    let details = inline(&Vec::from_iter(details).join(" · "));
    if details.is_empty() {
        return format!("- {tick}{text}\n");
    }
    format!("- {tick}{text} ({details})\n")
}
