//! Cuts a row into cues that can be read while they show.

use ieum_core::Millis;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::text::ends_sentence;

pub const MAX_CUE_MS: Millis = Millis::seconds(7);
/// A wide character, such as a Korean syllable, takes two columns.
const LINE_COLUMNS: usize = 42;
/// How many columns further from the even place a cut may be, to come after a sentence or a comma.
const SENTENCE_PULL: usize = 30;
const COMMA_PULL: usize = 20;

pub struct Cue {
    pub start_ms: Millis,
    pub end_ms: Millis,
    /// One line or two, not yet escaped.
    pub text: String,
}

impl Cue {
    /// Shows `text` whole, for as much of the time as a cue may last.
    pub fn whole(start_ms: Millis, end_ms: Millis, text: &str) -> Self {
        Self::new(start_ms, end_ms, &words(text))
    }

    /// Shares the time among the words by their width, since a row has no times of words. `name`
    /// begins each cue.
    pub fn cut(start_ms: Millis, end_ms: Millis, name: Option<&str>, text: &str) -> Vec<Self> {
        let (label, words) = (name.map(label), words(text));
        let mut edges = vec![0];
        for word in &words {
            edges.push(edges[edges.len() - 1] + word.width());
        }
        let columns = edges[words.len()].max(1);
        let time = |word: usize| {
            let passed_ms = i128::from((end_ms - start_ms).0) * edges[word] as i128;
            start_ms + Millis((passed_ms / columns as i128) as i64)
        };
        let shown = |from: usize, to: usize| {
            Vec::from_iter(label.as_deref().into_iter().chain(words[from..to].iter().copied()))
        };

        let (mut cues, mut from) = (Vec::new(), 0);
        while from < words.len() {
            let fits = |&to: &usize| {
                time(to) - time(from) <= MAX_CUE_MS && fits_two_lines(&shown(from, to))
            };
            let most = (from + 2..=words.len()).take_while(fits).last().unwrap_or(from + 1);
            // Cues of one length leave no last word on its own.
            let left = columns - edges[from];
            let even = left / left.div_ceil((edges[most] - edges[from]).max(1)).max(1);
            let cost = |&to: &usize| {
                let taken = edges[to] - edges[from];
                let pull = if taken * 2 < even { 0 } else { pull(words[to - 1]) };
                taken.abs_diff(even) + SENTENCE_PULL - pull
            };
            let cuts = (from + 1..=most).filter(|_| most < words.len());
            let to = cuts.min_by_key(cost).unwrap_or(most);
            let until_ms = if to == words.len() { end_ms } else { time(to) };
            cues.push(Self::new(time(from), until_ms, &shown(from, to)));
            from = to;
        }
        cues
    }

    fn new(start_ms: Millis, end_ms: Millis, words: &[&str]) -> Self {
        let line = |words: &[&str]| words.concat().trim_end().to_owned();
        let longer = |&at: &usize| width(&words[..at]).max(width(&words[at..]));
        let breaks = (1..words.len()).filter(|_| width(words) > LINE_COLUMNS);
        let text = match breaks.min_by_key(longer) {
            Some(at) => format!("{}\n{}", line(&words[..at]), line(&words[at..])),
            None => line(words),
        };
        Self { start_ms, end_ms: start_ms + (end_ms - start_ms).min(MAX_CUE_MS), text }
    }
}

/// A name that would take more than a line is shortened.
fn label(name: &str) -> String {
    if name.width() < LINE_COLUMNS {
        return format!("{name}: ");
    }
    let mut short = String::new();
    for letter in name.chars() {
        if short.width() + letter.width().unwrap_or(0) > LINE_COLUMNS - "…:".width() {
            break;
        }
        short.push(letter);
    }
    format!("{short}…: ")
}

/// Each with the space after it. One that is wider than a line, as Japanese often is, can be broken
/// before any letter.
fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for word in text.split_inclusive(' ') {
        let mut from = 0;
        if width(&[word]) > LINE_COLUMNS {
            for (at, letter) in word.char_indices().skip(1) {
                if letter != ' ' && letter.width() != Some(0) {
                    words.push(&word[from..at]);
                    from = at;
                }
            }
        }
        words.push(&word[from..]);
    }
    words
}

fn fits_two_lines(words: &[&str]) -> bool {
    let mut before = 0;
    let first_line = words.iter().take_while(|word| {
        let fits = before + word.trim_end().width() <= LINE_COLUMNS;
        before += word.width();
        fits
    });
    width(&words[first_line.count()..]) <= LINE_COLUMNS
}

fn width(words: &[&str]) -> usize {
    let Some((last, others)) = words.split_last() else { return 0 };
    others.iter().map(|word| word.width()).sum::<usize>() + last.trim_end().width()
}

fn pull(word: &str) -> usize {
    let word = word.trim_end();
    if ends_sentence(word) {
        return SENTENCE_PULL;
    }
    if word.ends_with([',', ';', '、', '，']) { COMMA_PULL } else { 0 }
}
