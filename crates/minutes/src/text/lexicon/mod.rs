//! What is known of single words.

pub mod english;
pub mod korean;
mod word_list;

use ieum_core::text::is_korean;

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

/// Whether the word, in lower case, is no name or term: a common word, a number, a day or a Korean verb.
pub fn is_everyday_word(word: &str) -> bool {
    static DAYS: WordList = WordList::new("today tomorrow yesterday 어제 내일 모레");
    let is_number = word.starts_with(char::is_numeric)
        || english::NUMBERS.has(word)
        || korean::is_numeral(word);
    let is_day = DAYS.has(word) || english::WEEKDAYS.has(word) || word.ends_with("요일");
    let is_korean_grammar =
        || korean::stem(word).is_none() || korean::ends_sentence(word) || korean::ends_clause(word);
    is_common(word) || is_number || is_day || (is_korean(word) && is_korean_grammar())
}
