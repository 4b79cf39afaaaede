//! The figures in a text, spelt alike whether they were in digits or in words.

use std::collections::BTreeSet;

use crate::text::split::Word;

const ENGLISH_UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const ENGLISH_TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const ENGLISH_ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth \
    eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";
const KOREAN_COUNTS: &str = "한 두 세 네 다섯 여섯 일곱 여덟 아홉 열 열한 열두";
const SINO_KOREAN_DIGITS: &str = "영일이삼사오육칠팔구";

/// What can only be a figure.
pub fn certain(words: &[Word]) -> BTreeSet<String> {
    // "One" is also a pronoun.
    let spelt = english(words).filter(|&value| value != 1).map(|value| value.to_string());
    digits(words).chain(spelt).collect()
}

/// With whatever else could be read as one.
pub fn possible(words: &[Word]) -> BTreeSet<String> {
    let mut values: Vec<u64> = english(words).collect();
    // "Twelve fifty" is a price, and "twenty thirty" a year.
    let pairs = values
        .windows(2)
        .flat_map(|pair| [".", ""].map(|mark| format!("{}{mark}{}", pair[0], pair[1])));
    let paired: Vec<f64> = pairs.filter_map(|pair| pair.parse().ok()).collect();
    let mut tens = 0;
    for word in words.iter().map(|word| word.bare.as_str()) {
        let counts = KOREAN_COUNTS.split(' ').zip(1..).filter(|(count, _)| word.starts_with(count));
        values.extend(counts.map(|(_, value)| value).chain(sino_korean(word)));
        values.extend(place(ENGLISH_ORDINALS, word).map(|at| tens + at + 1));
        tens = place(ENGLISH_TENS, word).map_or(0, |at| 20 + 10 * at);
    }
    let spelt = values.iter().map(u64::to_string).chain(paired.iter().map(f64::to_string));
    digits(words).chain(spelt).collect()
}

/// `1,200` is 1200, `12.50` is 12.5, and `3:30` is 3 and 30.
fn digits(words: &[Word]) -> impl Iterator<Item = String> {
    let runs = words.iter().flat_map(|word| word.bare.split(|c: char| !"0123456789,.".contains(c)));
    let values = runs.filter_map(|run| run.replace(',', "").trim_matches('.').parse::<f64>().ok());
    // The minutes of `3:00` go unsaid.
    values.filter(|&value| value != 0.0).map(|value| value.to_string())
}

/// The value of each run of number words, such as "two hundred fifty".
fn english(words: &[Word]) -> impl Iterator<Item = u64> {
    let mut numbers: Vec<Vec<u64>> = vec![Vec::new()];
    for word in words {
        let last = numbers.last().and_then(|parts| parts.last().copied());
        let value = english_value(&word.bare);
        let goes_on = match (last, value) {
            (Some(last), Some(value)) => last >= 100 || value >= 100 || last >= 20 && value < 10,
            (Some(last), None) => last >= 100 && word.bare == "and",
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
    // A scale alone, as in "50 million", belongs to the digits before it.
    let numbers = numbers.into_iter().filter(|parts| parts.iter().any(|&part| part < 100));
    numbers.map(|parts| {
        // "Fifty million" is also written "50 million", so the scale is left out of both.
        let scale = parts.iter().rposition(|&part| part < 1_000_000).map_or(0, |at| at + 1);
        compose(&parts[..scale], 1000)
    })
}

fn english_value(word: &str) -> Option<u64> {
    let scale = place("hundred thousand million billion", word);
    let scale = scale.map(|at| [100, 1000, 1_000_000, 1_000_000_000][at as usize]);
    place(ENGLISH_UNITS, word).or(place(ENGLISH_TENS, word).map(|at| 20 + 10 * at)).or(scale)
}

/// Each value that the word's first syllables spell: 삼천오백만 may be written 3500만, or 3천5백만.
fn sino_korean(word: &str) -> Vec<u64> {
    let value = |c: char| {
        let scale = [('십', 10), ('백', 100), ('천', 1000), ('만', 10_000), ('억', 100_000_000)];
        let digit = SINO_KOREAN_DIGITS.chars().zip(0..);
        digit.chain(scale).find(|(known, _)| *known == c).map(|(_, value)| value)
    };
    let parts: Vec<u64> = word.chars().take(12).map_while(value).collect();
    let starts = (1..=parts.len()).map(|len| compose(&parts[..len], 10_000));
    starts.chain(parts.iter().copied()).collect()
}

/// A part multiplies what is smaller before it. One of `group` or more closes a group.
fn compose(parts: &[u64], group: u64) -> u64 {
    let (mut total, mut in_group, mut small) = (0_u64, 0_u64, 0_u64);
    for &part in parts {
        let is_scale = part >= 100 || part == 10 && group == 10_000;
        if part >= group {
            total = total.saturating_add((in_group + small).max(1).saturating_mul(part));
            (in_group, small) = (0, 0);
        } else if is_scale {
            (in_group, small) = (in_group + small.max(1) * part, 0);
        } else {
            small += part;
        }
    }
    total.saturating_add(in_group + small)
}

fn place(list: &str, word: &str) -> Option<u64> {
    list.split(' ').zip(0..).find(|(known, _)| *known == word).map(|(_, at)| at)
}
