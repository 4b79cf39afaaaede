//! What was said anywhere in a meeting. A name or a month is said once, and meant from then on.

use std::{collections::BTreeSet, sync::LazyLock};

use ieum_core::{Row, text::is_korean};
use regex::Regex;

use super::figures::{self, Figure};
use crate::{
    by_model::material::Material,
    text::{is_english, lexicon, pattern::compile, split::Word},
};

/// Names that start alike are the same, as "Euros" and "euro" are.
const NAME_LETTERS: usize = 4;

/// The end of a name before 님 or 씨.
static KOREAN_NAME: LazyLock<Regex> =
    LazyLock::new(|| compile(r"([가-힣]{2}) ?(?:님|씨(?:[가는의와도를에께]|\b))"));

pub struct Meeting {
    pub figures: BTreeSet<Figure>,
    /// Speech, notes and the speakers' names.
    text: String,
    word_starts: BTreeSet<String>,
    is_english: bool,
}

impl Meeting {
    pub fn of(material: &Material) -> Self {
        let notes = material.notes.iter().map(|note| note.text.as_str());
        let names = material.speakers.iter().filter_map(|it| it.speaker.name.as_deref());
        let speech = material.rows.iter().filter_map(Row::text);
        let text = Vec::from_iter(speech.chain(notes).chain(names)).join("\n");
        let words = figures::words(&text);
        Self {
            figures: figures::said(&text),
            word_starts: words.iter().map(start).collect(),
            is_english: is_english(words.iter()),
            text,
        }
    }

    /// Whether it has the name. One that was translated cannot be compared, and passes.
    pub fn may_have(&self, name: &str, cited: &str) -> bool {
        if is_korean(name) {
            return !is_korean(cited) || self.text.contains(name);
        }
        is_korean(cited) || !self.is_english || self.word_starts.contains(name)
    }
}

/// The names in a Korean or English item, in the form that [`Meeting::may_have`] takes.
pub fn names(text: &str) -> Vec<String> {
    if is_korean(text) {
        return KOREAN_NAME.captures_iter(text).map(|found| found[1].to_owned()).collect();
    }
    let is_name = |pair: &&[Word]| {
        let (before, word) = (&pair[0], &pair[1]);
        let opens_sentence = before.has_end_mark() || before.text.ends_with(':');
        // "TV" may stand for any words.
        let is_short_form =
            word.text.chars().skip(1).any(|it| it.is_uppercase() || it.is_numeric());
        word.is_capitalised()
            && word.bare.len() > 1
            && !(opens_sentence || is_short_form)
            && !(lexicon::is_common(&word.bare) || figures::is_of_calendar(word))
    };
    figures::words(text).windows(2).filter(is_name).map(|pair| start(&pair[1])).collect()
}

fn start(word: &Word) -> String {
    let letters = word.bare.chars().take_while(|&letter| letter != '\'');
    letters.filter(|letter| letter.is_alphanumeric()).take(NAME_LETTERS).collect()
}
