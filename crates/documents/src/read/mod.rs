//! Reads a transcript that Ieum or another program wrote, judged by its content.
//!
//! Text, and a Word document's text, is parsed into cues by `subtitles` or `turns`. `names` finds who
//! speaks in them, `rolling` takes out what they repeat, and `rows` makes rows of them.

mod cue;
mod docx;
mod error;
mod heading;
mod json;
mod names;
mod rolling;
mod rows;
mod speakers;
mod subtitles;
mod timeline;
mod timing;
mod turns;

use std::sync::LazyLock;

use ieum_core::{Timeline, Timestamp};
use jiff::civil::Date;
use regex::Regex;

pub use self::error::{MAX_TRANSCRIPT_BYTES, ReadError};
use self::{error::MAX_LINES, heading::Heading};
use crate::text::pattern;

static LINE_END: LazyLock<Regex> = LazyLock::new(|| pattern(r"\r{0,2}\n|\r"));
/// A terminal's colours, in a transcript that was saved from one.
static COLOUR: LazyLock<Regex> = LazyLock::new(|| pattern(r"\x1b\[[0-9;]*m"));
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// A transcript, and what its file says about the meeting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TranscriptFile {
    /// Its speakers are linked to no member.
    pub timeline: Timeline,
    pub title: Option<String>,
    /// The day, where the meeting was held or exported.
    pub held_on: Option<Date>,
    /// The moment, which Ieum's JSON and Teams' heading have.
    pub held_at: Option<Timestamp>,
}

/// Whether a file that begins so is text or a Word document, and so no audio or video. A few
/// kilobytes are enough.
pub fn is_transcript(first_bytes: &[u8]) -> bool {
    first_bytes.starts_with(ZIP_SIGNATURE)
        || !encoding_rs::UTF_8.decode(first_bytes).0.contains('\0')
}

/// Reads a timeline's JSON, WebVTT, SRT, or the text or Word document of a meeting program.
pub fn read_transcript(bytes: &[u8]) -> Result<TranscriptFile, ReadError> {
    if bytes.len() > MAX_TRANSCRIPT_BYTES {
        return Err(ReadError::TooLarge);
    }
    if !is_transcript(bytes) {
        return Err(ReadError::NotText);
    }
    if bytes.starts_with(ZIP_SIGNATURE) {
        return read_text(&docx::text(bytes)?);
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        return Err(ReadError::Encoding);
    }
    if text.trim_start().starts_with('{') { json::read(&text) } else { read_text(&text) }
}

fn read_text(text: &str) -> Result<TranscriptFile, ReadError> {
    let text = COLOUR.replace_all(text, "");
    let lines: Vec<&str> = LINE_END.split(&text).map(str::trim).take(MAX_LINES + 1).collect();
    // Each voice tag begins a line of its own.
    if lines.len().max(text.matches("<v").count()) > MAX_LINES {
        return Err(ReadError::TooLong);
    }
    let first_line = lines.iter().find(|line| !line.is_empty()).ok_or(ReadError::Empty)?;
    let is_vtt = first_line.starts_with("WEBVTT");
    // Either kind of line can also be something that was said.
    let count = |is_it: fn(&str) -> bool| lines.iter().filter(|line| is_it(line)).count();
    let timings = count(timing::is_meant_as_timing);
    let (mut cues, Heading { title, held_on, held_at }) =
        if is_vtt || timings > 0 && timings >= count(turns::may_open_turn) {
            (subtitles::cues(&lines, is_vtt)?, Heading::default())
        } else {
            turns::cues(&lines)?
        };
    names::find(&mut cues);
    rolling::remove_repeats(&mut cues);
    let timeline = timeline::assemble(rows::of_cues(cues), Vec::new(), None)?;
    Ok(TranscriptFile { timeline, title, held_on, held_at })
}
