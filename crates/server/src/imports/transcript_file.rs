//! Reading an imported file that is a transcript. It needs no ffmpeg and no model.

use ieum_core::{ImportFailure, ImportedText, Language, Meeting};
use ieum_documents::{
    MAX_TRANSCRIPT_BYTES, MeetingDate, ReadError, TranscriptFile, heading_language, is_transcript,
    read_transcript,
};
use ieum_store::Part;
use jiff::tz::TimeZone;
use tokio::task::spawn_blocking;

use crate::{App, audio::objects, error::Result, meetings::held};

/// A line by which a playlist or a CD's cue sheet is known. Their titles and times would pass for turns.
const PLAYLIST_LINES: [&[u8]; 3] = [b"#EXTM3U", b"[playlist]", b"TRACK 01 AUDIO"];

/// Why a file is of no use, and the line that is at fault.
#[derive(Clone, Copy)]
pub struct Unusable(pub ImportFailure, pub Option<usize>);

/// None unless its first part is text or a Word document. Of one that is too large, no more is read.
pub async fn read(
    app: &App,
    meeting: &Meeting,
    parts: &[Part],
) -> Result<Option<Result<ImportedText, Unusable>>> {
    let Some((import, (first, rest))) = meeting.import().zip(parts.split_first()) else {
        return Ok(None);
    };
    let mut bytes = objects::read_verified(app, &first.object, first.sha256).await?.to_vec();
    if !is_transcript(&bytes) {
        return Ok(None);
    }
    if import.bytes > MAX_TRANSCRIPT_BYTES as u64 {
        return Ok(Some(Err(ReadError::TooLarge.into())));
    }
    for part in rest {
        bytes.extend_from_slice(&objects::read_verified(app, &part.object, part.sha256).await?);
    }
    let tx = app.db.read().await?;
    let zone = held::time_zone(&tx, meeting).await?;
    drop(tx);
    Ok(Some(spawn_blocking(move || parse(&bytes, zone)).await?))
}

fn parse(bytes: &[u8], zone: TimeZone) -> Result<ImportedText, Unusable> {
    if bytes.split(|&byte| byte == b'\n').any(|line| PLAYLIST_LINES.contains(&line.trim_ascii())) {
        return Err(ImportFailure::Unreadable.into());
    }
    let TranscriptFile { timeline, title, held_on, held_at } = read_transcript(bytes)?;
    let date = held_at.map(MeetingDate::Instant).or(held_on.map(MeetingDate::Day));
    // English is only what is left when the words are not Korean.
    let language = Some(heading_language(&timeline.rows)).filter(|&it| it == Language::KOREAN);
    let held = date.and_then(|date| held::in_zone(date, zone));
    let text = ImportedText { timeline, title, held, language };
    text.check()?;
    Ok(text)
}

impl From<ImportFailure> for Unusable {
    fn from(failure: ImportFailure) -> Self {
        Self(failure, None)
    }
}

impl From<ReadError> for Unusable {
    fn from(error: ReadError) -> Self {
        Self::from(match error {
            ReadError::TooLarge | ReadError::TooLargeUnzipped | ReadError::TooLong => {
                ImportFailure::TranscriptTooLarge
            }
            ReadError::Empty => ImportFailure::NoText,
            ReadError::Encoding | ReadError::NotText => ImportFailure::Encoding,
            ReadError::NotWord => ImportFailure::NotWord,
            ReadError::UnknownFormat => ImportFailure::Unreadable,
            ReadError::Json(_) => ImportFailure::BadJson,
            ReadError::Times(_) => ImportFailure::BadTimes,
            ReadError::Timing(line) => return Self(ImportFailure::BadTimes, Some(line)),
        })
    }
}
