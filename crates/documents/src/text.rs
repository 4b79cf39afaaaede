//! Facts about text that writing and reading share.

use regex::Regex;

pub const END_MARKS: [char; 7] = ['.', '?', '!', '…', '。', '？', '！'];

pub fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches(['"', '\'', '”', '’', ')', '」']).ends_with(END_MARKS)
}

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns are fixed, and the tests compile them all")
}
