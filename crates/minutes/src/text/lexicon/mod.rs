//! What is known of single words.

pub mod english;
pub mod korean;

use std::{collections::HashSet, sync::OnceLock};

pub const END_MARKS: [char; 10] = ['.', '?', '!', '…', '。', '？', '！', '؟', '।', '۔'];

/// Words in lower case, parted by spaces.
pub struct WordList {
    words: &'static str,
    set: OnceLock<HashSet<&'static str>>,
}

impl WordList {
    pub const fn new(words: &'static str) -> Self {
        Self { words, set: OnceLock::new() }
    }

    pub fn has(&self, word: &str) -> bool {
        self.set.get_or_init(|| self.words.split_whitespace().collect()).contains(word)
    }
}

pub fn is_figure(word: &str) -> bool {
    word.contains(char::is_numeric) || english::NUMBERS.has(word)
}

/// Whether the word can be a number or a digit of one, whatever else it can be.
pub fn is_numeral(word: &str) -> bool {
    is_figure(word) || matches!(word, "one" | "nought" | "naught") || korean::is_numeral(word)
}

/// Whether the word only shows that someone is listening.
pub fn is_backchannel(word: &str) -> bool {
    [&english::FILLERS, &english::BACKCHANNELS, &korean::FILLERS, &korean::BACKCHANNELS]
        .iter()
        .any(|list| list.has(word))
}
