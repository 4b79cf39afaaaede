//! The text of a Word document, which is how Teams offers a transcript.

use std::io::Read;

use flate2::read::DeflateDecoder;
use quick_xml::{Reader, events::Event};
use rawzip::{CompressionMethod, ZipArchive};

use super::error::{MAX_TRANSCRIPT_BYTES, MAX_UNZIPPED_BYTES, ReadError};

/// With a blank line after each paragraph.
pub fn text(file: &[u8]) -> Result<String, ReadError> {
    let xml = body(file)?;
    let mut reader = Reader::from_str(&xml);
    let mut text = String::new();
    // The place of a speaker's picture is also written as text, but not in a `t`.
    let mut is_in_text = false;
    while text.len() <= MAX_TRANSCRIPT_BYTES {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) | Event::Empty(tag) if is_break(tag.local_name().as_ref()) => {
                text.push(if tag.local_name().as_ref() == "tab" { '\t' } else { '\n' });
            }
            Event::Start(tag) => is_in_text = tag.local_name().as_ref() == "t",
            Event::End(tag) if tag.local_name().as_ref() == "p" => text.push_str("\n\n"),
            Event::End(_) => is_in_text = false,
            Event::Text(piece) if is_in_text => text.push_str(&piece),
            Event::GeneralRef(name) if is_in_text => {
                text.push_str(&html_escape::decode_html_entities(&format!("&{};", &*name)));
            }
            Event::Eof => return Ok(text),
            _ => {}
        }
    }
    Err(ReadError::TooLarge)
}

fn is_break(element: &str) -> bool {
    matches!(element, "br" | "cr" | "tab")
}

fn body(file: &[u8]) -> Result<String, ReadError> {
    let archive = ZipArchive::from_slice(file).map_err(damaged)?;
    let mut headers = archive.entries().map_while(Result::ok);
    let header = headers.find(|it| it.file_path().as_ref() == b"word/document.xml");
    let header = header.ok_or(ReadError::NotWord)?;
    if header.uncompressed_size_hint() > MAX_UNZIPPED_BYTES {
        return Err(ReadError::TooLargeUnzipped);
    }
    let entry = archive.get_entry(header.wayfinder()).map_err(damaged)?;
    let content: Box<dyn Read> = if header.compression_method() == CompressionMethod::STORE {
        Box::new(entry.data())
    } else {
        Box::new(DeflateDecoder::new(entry.data()))
    };
    // The stated size may be false. The check of the sum then fails.
    let mut xml = String::new();
    let mut bounded = entry.verifying_reader(content.take(MAX_UNZIPPED_BYTES));
    bounded.read_to_string(&mut xml).map_err(damaged)?;
    Ok(xml)
}

fn damaged(_: impl std::error::Error) -> ReadError {
    ReadError::NotWord
}
