//! Reads a transcript that Ieum or another program wrote, judged by its content.

mod error;
mod speakers;
mod subtitles;

use ieum_core::{Millis, Row, RowKind, Timeline, Totals};
use serde::{Deserialize, de::IgnoredAny};

pub use self::error::{MAX_TRANSCRIPT_BYTES, ReadError};

/// Bounds a time, so that sums of times cannot overflow.
const MAX_TIME_MS: Millis = Millis::seconds(10_000 * 3600);

/// Reads a timeline's JSON, WebVTT or SRT. Subtitles lose their styling and speakers' names.
pub fn read_transcript(bytes: &[u8]) -> Result<Timeline, ReadError> {
    if bytes.len() > MAX_TRANSCRIPT_BYTES {
        return Err(ReadError::TooLarge);
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(ReadError::NotText);
    }
    if is_malformed {
        return Err(ReadError::Encoding);
    }
    let (mut rows, totals) = match text.trim_start().chars().next() {
        None => return Err(ReadError::Empty),
        Some('{') => {
            let File { rows, totals } =
                serde_json::from_str(&text).map_err(|e| ReadError::Json(e.to_string()))?;
            (rows.into_iter().map(|it| it.row).collect(), totals)
        }
        Some(_) => (subtitles::rows(&text)?, None),
    };
    if let Some(index) = rows.iter().position(|row| !has_sound_times(row)) {
        return Err(ReadError::Times(index + 1));
    }
    rows.sort_by_key(|row| row.start_ms);
    Ok(Timeline { totals: totals.unwrap_or_else(|| add_up(&rows)), rows, speakers: Vec::new() })
}

#[derive(Deserialize)]
struct File {
    rows: Vec<FileRow>,
    totals: Option<Totals>,
}

#[derive(Deserialize)]
struct FileRow {
    /// Left out, like the names in subtitles, whatever form another program has given it.
    #[serde(rename = "speaker")]
    _speaker: Option<IgnoredAny>,
    #[serde(flatten)]
    row: Row,
}

fn has_sound_times(row: &Row) -> bool {
    let paused_ms = match row.kind {
        RowKind::Pause { duration_ms, .. } => duration_ms,
        _ => Millis::ZERO,
    };
    [Millis::ZERO, row.start_ms, row.end_ms, MAX_TIME_MS].is_sorted()
        && [Millis::ZERO, paused_ms, MAX_TIME_MS].is_sorted()
}

/// Where rows overlap, the time counts for the one that starts first.
fn add_up(rows: &[Row]) -> Totals {
    let mut totals = Totals::default();
    for row in rows {
        let counted_ms = totals.duration_ms;
        let (start_ms, end_ms) = (row.start_ms.max(counted_ms), row.end_ms.max(counted_ms));
        totals.silence_ms += start_ms - counted_ms;
        totals.duration_ms = end_ms;
        match row.kind {
            RowKind::Speech { .. } => totals.speech_ms += end_ms - start_ms,
            RowKind::Unrecorded { .. } => totals.unrecorded_ms += end_ms - start_ms,
            RowKind::Untranscribed { .. } => totals.untranscribed_ms += end_ms - start_ms,
            RowKind::Pause { duration_ms, .. } => {
                totals.paused_ms += duration_ms;
                totals.silence_ms += end_ms - start_ms;
            }
        }
    }
    totals
}
