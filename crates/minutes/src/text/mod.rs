//! Words and sentences, as picking excerpts and checking a language model's items both need them.

pub mod lexicon;
pub mod split;
pub mod terms;

use self::{lexicon::english, split::Word};

/// Whether the words in Latin letters are English, as they are taken to be in a Korean meeting.
pub fn is_english<'a>(words: impl Iterator<Item = &'a Word>) -> bool {
    let (mut korean, mut english, mut other) = (0, 0, 0);
    for word in words {
        if lexicon::is_korean(&word.bare) {
            korean += 1;
        } else if english::HALLMARKS.has(word.bare.split('\'').next().unwrap_or_default()) {
            english += 1;
        } else {
            other += 1;
        }
    }
    korean > other || english * 15 > other
}

/// A line break would end a cue or begin a Markdown block, and a control character would reach
/// the terminal.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
