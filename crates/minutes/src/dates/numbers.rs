//! The small numbers of dates, in digits or spelt out.

const ENGLISH: [&str; 2] = [
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
     sixteen seventeen eighteen nineteen twenty",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth \
     fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
];

/// "5th", "a", "twenty-first".
pub fn english(text: &str) -> Option<i32> {
    let value = |word: &str| match word {
        "a" => Some(1),
        "thirty" | "thirtieth" => Some(30),
        _ => (ENGLISH.iter().find_map(|list| place(list, word)))
            .or_else(|| word.trim_end_matches(char::is_alphabetic).parse().ok()),
    };
    text.split([' ', '-']).map(value).sum()
}

/// "5", "이십 삼", "두", and the 유 and 시 of 유월 and 시월.
pub fn korean(text: &str) -> Option<i32> {
    let text = text.replace(' ', "");
    let digit = |text: &str| place("일 이 삼 사 오 육 칠 팔 구", text);
    match (text.as_str(), text.split_once('십')) {
        ("유", _) => Some(6),
        ("시", _) => Some(10),
        (_, Some((tens, ones))) => {
            let tens = if tens.is_empty() { 1 } else { digit(tens)? };
            Some(10 * tens + if ones.is_empty() { 0 } else { digit(ones)? })
        }
        (text, None) => text.parse().ok().or(digit(text)).or(place("한 두 세 네 다섯 여섯", text)),
    }
}

/// Where `word` stands among the words of `list`, from 1.
pub fn place(list: &str, word: &str) -> Option<i32> {
    (1..).zip(list.split(' ')).find(|(_, listed)| *listed == word).map(|(place, _)| place)
}
