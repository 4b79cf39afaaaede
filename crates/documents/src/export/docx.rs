//! A Word document: a few XML files in a ZIP archive.

use std::io::Write;

use flate2::{Compression, write::DeflateEncoder};
use ieum_core::Language;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::{escape, outline::Block, transcript::clock};

const FIXED_FILES: [(&str, &str); 4] = [
    ("[Content_Types].xml", include_str!("docx/content-types.xml")),
    ("_rels/.rels", include_str!("docx/package.rels")),
    ("word/_rels/document.xml.rels", include_str!("docx/document.rels")),
    ("word/numbering.xml", include_str!("docx/numbering.xml")),
];
const STYLES: &str = include_str!("docx/styles.xml");
const DOCUMENT: &str = include_str!("docx/document.xml");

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
        Block::Item(item) => {
            let details =
                (!item.details.is_empty()).then(|| faint(&format!(" ({})", item.details)));
            let runs = run(&item.text) + &details.unwrap_or_default();
            match item.done {
                None => ("ListBullet", runs),
                Some(done) => ("Action", run(if done { "☑" } else { "☐" }) + TAB + &runs),
            }
        }
        Block::Row(entry) => {
            let style = if entry.is_gap { "Gap" } else { "Speech" };
            (style, faint(&clock(entry.start_ms)) + TAB + &run(&entry.line()))
        }
    };
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>"#)
}

const TAB: &str = "<w:r><w:tab/></w:r>";

fn run(text: &str) -> String {
    styled_run("", text)
}

fn faint(text: &str) -> String {
    styled_run(r#"<w:rPr><w:rStyle w:val="Faint"/></w:rPr>"#, text)
}

fn styled_run(style: &str, text: &str) -> String {
    format!(r#"<w:r>{style}<w:t xml:space="preserve">{}</w:t></w:r>"#, escape::xml(text))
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
