//! The form that each language's deadlines are written in.

use regex::{Captures, Regex};

use super::day::Day;

/// A pattern that names a day, and how to read what it captures.
pub type Form = (&'static str, fn(&Captures) -> Option<Day>);

pub struct Wording {
    /// In the order in which they are tried, so the longer come first.
    forms: Vec<(Regex, Form)>,
    /// Words that leave the day as it is: "by", "at noon", "까지".
    trimmings: Regex,
}

impl Wording {
    pub fn new(forms: &[Form], trimmings: &[&str], compile: fn(&[&str]) -> Regex) -> Self {
        let forms = forms.iter().map(|form| (compile(&[form.0]), *form)).collect();
        Self { forms, trimmings: compile(trimmings) }
    }

    /// Takes the days out of `text`. There are none if one of them cannot be read.
    pub fn take_days(&self, text: &mut String) -> Option<Vec<Day>> {
        let mut days = Vec::new();
        for (pattern, (_, read)) in &self.forms {
            for found in pattern.captures_iter(text) {
                days.push(read(&found)?);
            }
            *text = pattern.replace_all(text, " ; ").into_owned();
        }
        Some(days)
    }

    pub fn take_trimmings(&self, text: &mut String) {
        *text = self.trimmings.replace_all(text, " ").into_owned();
    }
}

/// What the group of that name captured, or nothing.
pub fn group<'a>(found: &Captures<'a>, name: &str) -> &'a str {
    found.name(name).map_or("", |group| group.as_str())
}
