//! WebVTT and SubRip, which differ little: a cue is a line of times and the text below it.

use std::sync::LazyLock;

use ieum_core::{Millis, Row, RowId, RowKind, text::one_line};
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::{error::ReadError, speakers};
use crate::{export::escape::WORD_JOINER, labels::Labels};

static LINE_END: LazyLock<Regex> = LazyLock::new(|| pattern(r"\r{0,2}\n|\r"));
/// What follows the times places the cue on screen.
static TIMING: LazyLock<Regex> = LazyLock::new(|| {
    let time = r"(?:([0-9]{1,4}):)?([0-5]?[0-9]):([0-5]?[0-9])(?:[.,]([0-9]{1,9}))?";
    pattern(&format!(r"^{time}\s*-->\s*{time}(?:\s|$)"))
});
/// A line that was meant for times, even if it is damaged.
static MEANT_AS_TIMING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^-?[0-9]+:[0-9:.,\s]*[-–—]+\s?>|-->\s*[0-9]+:[0-9]+[:.,]"));
static VTT_TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"</?[A-Za-z0-9][^<>]*>"));
/// SubRip cannot escape a `<`, so only the tags that players know are tags.
static SRT_TAG: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)</?(?:[ibus]|(?:font|v|c)(?:[ .][^<>]*)?)>|\{\\[^{}]*\}"));

struct Cue<'a> {
    start_ms: Millis,
    end_ms: Millis,
    lines: Vec<&'a str>,
}

pub fn rows(file: &str) -> Result<Vec<Row>, ReadError> {
    let is_vtt = file.trim_start().starts_with("WEBVTT");
    let cues = cues(file, is_vtt)?;
    if cues.is_empty() && !is_vtt {
        return Err(ReadError::UnknownFormat);
    }
    let mut rows: Vec<Row> = Vec::new();
    for Cue { start_ms, end_ms, lines } in cues {
        let text = plain(&lines.join(" "), is_vtt);
        // Ieum's own subtitles show their gaps as cues.
        let bracketed = text.strip_prefix('[').and_then(|text| text.strip_suffix(']'));
        let kind = bracketed.and_then(Labels::read_gap).unwrap_or(RowKind::speech(text));
        let end_ms = if matches!(kind, RowKind::Pause { .. }) { start_ms } else { end_ms };
        rows.push(Row { id: RowId(format!("cue-{}", rows.len() + 1)), start_ms, end_ms, kind });
    }
    speakers::remove_names(&mut rows);
    rows.retain(|row| row.text() != Some(""));
    Ok(rows)
}

fn cues(file: &str, is_vtt: bool) -> Result<Vec<Cue<'_>>, ReadError> {
    let lines: Vec<&str> = LINE_END.split(file).map(str::trim).collect();
    let mut cues: Vec<Cue> = Vec::new();
    let mut is_in_comment = false;
    for (index, &line) in lines.iter().enumerate() {
        let opens_block = index == 0 || lines[index - 1].is_empty();
        if opens_block {
            let keyword = line.split_whitespace().next();
            is_in_comment = is_vtt && matches!(keyword, Some("NOTE" | "STYLE" | "REGION"));
        }
        if let Some((start_ms, end_ms)) = timing(line) {
            if end_ms < start_ms {
                return Err(ReadError::Timing(index + 1));
            }
            cues.push(Cue { start_ms, end_ms, lines: Vec::new() });
            is_in_comment = false;
            continue;
        }
        let is_under_times = index > 0 && TIMING.is_match(lines[index - 1]);
        if !is_in_comment && !is_under_times && MEANT_AS_TIMING.is_match(line) {
            return Err(ReadError::Timing(index + 1));
        }
        let is_number = !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_digit());
        // Under its own times a number is speech; below the text it may stand apart from the next.
        let has_text = cues.last().is_none_or(|cue| !cue.lines.is_empty());
        let mut below = lines[index + 1..].iter();
        let next =
            if is_number && has_text { below.find(|it| !it.is_empty()) } else { below.next() };
        let is_identifier =
            (opens_block || is_number) && next.is_some_and(|it| TIMING.is_match(it));
        // Text after a stray blank line still belongs to the cue above it.
        if let Some(cue) =
            cues.last_mut().filter(|_| !is_identifier && !is_in_comment && !line.is_empty())
        {
            cue.lines.push(line);
        }
    }
    Ok(cues)
}

fn timing(line: &str) -> Option<(Millis, Millis)> {
    let found = TIMING.captures(line)?;
    let time = |first: usize| {
        let [hours, minutes, seconds, fraction] =
            [0, 1, 2, 3].map(|part| found.get(first + part).map_or("0", |digits| digits.as_str()));
        let number = |digits: &str| digits.parse::<i64>().ok();
        let seconds = (number(hours)? * 60 + number(minutes)?) * 60 + number(seconds)?;
        Some(Millis(seconds * 1000 + number(&format!("{fraction:0<3.3}"))?))
    };
    Some((time(1)?, time(5)?))
}

fn plain(marked_up: &str, is_vtt: bool) -> String {
    let text = if is_vtt {
        html_escape::decode_html_entities(&VTT_TAG.replace_all(marked_up, "")).into_owned()
    } else {
        SRT_TAG.replace_all(marked_up, "").replace(WORD_JOINER, "")
    };
    one_line(&text).nfc().collect()
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns are fixed, and the tests compile them all")
}
