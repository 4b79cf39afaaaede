//! From words with times to sentences with times.

use super::words::{Word, confidence};
use crate::{
    Segment,
    engines::whisper::{
        reading::Phrase,
        sentences::{self, continues},
    },
    time::ms,
    voice::Voice,
};

/// A word's tokens may come a little after it has begun, and end before it has faded.
const MARGIN: usize = ms(320);
/// A sentence with this confidence stands even where the witness has heard no voice.
const SURE: f32 = -0.1;

/// `words` are in order, and start within a window of `length` samples.
pub fn segments(words: &[Word], voice: &Voice, length: usize) -> Vec<Segment> {
    let mut phrases: Vec<Phrase> = Vec::new();
    for Word { text, range, .. } in words {
        match phrases.last_mut() {
            Some(last) if continues(last, range.start, range.end) => {
                last.text += text;
                last.range.end = last.range.end.max(range.end);
            }
            _ => phrases.push(Phrase { range: range.clone(), text: text.clone() }),
        }
    }
    // Neighbours share the time between them, and no phrase starts after its first word does.
    let border = |[a, b]: &[Phrase; 2]| a.range.end.midpoint(b.range.start).min(b.range.start);
    let inner = phrases.array_windows().map(border);
    let borders = Vec::from_iter([0].into_iter().chain(inner).chain([length]));
    for (Phrase { range, .. }, &[from, to]) in phrases.iter_mut().zip(borders.array_windows()) {
        *range = range.start.saturating_sub(MARGIN).max(from)..(range.end + MARGIN).min(to);
    }

    let mut segments = sentences::segments(phrases, voice, length);
    for segment in &mut segments {
        let range = segment.range();
        let own = words.iter().filter(|word| range.contains(&word.range.start));
        segment.sure = confidence(own) > SURE;
    }
    segments
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Times are in milliseconds, and there is voice all through the window's five seconds.
    fn regroup(words: &[(usize, usize, &str, f32)]) -> Vec<(i64, i64, String, bool)> {
        let words = Vec::from_iter(words.iter().map(|&(start, end, text, confidence)| Word {
            text: format!(" {text}"),
            range: ms(start)..ms(end),
            confidence,
            first: 0,
        }));
        let found = segments(&words, &std::iter::once(0..ms(5000)).collect(), ms(5000));
        found.into_iter().map(|s| (s.start.millis().0, s.end.millis().0, s.text, s.sure)).collect()
    }

    #[test]
    fn each_sentence_has_its_words_time_and_confidence() {
        let found = regroup(&[
            (400, 560, "Ask", 0.0),
            (560, 800, "Dr.", -0.1),
            (800, 1040, "Kim.", 0.0),
            (1200, 1440, "Why?", -0.6),
        ]);
        assert_eq!(
            found,
            [(80, 1120, "Ask Dr. Kim.".into(), true), (1120, 1760, "Why?".into(), false)]
        );
    }

    #[test]
    fn a_long_pause_ends_a_sentence_and_no_time_passes_the_windows_end() {
        let found = regroup(&[(0, 400, "So", 0.0), (4880, 5200, "yes", 0.0)]);
        assert_eq!(found, [(0, 720, "So".into(), true), (4560, 5000, "yes".into(), true)]);
    }
}
