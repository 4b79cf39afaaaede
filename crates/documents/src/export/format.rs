//! The formats that a meeting can be exported in.

use serde::Deserialize;
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Plain text, one row a line.
    Txt,
    /// SubRip subtitles.
    Srt,
    /// WebVTT subtitles.
    Vtt,
    /// Markdown, one timed paragraph a row.
    Md,
    /// The timeline, with the title, minutes and notes.
    Json,
    /// A Word document.
    Docx,
    /// Who spoke when, without the words.
    Rttm,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Txt => "txt",
            Self::Srt => "srt",
            Self::Vtt => "vtt",
            Self::Md => "md",
            Self::Json => "json",
            Self::Docx => "docx",
            Self::Rttm => "rttm",
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Txt | Self::Rttm => "text/plain; charset=utf-8",
            Self::Srt => "application/x-subrip; charset=utf-8",
            Self::Vtt => "text/vtt; charset=utf-8",
            Self::Md => "text/markdown; charset=utf-8",
            Self::Json => "application/json",
            Self::Docx => "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
        }
    }
}
