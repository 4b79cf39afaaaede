//! WebVTT and SubRip, which differ little: a cue is a line of times and the text below it.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    cue::{Cue, short},
    error::ReadError,
    speakers::MAX_NAME_CHARS,
    timing::{Timing, are_unpadded, is_meant_as_timing},
};
use crate::{export::escape::WORD_JOINER, text::pattern};

static VOICE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"<v(?:\.[^\s<>]*)?(?:\s([^<>]*))?>|</v>"));
static VTT_TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"</?[A-Za-z0-9][^<>]*>"));
/// SubRip cannot escape a `<`, so only the tags that players know are tags.
static SRT_TAG: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)</?(?:[ibus]|(?:font|v|c)(?:[ .][^<>]*)?)>|\{\\[^{}]*\}"));

pub fn cues(lines: &[&str], is_vtt: bool) -> Result<Vec<Cue>, ReadError> {
    let timings: Vec<_> = lines.iter().map(|line| Timing::parse(line)).collect();
    let is_unpadded = are_unpadded(&timings);
    let is_timing = |index: usize| timings.get(index).is_some_and(Option::is_some);
    let mut above_first = (0..lines.len()).take_while(|&index| !is_timing(index));
    let is_numbered = above_first.any(|index| is_number(lines[index]));

    let mut cues: Vec<Cue> = Vec::new();
    let mut voice = None;
    let mut is_in_comment = false;
    for (index, &line) in lines.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
        let opens_block = index == 0 || lines[index - 1].is_empty();
        if let Some(timing) = &timings[index] {
            let [start_ms, end_ms] = timing.start_and_end(is_unpadded);
            if end_ms < start_ms {
                return Err(ReadError::Timing(index + 1));
            }
            cues.push(Cue::new(start_ms, end_ms));
            (voice, is_in_comment) = (None, false);
            continue;
        }
        if opens_block {
            let keyword = line.split_whitespace().next();
            is_in_comment = is_vtt && matches!(keyword, Some("NOTE" | "STYLE" | "REGION"));
        }
        if is_in_comment {
            continue;
        }
        let is_under_times = index > 0 && is_timing(index - 1);
        if !is_under_times && is_meant_as_timing(line) {
            return Err(ReadError::Timing(index + 1));
        }
        let Some(cue) = cues.last_mut() else { continue };
        // A cue's number may lack the blank line above it, or have a stray one below it.
        let is_identifier = if is_timing(index + 1) {
            opens_block || is_numbered && is_number(line)
        } else {
            let mut below = (index + 1..lines.len()).filter(|&below| !lines[below].is_empty());
            opens_block
                && is_number(line)
                && !cue.lines.is_empty()
                && below.next().is_some_and(is_timing)
        };
        // Text after a stray blank line still belongs to the cue above it.
        if !is_identifier {
            add_line(cue, line, &mut voice, is_vtt);
        }
    }
    Ok(cues)
}

/// A voice lasts until its end tag, the next voice or the end of the cue.
fn add_line(cue: &mut Cue, line: &str, voice: &mut Option<String>, is_vtt: bool) {
    let mut from = 0;
    for tag in VOICE.captures_iter(line) {
        let whole = tag.get_match();
        cue.push(voice.as_deref(), &plain(&line[from..whole.start()], is_vtt));
        let name = tag.get(1).map(|name| html_escape::decode_html_entities(name.as_str()));
        *voice = name.map(|name| short(&name, MAX_NAME_CHARS));
        from = whole.end();
    }
    cue.push(voice.as_deref(), &plain(&line[from..], is_vtt));
}

fn plain(marked_up: &str, is_vtt: bool) -> String {
    if is_vtt {
        html_escape::decode_html_entities(&VTT_TAG.replace_all(marked_up, "")).into_owned()
    } else {
        SRT_TAG.replace_all(marked_up, "").replace(WORD_JOINER, "")
    }
}

fn is_number(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_digit())
}
