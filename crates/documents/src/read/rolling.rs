//! Rolling captions, such as YouTube's, begin each cue with the end of the one before.

use ieum_core::Millis;

use super::cue::{Cue, Line, joined};

/// The most lines that stay on screen.
const MAX_KEPT_LINES: usize = 4;
/// After a longer break the screen was cleared, and the same words were said again.
const MAX_BREAK_MS: Millis = Millis::seconds(1);

/// People repeat themselves too, so nothing is removed unless many cues repeat, and some go on from there.
pub fn remove_repeats(cues: &mut [Cue]) {
    let repeats: Vec<usize> = cues.windows(2).map(|it| repeated_len(&it[0], &it[1])).collect();
    let repeating = || repeats.iter().zip(cues.iter().skip(1)).filter(|it| *it.0 > 0);
    let goes_on = repeating().any(|(&len, cue)| len < joined(&cue.lines).len());
    let count = repeating().count();
    if !goes_on || count < 2 || count * 2 < cues.len() {
        return;
    }
    let mut last_with_text = 0;
    for (index, len) in (1..).zip(repeats) {
        drop_start(&mut cues[index].lines, len);
        if !cues[index].lines.is_empty() {
            last_with_text = index;
        } else if len > 0 && cues[index].end_ms - cues[index].start_ms <= MAX_BREAK_MS {
            // It only holds the text while it scrolls, and is no silence.
            cues[last_with_text].end_ms = cues[last_with_text].end_ms.max(cues[index].end_ms);
        }
    }
}

/// How many bytes of `cue`'s joined lines are the last lines of `before`.
fn repeated_len(before: &Cue, cue: &Cue) -> usize {
    let (Some(last), Some(first)) = (before.lines.last(), cue.lines.first()) else { return 0 };
    if cue.start_ms - before.end_ms > MAX_BREAK_MS || last.speaker != first.speaker {
        return 0;
    }
    let text = joined(&cue.lines);
    let kept = before.lines.len().saturating_sub(MAX_KEPT_LINES)..before.lines.len();
    let is_repeated = |tail: &String| {
        text.strip_prefix(tail).is_some_and(|new| new.is_empty() || new.starts_with(' '))
    };
    kept.map(|from| joined(&before.lines[from..])).find(is_repeated).map_or(0, |tail| tail.len())
}

fn drop_start(lines: &mut Vec<Line>, mut len: usize) {
    lines.retain_mut(|line| {
        let whole_len = line.text.len();
        line.text = line.text[len.min(whole_len)..].trim_start().to_owned();
        len = len.saturating_sub(whole_len + " ".len());
        !line.text.is_empty()
    });
}
