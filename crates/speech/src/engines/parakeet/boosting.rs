//! Gives a workspace's terms a head start over the words that Parakeet heard in their place.
//!
//! A term is tried only where words look like it, and the rest of the text is never touched. So it
//! cannot appear in silence, or take the place of something else.

use ieum_networks::parakeet::{BLANK, Cursor, Emission, Encoded};
use unicode_normalization::UnicodeNormalization;

use super::words::Word;
use crate::engines::vocabulary::{distance, letters};

/// A term may be this much less likely than the model's own choice for each of its letters, and
/// this much in all, in log probability.
const BOOST_FOR_A_LETTER: f32 = 1.5;
const MAX_BOOST: f32 = 12.0;
/// An unknown name is often heard as several short words.
const MORE_WORDS: usize = 2;
/// The decoder's steps that one try may take, beside one for each letter.
const MAX_STEPS: usize = 40;

/// `words` were made of `emissions`, which were read from `encoded`.
pub fn boost(
    encoded: &Encoded,
    spellings: &[String],
    emissions: &[Emission],
    words: &mut Vec<Word>,
    terms: &[String],
) {
    let terms = Vec::from_iter(terms.iter().map(|term| String::from_iter(term.trim().nfc())));
    let mut at = 0;
    while at < words.len() {
        let cursor = &emissions[words[at].first].cursor;
        let affordable = terms.iter().filter_map(|term| {
            let count = look_alike(words, at, term)?;
            let boost = MAX_BOOST.min(BOOST_FOR_A_LETTER * letters(term).len() as f32);
            let end = words[at + count - 1].range.end;
            let cost = cost(encoded, spellings, cursor, end, term, boost)?;
            Some((cost - boost, count, term))
        });
        if let Some((_, count, term)) = affordable.min_by(|a, b| a.0.total_cmp(&b.0)) {
            let last = &words[at + count - 1];
            let text = format!(" {term}{}", split_ending(&last.text).1);
            let word = Word { text, range: words[at].range.start..last.range.end, ..words[at] };
            words.splice(at..at + count, [word]);
        }
        at += 1;
    }
}

/// How many of the words from `at` on look like `term`, with at least half of their letters right.
fn look_alike(words: &[Word], at: usize, term: &str) -> Option<usize> {
    let (wanted, most) = (letters(term), term.split_whitespace().count() + MORE_WORDS);
    let nearest = |at: usize| {
        let runs = (1..=most.min(words.len() - at)).map(|count| {
            let text = String::from_iter(words[at..at + count].iter().map(|it| it.text.as_str()));
            let heard = letters(split_ending(&text).0);
            (distance(&heard, &wanted), count, heard.len())
        });
        runs.min()
    };
    let (wrong, count, length) = nearest(at)?;
    // A short word before the term is not a part of it.
    let starts_later = count > 1 && nearest(at + 1).is_some_and(|later| later.0 <= wrong);
    (!wanted.is_empty() && 2 * wrong <= length.max(wanted.len()) && !starts_later).then_some(count)
}

/// A word, and the punctuation or "'s" after it.
fn split_ending(text: &str) -> (&str, &str) {
    let word = text.trim_end_matches([',', '.', '?', '!', ':']);
    text.split_at(word.strip_suffix("'s").unwrap_or(word).len())
}

/// How much less likely than the model's own choices it is to write `term` from `cursor` on, before
/// `end`, and to end the word there. `None` if that is more than `limit`.
fn cost(
    encoded: &Encoded,
    spellings: &[String],
    cursor: &Cursor,
    end: usize,
    term: &str,
    limit: f32,
) -> Option<f32> {
    let term = format!(" {term}");
    // Each way has its cost, and what it has yet to write, or nothing once the word has ended.
    let mut ways = vec![(0.0_f32, cursor.clone(), Some(term.as_str()))];
    for _ in 0..MAX_STEPS + term.len() {
        let cheapest = (0..ways.len()).min_by(|&a, &b| ways[a].0.total_cmp(&ways[b].0))?;
        let (cost, cursor, rest) = ways.swap_remove(cheapest);
        let Some(rest) = rest else { return Some(cost) };
        let Some(scores) = encoded.scores(&cursor) else {
            ways.extend(rest.is_empty().then_some((cost, cursor, None)));
            continue;
        };
        let mut can_end = None::<f32>;
        for (token, log_chance) in scores.log_chances.iter().enumerate() {
            let cost = cost + scores.log_chances[scores.likeliest] - log_chance;
            if cost > limit {
                continue;
            }
            let left = match token {
                BLANK => Some(rest),
                _ if rest.is_empty() => {
                    if !spellings[token].starts_with(char::is_alphanumeric) {
                        can_end = Some(can_end.map_or(cost, |other| other.min(cost)));
                    }
                    None
                }
                _ if cursor.position() > end => None,
                _ => strip(rest, &spellings[token], rest.len() + 1 >= term.len()),
            };
            ways.extend(
                left.map(|left| (cost, encoded.after(&cursor, &scores, token), Some(left))),
            );
        }
        ways.extend(can_end.map(|cost| (cost, cursor, None)));
    }
    None
}

/// What is left of `rest` once `spelling` is written. Only a term's first letter has to have its
/// case: that tells "Rust" from "rust", and the model cannot know of the capital in "GitHub".
fn strip<'a>(rest: &'a str, spelling: &str, mut is_first: bool) -> Option<&'a str> {
    let mut wanted = rest.chars();
    for letter in spelling.chars() {
        let next = wanted.next()?;
        if letter != next && (is_first || !letter.to_lowercase().eq(next.to_lowercase())) {
            return None;
        }
        is_first &= letter == ' ';
    }
    (!spelling.is_empty()).then_some(wanted.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each run of words that would be tried for `term`.
    fn tried(text: &str, term: &str) -> Vec<(usize, usize)> {
        let word = |text| Word { text: format!(" {text}"), range: 0..1, confidence: 0.0, first: 0 };
        let words = Vec::from_iter(text.split(' ').map(word));
        (0..words.len()).filter_map(|at| Some((at, look_alike(&words, at, term)?))).collect()
    }

    #[test]
    fn a_term_is_tried_only_on_the_words_that_look_like_it() {
        assert_eq!(tried("Ask a Catherine's friend.", "Kathryn"), [(2, 1)]);
        assert_eq!(tried("We use cube are net ease now.", "Kubernetes")[0], (2, 3));
        assert_eq!(tried("Send the report by Friday.", "Kubernetes"), []);
        assert_eq!(tried("Send the report.", "김서윤"), []);
        assert_eq!(tried("Well ...", "+"), []);
    }

    #[test]
    fn an_ending_outlives_its_word() {
        assert_eq!(split_ending(" Catherine's,"), (" Catherine", "'s,"));
        assert_eq!(split_ending(" Catherine"), (" Catherine", ""));
    }

    #[test]
    fn only_the_first_letter_needs_its_case() {
        assert_eq!(strip(" GitHub", " Gith", true), Some("ub"));
        assert_eq!(strip(" GitHub", " git", true), None);
        assert_eq!(strip("Hub", "hub", false), Some(""));
        assert_eq!(strip("Hub", "hubs", false), None);
        assert_eq!(strip("Hub", "", false), None);
    }
}
