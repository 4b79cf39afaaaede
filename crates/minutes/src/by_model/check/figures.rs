//! The numbers, weekdays and months in a text, alike in digits, in English and in Korean.

use std::{collections::BTreeSet, sync::LazyLock};

use regex::Regex;

use super::numbers;
use crate::text::{
    pattern::compile,
    split::{self, Word},
};

const WEEKDAYS: [[&str; 2]; 7] = [
    ["monday", "월요일"],
    ["tuesday", "화요일"],
    ["wednesday", "수요일"],
    ["thursday", "목요일"],
    ["friday", "금요일"],
    ["saturday", "토요일"],
    ["sunday", "일요일"],
];
const MONTHS: &str =
    "january february march april may june july august september october november december";

/// Digits with a scale: `50 million`, `4만`, `1억 2천만`.
static AMOUNT: LazyLock<Regex> = LazyLock::new(|| {
    let korean = r"(?:[0-9][0-9,.]*[십백천만억]+ ?)+";
    compile(&format!(r"(?i){korean}|[0-9][0-9,.]* ?(?:hundred|thousand|[mb]illion|k|m|bn)\b"))
});
static AMOUNT_PART: LazyLock<Regex> = LazyLock::new(|| compile("[0-9][0-9,.]*|[a-z]+|[가-힣]"));
static KOREAN_MONTH: LazyLock<Regex> = LazyLock::new(|| compile("([0-9]+)월"));

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Figure {
    /// In its shortest decimal form.
    Number(String),
    Weekday(usize),
    /// From 1.
    Month(usize),
}

/// What can only be a figure, each with the ways in which it may have been said.
pub fn written(text: &str) -> Vec<Vec<Figure>> {
    let mut figures = Vec::new();
    for amount in AMOUNT.find_iter(text).map(|found| found.as_str()) {
        figures.push(
            amount_value(amount).into_iter().chain(digits(amount).take(1)).map(number).collect(),
        );
    }
    let rest = AMOUNT.replace_all(text, " ");
    let rest = KOREAN_MONTH.replace_all(&rest, " ");
    let words = words(&rest);
    let spelt = numbers::english(&words).into_iter();
    // "One" is also a pronoun, and stands for the "a" of "a week".
    let values = digits(&rest).map(|value| [value; 2]).chain(spelt).filter(|it| it[0] != 1.0);
    figures.extend(values.map(|values| values.map(number).to_vec()));
    // "May" and "March" are also verbs.
    let named = words.iter().skip(1).filter(|word| word.is_capitalised()).filter_map(english_month);
    let months = korean_months(text).chain(named);
    figures.extend(months.map(|month| vec![Figure::Month(month), number(month as f64)]));
    figures.extend(weekdays(text).map(|day| vec![day]));
    figures
}

/// Whatever could be read as a figure.
pub fn said(text: &str) -> BTreeSet<Figure> {
    let words = words(text);
    let amounts = AMOUNT.find_iter(text).filter_map(|found| amount_value(found.as_str()));
    let months = Vec::from_iter(korean_months(text).chain(words.iter().filter_map(english_month)));
    let values = digits(text).chain(amounts).chain(numbers::possible(&words));
    let values = values.chain(months.iter().map(|&month| month as f64)).map(number);
    values.chain(months.iter().copied().map(Figure::Month)).chain(weekdays(text)).collect()
}

/// Whether a word with a capital is a weekday or a month, and so no name.
pub fn is_of_calendar(word: &Word) -> bool {
    english_month(word).is_some() || weekdays(&word.bare).next().is_some()
}

/// "Twenty-five" is also written "twenty five".
pub fn words(text: &str) -> Vec<Word> {
    split::words(&text.replace(['-', '–', '—', '/'], " "), 0)
}

/// `1,200` is 1200, `12.50` is 12.5, and `3:30` is 3 and 30.
fn digits(text: &str) -> impl Iterator<Item = f64> {
    let runs = text.split(|letter: char| !"0123456789,.".contains(letter));
    let values = runs.filter_map(|run| run.replace(',', "").trim_matches('.').parse().ok());
    // The minutes of `3:00` go unsaid.
    values.filter(|&value| value != 0.0)
}

fn amount_value(amount: &str) -> Option<f64> {
    let amount = amount.to_lowercase();
    let value = |part: &str| numbers::scale(part).or_else(|| digits(part).next());
    let parts = AMOUNT_PART.find_iter(&amount).map(|part| value(part.as_str()));
    let parts: Vec<f64> = parts.collect::<Option<_>>()?;
    Some(if amount.is_ascii() {
        parts.iter().product::<f64>().round()
    } else {
        numbers::compose(&parts, 1e4)
    })
}

fn weekdays(text: &str) -> impl Iterator<Item = Figure> {
    let text = text.to_lowercase();
    let is_said = move |day: &usize| WEEKDAYS[*day].iter().any(|name| text.contains(name));
    (0..WEEKDAYS.len()).filter(is_said).map(Figure::Weekday)
}

fn english_month(word: &Word) -> Option<usize> {
    let is_it = |month: &str| month == word.bare || month[..3] == word.bare;
    MONTHS.split(' ').position(is_it).map(|at| at + 1)
}

fn korean_months(text: &str) -> impl Iterator<Item = usize> {
    KOREAN_MONTH.captures_iter(text).filter_map(|found| found[1].parse().ok())
}

fn number(value: f64) -> Figure {
    Figure::Number(value.to_string())
}
