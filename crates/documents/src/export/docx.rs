//! A Word document: a few XML files in a ZIP archive.

use std::io::Write;

use flate2::{Compression, write::DeflateEncoder};
use ieum_core::Language;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::{escape, items::Item, outline::Block, transcript::clock};

const FIXED_FILES: [(&str, &str); 4] = [
    ("[Content_Types].xml", include_str!("docx/content-types.xml")),
    ("_rels/.rels", include_str!("docx/package.rels")),
    ("word/_rels/document.xml.rels", include_str!("docx/document.rels")),
    ("word/numbering.xml", include_str!("docx/numbering.xml")),
];
const STYLES: &str = include_str!("docx/styles.xml");
const DOCUMENT: &str = include_str!("docx/document.xml");
const TAB: &str = "<w:r><w:tab/></w:r>";
const LINE_BREAK: &str = "<w:r><w:br/></w:r>";

pub fn docx(blocks: &[Block], language: Language) -> Vec<u8> {
    let body: String = blocks.iter().map(paragraph).collect();
    let document = DOCUMENT.replace("{body}", &body);
    // Word keeps two languages for a text: one for East Asian scripts, and one for the rest.
    let (latin, east_asian) = match language.code() {
        code @ ("ko" | "ja" | "zh") => ("en", code),
        code => (code, "ko"),
    };
    let styles = STYLES.replace("{latin}", latin).replace("{east_asian}", east_asian);
    let written = [("word/styles.xml", &*styles), ("word/document.xml", &*document)];
    zip(FIXED_FILES.into_iter().chain(written)).expect("writing to memory does not fail")
}

fn paragraph(block: &Block) -> String {
    let (style, runs) = match block {
        Block::BareTitle(title) => ("Title", run(title)),
        Block::Title(title) => ("Title", run(title)),
        Block::Section(heading) => ("Heading1", run(heading)),
        Block::Topic(topic) => ("Heading2", run(topic)),
        Block::Remark(text) => ("Subtitle", run(text)),
        Block::Item(item) => match item.done {
            None => ("ListBullet", item_runs(item)),
            Some(done) => ("Action", run(if done { "☑" } else { "☐" }) + TAB + &item_runs(item)),
        },
        Block::Row(entry) => {
            let style = if entry.is_gap { "Gap" } else { "Speech" };
            (style, styled_run("Faint", &clock(entry.start_ms)) + TAB + &run(&entry.line()))
        }
    };
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>"#)
}

/// Owner and date get a line of their own, where a reader can look for their name.
fn item_runs(item: &Item) -> String {
    let mut runs = styled_run("Strong", &item.mark) + &run(&item.text);
    if !item.times.is_empty() {
        runs += &styled_run("Faint", &format!(" ({})", item.times));
    }
    if !item.assignment.is_empty() {
        runs += &(LINE_BREAK.to_owned() + &styled_run("Strong", &item.assignment));
    }
    runs
}

fn run(text: &str) -> String {
    format!("<w:r>{}</w:r>", text_element(text))
}

fn styled_run(style: &str, text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    format!(r#"<w:r><w:rPr><w:rStyle w:val="{style}"/></w:rPr>{}</w:r>"#, text_element(text))
}

fn text_element(text: &str) -> String {
    format!(r#"<w:t xml:space="preserve">{}</w:t>"#, escape::xml(text))
}

fn zip<'a>(files: impl Iterator<Item = (&'a str, &'a str)>) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, text) in files {
        let (mut entry, config) =
            archive.new_file(name).compression_method(CompressionMethod::DEFLATE).start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(text.as_bytes())?;
        let (encoder, written) = writer.finish()?;
        encoder.finish()?;
        entry.finish(written)?;
    }
    archive.finish()
}
