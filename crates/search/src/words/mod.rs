//! The terms by which passages are ranked: the stems of English words, and pairs of Korean letters.
//!
//! Indexes store them as hashes. So a change to a text's terms needs a migration that has every
//! meeting indexed again.

mod english;
mod korean;
mod sound;

use std::ops::Range;

use crate::letters::{Class, Letter, fold, pairs_across_spaces, runs, spell};

/// The hash of a term.
pub type TermId = u32;

/// A run of letters of one script.
pub struct Word {
    pub text: String,
    is_paired: bool,
    /// It follows a word of another script with no space, as the `를` of `API를` does.
    is_attached: bool,
    is_acronym: bool,
}

/// Where in a passage a term is from. Each has hashes of its own.
#[derive(Clone, Copy)]
pub enum Field {
    Text,
    /// How a Korean word sounds.
    KoreanSound,
    LatinSound,
    /// A term of a speaker's name.
    Speaker,
    /// A speaker's whole name.
    Name,
}

impl Field {
    /// FNV-1a, which is the same on every machine and in every release.
    pub fn id(self, term: &str) -> TermId {
        let bytes = [self as u8].into_iter().chain(term.bytes());
        bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }
}

/// Each term of a text that is in NFC, as often as it occurs, with its place.
pub fn terms_of(text: &str) -> Vec<(String, Range<usize>)> {
    let (letters, is_acronym) = (fold(text), acronyms_in(text));
    let place = |run: &[Letter]| run[0].bytes.start..run[run.len() - 1].bytes.end;
    let pair = |pair: &[Letter]| (spell(pair), place(pair));
    let mut terms = Vec::from_iter(pairs_across_spaces(&letters).map(|it| pair(&it)));
    for run in runs(&letters) {
        if run[0].class == Class::Paired {
            terms.extend(run.windows(2).map(pair));
            if run.len() == 1 || korean::is_ending(&spell(&run[1..])) {
                terms.push(pair(&run[..1]));
            }
        } else {
            terms
                .extend(english::term(&spell(run), is_acronym(run)).map(|term| (term, place(run))));
        }
    }
    terms
}

/// The words of a text that is in NFC.
pub fn words_of(text: &str) -> Vec<Word> {
    let (letters, is_acronym, mut end) = (fold(text), acronyms_in(text), None);
    let word = |run: &[Letter]| {
        let is_attached = end.replace(run[run.len() - 1].bytes.end) == Some(run[0].bytes.start);
        let text = run.iter().map(|letter| letter.lower).collect();
        Word {
            text,
            is_paired: run[0].class == Class::Paired,
            is_attached,
            is_acronym: is_acronym(run),
        }
    };
    runs(&letters).map(word).collect()
}

/// Tells whether a word is in capitals. In a sentence that is all in capitals, that means nothing.
fn acronyms_in(text: &str) -> impl Fn(&[Letter]) -> bool {
    let is_shouted = text.chars().all(|it| it.is_uppercase() || !it.is_alphabetic())
        && text.split_whitespace().count() > 2;
    move |run: &[Letter]| {
        let word = &text[run[0].bytes.start..run[run.len() - 1].bytes.end];
        !is_shouted && run.len() > 1 && word != "OK" && word.chars().all(char::is_uppercase)
    }
}

impl Word {
    /// Whether it is grammar or a filler, in any text.
    pub fn is_empty(&self) -> bool {
        match self.is_paired {
            true => self.is_attached && korean::is_ending(&self.text),
            false => !self.is_acronym && english::is_grammar(&self.text),
        }
    }

    /// Whether it says what a question is about. "Who suggested" and `언제로 정했지` only ask.
    pub fn is_subject(&self) -> bool {
        let only_asks = english::only_asks(&self.text) || korean::only_asks(&self.text);
        self.is_acronym || !self.is_empty() && !only_asks
    }

    /// Whether it is one of these words, which spaces part. A Korean one may have endings.
    pub fn is_form_of(&self, list: &str) -> bool {
        let mut stems = list.split(' ');
        match self.is_paired {
            true => stems.any(|stem| korean::is_form_of(stem, &self.text)),
            false => stems.any(|stem| stem == self.text),
        }
    }

    /// If it is a small one, in digits or in English.
    pub fn number(&self) -> Option<u8> {
        self.text.parse().ok().or_else(|| english::spelt_number(&self.text)?.try_into().ok())
    }

    /// The terms to look for, when it is a word of a question.
    pub fn wanted_terms(&self) -> Vec<String> {
        if !self.is_paired {
            return english::term(&self.text, self.is_acronym).into_iter().collect();
        }
        let letters = Vec::from_iter(korean::without_ending(&self.text).chars());
        letters.windows(letters.len().min(2)).map(String::from_iter).collect()
    }

    /// Its sound as the index has it, and as a word in the other script would have it.
    pub fn sounds(&self) -> Option<[TermId; 2]> {
        let (sound, fields) = match self.is_paired {
            _ if self.is_empty() => return None,
            true => {
                let sound = sound::of_korean(korean::without_ending(&self.text));
                (sound, [Field::KoreanSound, Field::LatinSound])
            }
            false => (sound::of_latin(&self.text), [Field::LatinSound, Field::KoreanSound]),
        };
        sound.map(|sound| fields.map(|field| field.id(&sound)))
    }
}

/// Whether a list of words, parted by spaces, has this one.
pub fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
