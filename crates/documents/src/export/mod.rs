//! Writes a meeting as a file.
//!
//! A new format is a variant of [`Format`], a module here, and a line in [`export`].
//! `outline` gives it the headings, items and rows in order.

mod chat;
pub(crate) mod cues;
mod document;
mod docx;
pub(crate) mod escape;
mod format;
mod items;
mod json;
mod outline;
mod plain;
mod speakers;
mod subtitles;
mod transcript;

use self::outline::outline;
pub use self::{
    chat::{Chat, chat_message},
    document::{Document, MeetingDate, heading_language},
    format::Format,
    speakers::rttm,
};

/// Writes the document, with its gaps and speakers.
pub fn export(format: Format, document: &Document) -> Vec<u8> {
    match format {
        Format::Txt => plain::txt(&outline(document)).into(),
        Format::Md => plain::md(&outline(document)).into(),
        Format::Srt => subtitles::srt(document).into(),
        Format::Vtt => subtitles::vtt(document).into(),
        Format::Json => json::json(document).into(),
        Format::Docx => docx::docx(&outline(document), document.language),
        Format::Rttm => speakers::rttm_of_rows(document).into(),
    }
}
