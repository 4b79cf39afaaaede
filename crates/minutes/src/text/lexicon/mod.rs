//! What is known of single words.

pub mod english;
pub mod korean;
mod word_list;

pub use self::word_list::WordList;

pub const END_MARKS: [char; 10] = ['.', '?', '!', '…', '。', '？', '！', '؟', '।', '۔'];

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

/// Whether the word is too common in English to say what a sentence is about, or is a backchannel.
pub fn is_common(word: &str) -> bool {
    let base = word.split('\'').next().unwrap_or_default();
    base.is_empty() || word.ends_with("n't") || english::COMMON.has(base) || is_backchannel(base)
}
