//! From Parakeet's tokens to words with times.

use std::ops::Range;

use ieum_networks::parakeet::Token;

#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    /// With the space before it and the punctuation after it.
    pub text: String,
    /// In samples.
    pub range: Range<usize>,
    /// The mean log probability of its letters' tokens. Doubt about a comma says nothing of the word.
    pub confidence: f32,
    /// The place of its first token among those that were read.
    pub first: usize,
}

/// `spellings` has each token's text. A token comes with its time and its log probability.
pub fn words(
    spellings: &[String],
    tokens: impl Iterator<Item = (Token, Range<usize>, f32)>,
) -> Vec<Word> {
    let (mut words, mut counted) = (Vec::<Word>::new(), 0.0);
    for (first, (token, range, log_chance)) in tokens.enumerate() {
        let spelling = &spellings[token];
        if spelling.starts_with(' ') || words.is_empty() {
            words.push(Word { text: " ".into(), range: range.clone(), confidence: 0.0, first });
            counted = 0.0;
        }
        let word = words.last_mut().expect("a word has been begun");
        word.text += spelling.trim_start();
        // A full stop may come long after its word.
        if spelling.contains(char::is_alphanumeric) {
            counted += 1.0;
            word.confidence += (log_chance - word.confidence) / counted;
            word.range.end = word.range.end.max(range.end);
        }
    }
    words.retain(|word| word.text != " ");
    words
}

/// The mean of the words' own. Without words it is not a number, which passes no threshold.
pub fn confidence<'a>(words: impl IntoIterator<Item = &'a Word>) -> f32 {
    let (sum, count) =
        words.into_iter().fold((0.0, 0.0), |(sum, count), it| (sum + it.confidence, count + 1.0));
    sum / count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_are_joined_and_punctuation_adds_neither_time_nor_doubt() {
        let spellings = ["Fri", "day", ".", " ", "5", ""].map(String::from);
        let tokens = [(0, 0..2, -1.0), (1, 2..3, 0.0), (2, 9..10, -3.0), (3, 10..11, -3.0)];
        let more = [(4, 11..12, -0.25), (3, 12..13, 0.0), (5, 13..14, 0.0)];
        let found = words(&spellings, tokens.into_iter().chain(more));
        let friday = Word { text: " Friday.".into(), range: 0..3, confidence: -0.5, first: 0 };
        let five = Word { text: " 5".into(), range: 10..12, confidence: -0.25, first: 3 };
        assert_eq!(found, [friday, five]);
        assert_eq!(confidence(&found), -0.375);
    }
}
