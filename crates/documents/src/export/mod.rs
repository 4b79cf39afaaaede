//! Writes a meeting as a file.
//!
//! A new format is a variant of [`Format`], a module here, and a line in [`export_with_speakers`].
//! `outline` gives it the headings, items and rows in order.

mod document;
mod docx;
pub(crate) mod escape;
mod format;
mod json;
mod outline;
mod plain;
mod speakers;
mod transcript;

use self::outline::outline;
pub use self::{
    document::{Document, heading_language},
    format::Format,
    speakers::{Speaker, Speakers, rttm},
};

/// Writes the document, with its gaps.
pub fn export(format: Format, document: &Document) -> Vec<u8> {
    export_with_speakers(format, document, &Speakers::default())
}

/// The same, saying who said each row.
pub fn export_with_speakers(format: Format, document: &Document, speakers: &Speakers) -> Vec<u8> {
    match format {
        Format::Txt => plain::txt(&outline(document, speakers)).into(),
        Format::Md => plain::md(&outline(document, speakers)).into(),
        Format::Srt => transcript::srt(document, speakers).into(),
        Format::Vtt => transcript::vtt(document, speakers).into(),
        Format::Json => json::json(document, speakers).into(),
        Format::Docx => docx::docx(&outline(document, speakers), document.language),
    }
}
