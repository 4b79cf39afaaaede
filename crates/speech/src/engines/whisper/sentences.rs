//! Regroups the model's phrases, which end wherever a subtitle would, into timed sentences.

use ieum_core::Samples;

use super::reading::Phrase;
use crate::{Segment, time::ms, voice::Voice};

/// An unfinished sentence is closed all the same at a silence or a length like these.
const MAX_PAUSE: usize = ms(1500);
const MAX_LENGTH: usize = ms(15_000);
/// A word starts a little before it is detected, and fades after.
const MARGIN: usize = ms(100);
const ABBREVIATIONS: [&str; 9] = ["Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Jr", "vs", "etc"];

/// `phrases` are in order, within a window of `length` samples.
pub fn segments(phrases: Vec<Phrase>, voice: &Voice, length: usize) -> Vec<Segment> {
    let mut sentences: Vec<Phrase> = Vec::new();
    for Phrase { range, text } in phrases.iter().flat_map(|phrase| split(phrase, voice)) {
        let heard = voice.trim(range.clone()).unwrap_or(range.clone());
        let start = heard.start.saturating_sub(MARGIN).max(range.start);
        let end = (heard.end + MARGIN).min(range.end);
        match sentences.last_mut() {
            Some(last) if start >= end || continues(last, start, end) => {
                last.range.end = last.range.end.max(end);
                last.text += &text;
            }
            _ => sentences.push(Phrase { range: start..end.max(start + 1).min(length), text }),
        }
    }
    let spoken = sentences.into_iter().filter(|sentence| {
        !sentence.range.is_empty() && sentence.text.chars().any(char::is_alphanumeric)
    });
    let segment = |Phrase { range, text }| Segment {
        start: Samples(range.start as i64),
        end: Samples(range.end as i64),
        // Subtitles mark a new speaker with a dash.
        text: text.trim().trim_start_matches(['-', ' ']).to_owned(),
        sure: false,
    };
    spoken.map(segment).collect()
}

/// Cuts a phrase after each sentence in it, sharing out its voice by the length of the text.
fn split(phrase: &Phrase, voice: &Voice) -> Vec<Phrase> {
    let Phrase { range, text } = phrase;
    let amount = voice.amount(range.clone());
    // Text that is timed where nobody speaks is made up.
    if amount == 0 && !range.is_empty() {
        return Vec::new();
    }
    let breaks = text.match_indices(' ').map(|(at, _)| at).filter(|&at| ends_sentence(&text[..at]));
    let (mut from, mut start) = (0, range.start);
    let part = |to: usize| {
        let share = voice.position(range.clone(), amount * to / text.len().max(1));
        let end = share.filter(|_| to < text.len()).unwrap_or(range.end);
        let part = Phrase { range: start..end, text: text[from..to].to_owned() };
        (from, start) = (to, end);
        part
    };
    breaks.chain([text.len()]).map(part).collect()
}

/// Whether what is said from `start` to `end` belongs to `sentence`.
pub fn continues(sentence: &Phrase, start: usize, end: usize) -> bool {
    !ends_sentence(&sentence.text)
        && start < sentence.range.end + MAX_PAUSE
        && end <= sentence.range.start + MAX_LENGTH
}

pub fn ends_sentence(text: &str) -> bool {
    let word = text.rsplit(' ').next().unwrap_or(text).trim_end_matches(['"', '\'', '”', '’']);
    let Some(stem) = word.strip_suffix('.') else {
        return word.ends_with(['?', '!', '。', '？', '！']);
    };
    // "J.", "p.m." and "well..." go on.
    let initial = stem.len() == 1 && stem.starts_with(|c: char| c.is_ascii_uppercase());
    let dotted = stem.contains('.') && !stem.ends_with(|c: char| c.is_ascii_digit());
    !initial && !dotted && !ABBREVIATIONS.contains(&stem)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Times are in seconds going in, and in milliseconds coming out.
    fn regroup(
        phrases: &[(usize, usize, &str)],
        voice: &[(usize, usize)],
    ) -> Vec<(i64, i64, String)> {
        let range = |start, end| ms(start * 1000)..ms(end * 1000);
        let phrases =
            phrases.iter().map(|&(a, b, text)| Phrase { range: range(a, b), text: text.into() });
        let voice = voice.iter().map(|&(start, end)| range(start, end)).collect();
        let found = segments(phrases.collect(), &voice, ms(20_000)).into_iter();
        found.map(|s| (s.start.millis().0, s.end.millis().0, s.text)).collect()
    }

    #[test]
    fn the_halves_of_a_sentence_are_joined_and_the_silence_around_left_out() {
        let found = regroup(&[(0, 4, " - Ask Dr. Kim at 3 p.m. or"), (4, 9, " later.")], &[(1, 7)]);
        assert_eq!(found, [(900, 7100, "Ask Dr. Kim at 3 p.m. or later.".into())]);
    }

    #[test]
    fn two_sentences_in_a_phrase_part_at_the_pause() {
        let found = regroup(&[(0, 6, " 할까요? 합시다.")], &[(0, 2), (4, 6)]);
        assert_eq!(found, [(0, 2000, "할까요?".into()), (3900, 6000, "합시다.".into())]);
    }

    #[test]
    fn text_where_nobody_speaks_is_dropped() {
        let found = regroup(&[(0, 2, " Done."), (2, 5, " Bye."), (5, 6, " ?")], &[(0, 2), (5, 6)]);
        assert_eq!(found, [(0, 2000, "Done.".into())]);
    }
}
