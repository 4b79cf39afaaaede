//! The values of numbers that are spelt out, in English or Korean.

use crate::text::split::Word;

const ENGLISH_UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const ENGLISH_TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const ENGLISH_ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth \
    eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";
const KOREAN_UNITS: &str =
    "한,하나,하루 두,둘,이틀 세,셋,사흘 네,넷,나흘 다섯,닷새 여섯 일곱 여덟 아홉";
const KOREAN_TENS: &str = "열 스물,스무 서른 마흔 쉰 예순 일흔 여든 아흔";
const SINO_KOREAN_DIGITS: &str = "영일이삼사오육칠팔구";
/// Words that stand for a number, each with the values that it may be written as.
const OTHER_WORDS: [(&str, &[f64]); 5] = [
    ("both couple double twice pair", &[2.0]),
    ("dozen noon 정오", &[12.0]),
    ("fortnight 보름", &[2.0, 14.0, 15.0]),
    ("half 반 절반", &[0.5, 30.0, 50.0]),
    ("thirtieth", &[30.0]),
];

/// Each run of English number words, such as "two hundred fifty": its value, and its value without a
/// closing "million", as it stands in "50 million".
pub fn english(words: &[Word]) -> Vec<[f64; 2]> {
    let mut numbers: Vec<Vec<f64>> = vec![Vec::new()];
    for word in words {
        let last = numbers.last().and_then(|parts| parts.last().copied());
        let value = english_value(&word.bare);
        let goes_on = match (last, value) {
            (Some(last), Some(value)) => {
                last >= 1e2 || value >= 1e2 || last >= 20.0 && value < 10.0
            }
            (Some(last), None) => last >= 1e2 && word.bare == "and",
            (None, _) => true,
        };
        if !goes_on {
            numbers.push(Vec::new());
        }
        numbers.last_mut().expect("it starts with one").extend(value);
        if word.has_comma() || word.has_end_mark() {
            numbers.push(Vec::new());
        }
    }
    let values = numbers.iter().filter(|parts| !parts.is_empty()).map(|parts| {
        let scale = parts.iter().rposition(|&part| part < 1e6).map_or(parts.len(), |at| at + 1);
        [compose(parts, 1e3), compose(&parts[..scale], 1e3)]
    });
    values.collect()
}

/// Every value that the words could be read as.
pub fn possible(words: &[Word]) -> Vec<f64> {
    let runs = english(words);
    let mut values = runs.concat();
    // "Twelve fifty" is a price, and "twenty thirty" a year.
    for pair in runs.windows(2) {
        let joined = [".", ""].map(|mark| format!("{}{mark}{}", pair[0][1], pair[1][1]));
        values.extend(joined.iter().filter_map(|joined| joined.parse::<f64>().ok()));
    }
    let mut tens = 0.0;
    for word in words.iter().map(|word| word.bare.as_str()) {
        values.extend(native_korean(word).into_iter().chain(sino_korean(word)));
        values.extend(place(ENGLISH_ORDINALS, word).map(|at| tens + at + 1.0));
        tens = place(ENGLISH_TENS, word).map_or(0.0, |at| 20.0 + 10.0 * at);
        let is_it = |known: &str| word == known || !known.is_ascii() && word.starts_with(known);
        let others = OTHER_WORDS.iter().filter(|(known, _)| known.split(' ').any(is_it));
        values.extend(others.flat_map(|(_, values)| values.iter().copied()));
    }
    if words.iter().any(|word| word.bare == "half") {
        values.extend(runs.iter().map(|[value, _]| value + 0.5));
    }
    values
}

/// The value of a word that multiplies the number before it.
pub fn scale(word: &str) -> Option<f64> {
    Some(match word {
        "십" => 1e1,
        "백" | "hundred" => 1e2,
        "천" | "thousand" | "k" => 1e3,
        "만" => 1e4,
        "million" | "m" => 1e6,
        "억" => 1e8,
        "billion" | "bn" => 1e9,
        _ => return None,
    })
}

/// A part multiplies what is smaller before it. One of `group` or more closes a group.
pub fn compose(parts: &[f64], group: f64) -> f64 {
    let or_one = |value: f64| if value == 0.0 { 1.0 } else { value };
    let (mut total, mut in_group, mut small) = (0.0, 0.0, 0.0);
    for &part in parts {
        if part >= group {
            total += or_one(in_group + small) * part;
            (in_group, small) = (0.0, 0.0);
        } else if part >= 1e2 || part == 1e1 && group == 1e4 {
            (in_group, small) = (in_group + or_one(small) * part, 0.0);
        } else {
            small += part;
        }
    }
    (total + in_group + small).round()
}

fn english_value(word: &str) -> Option<f64> {
    let tens = place(ENGLISH_TENS, word).map(|at| 20.0 + 10.0 * at);
    place(ENGLISH_UNITS, word)
        .or(tens)
        .or(scale(word).filter(|_| word.is_ascii() && word.len() > 2))
}

/// The count that the word starts with: 두, 열두, 스물다섯.
fn native_korean(word: &str) -> Option<f64> {
    fn start<'a>(list: &str, word: &'a str) -> (f64, &'a str) {
        let found = list.split(' ').zip(1..).find_map(|(forms, value)| {
            Some((f64::from(value), forms.split(',').find_map(|form| word.strip_prefix(form))?))
        });
        found.unwrap_or((0.0, word))
    }
    let (tens, rest) = start(KOREAN_TENS, word);
    Some(10.0 * tens + start(KOREAN_UNITS, rest).0).filter(|&value| value > 0.0)
}

/// Each value that the word's first syllables spell: 삼천오백만 may be written 3500만.
fn sino_korean(word: &str) -> Vec<f64> {
    let value = |letter: char| {
        let digit = SINO_KOREAN_DIGITS.chars().position(|digit| digit == letter);
        let scale = || scale(&letter.to_string()).filter(|_| !letter.is_ascii());
        digit.map(|digit| digit as f64).or_else(scale)
    };
    let parts: Vec<f64> = word.chars().take(12).map_while(value).collect();
    (1..=parts.len()).map(|len| compose(&parts[..len], 1e4)).collect()
}

fn place(list: &str, word: &str) -> Option<f64> {
    list.split(' ').position(|known| known == word).map(|at| at as f64)
}
