//! Words and sentences, as picking excerpts and checking a language model's items both need them.

pub mod lexicon;
pub mod pattern;
pub mod split;
pub mod terms;

use ieum_core::text::is_korean;

use self::{lexicon::english, split::Word};

/// Whether the words in Latin letters are English, as they are taken to be in a Korean meeting.
pub fn is_english<'a>(words: impl Iterator<Item = &'a Word>) -> bool {
    let (mut korean, mut english, mut other) = (0, 0, 0);
    for word in words {
        if is_korean(&word.bare) {
            korean += 1;
        } else if english::HALLMARKS.has(word.bare.split('\'').next().unwrap_or_default()) {
            english += 1;
        } else {
            other += 1;
        }
    }
    korean > other || english * 15 > other
}
