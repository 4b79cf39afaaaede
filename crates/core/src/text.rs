//! Facts about text that minutes, documents and search all rely on.

use unicode_normalization::UnicodeNormalization;

/// Whether the word has any Hangul syllable in it, as `API를` has.
pub fn is_korean(word: &str) -> bool {
    !word.is_ascii() && word.contains(is_hangul_syllable)
}

/// Whether the letter is a whole syllable such as `한`, and not a lone consonant or vowel.
pub fn is_hangul_syllable(letter: char) -> bool {
    ('가'..='힣').contains(&letter)
}

/// Whether the letter is of a script with no spaces between words: Thai, Lao, Tibetan, Burmese,
/// Khmer, Japanese or Chinese.
pub fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

/// The text with a single space for each run of white space and control characters.
///
/// A line break would end a cue or begin a Markdown block, and a control character would reach
/// the terminal.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The form in which two tags or names are the same, whatever their case, spaces and encoding.
pub fn folded(text: &str) -> String {
    one_line(text).to_lowercase().nfc().collect()
}
