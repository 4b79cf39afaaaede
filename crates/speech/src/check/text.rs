//! What can be told from a text alone.

use crate::time::ms;

/// What Whisper learnt from the ends of videos, without spaces or punctuation: as the whole text,
const THANKS: [&str; 8] = [
    "you",
    "thankyou",
    "thankyouverymuch",
    "yourewelcome",
    "bye",
    "byebye",
    "감사합니다",
    "수고하셨습니다",
];
/// and as a third of it or more.
const SIGN_OFFS: [&str; 6] = [
    "thanksforwatching",
    "youforwatching",
    "pleasesubscribe",
    "시청해주셔서",
    "구독과좋아요",
    "다음영상에서",
];

/// About how long a byte of UTF-8 takes to say. That holds for a Latin letter and for a third of a
/// Korean syllable or a Chinese character alike.
const BYTE_TIME: usize = ms(70);
/// A digit stands for a whole word.
const DIGIT_TIME: usize = ms(300);

pub fn is_sign_off(text: &str) -> bool {
    let text = text.replace(|letter: char| !letter.is_alphanumeric(), "").to_lowercase();
    THANKS.contains(&text.as_str())
        || SIGN_OFFS.iter().any(|words| text.contains(words) && 3 * words.len() >= text.len())
}

/// About how long `text` takes to say, in samples.
pub fn speaking_time(text: &str) -> usize {
    let time = |letter: char| match letter {
        '0'..='9' => DIGIT_TIME,
        _ if letter.is_ascii_punctuation() => 0,
        _ => letter.len_utf8() * BYTE_TIME,
    };
    text.chars().map(time).sum()
}
