//! Which speaker a name means, as people say it: "Mina", "Dr. Park", "민수 님", "박 과장님".

use ieum_core::{Attendee, Speaker, text::is_hangul_syllable};
use unicode_normalization::UnicodeNormalization;

use crate::text::lexicon::{WordList, korean};

/// They say nothing of who is meant.
static COURTESIES: WordList = WordList::new("the our mr mrs ms miss dr prof professor 님 씨");
static LONG_FAMILY_NAMES: WordList = WordList::new("남궁 황보 제갈 선우 독고 사공 서문");

/// The speaker whom `name` means: by their whole name, or else by a given name, family name or
/// title that fits no other speaker.
pub fn speaker_named<'a>(name: &str, speakers: &'a [Attendee]) -> Option<&'a Speaker> {
    match fitting(name, speakers)[..] {
        [speaker] => Some(speaker),
        _ => None,
    }
}

/// All the speakers whom `name` can mean.
pub(crate) fn fitting<'a>(name: &str, speakers: &'a [Attendee]) -> Vec<&'a Speaker> {
    let said = Name::read(name);
    let fit = |attendee: &'a Attendee| {
        let known = Name::read(attendee.speaker.name.as_deref()?);
        Some((said.fit(&known)?, &attendee.speaker))
    };
    let fits: Vec<(Fit, &Speaker)> = speakers.iter().filter_map(fit).collect();
    let best = fits.iter().map(|(fit, _)| *fit).max();
    fits.into_iter().filter(|(fit, _)| Some(*fit) == best).map(|(_, speaker)| speaker).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Part,
    /// A part of the name, and the title too.
    Titled,
    Whole,
}

#[derive(Default, PartialEq)]
pub(crate) struct Name {
    words: Vec<String>,
    /// A Korean rank, such as 과장.
    title: Option<&'static str>,
}

impl Name {
    pub fn read(text: &str) -> Self {
        let text = text.nfc().collect::<String>().to_lowercase().replace(['-', '\'', '’'], "");
        let mut name = Self::default();
        for word in text.split(|c: char| !c.is_alphanumeric()) {
            let (word, title) =
                korean::split_title(word.strip_suffix(['님', '씨']).unwrap_or(word));
            name.title = name.title.or(title);
            if !word.is_empty() && !COURTESIES.has(word) {
                name.words.push(word.to_owned());
            }
        }
        // "김 지현" is 김지현.
        if let [family, given] = &name.words[..]
            && family.chars().count() == 1
            && [family, given].iter().all(|word| word.chars().all(is_hangul_syllable))
        {
            name.words = vec![name.words.concat()];
        }
        name
    }

    pub fn fit(&self, known: &Self) -> Option<Fit> {
        let is_known = |word: &String| known.words.iter().any(|whole| is_part_of(word, whole));
        if !self.words.iter().all(is_known) {
            return None;
        }
        match (self.title, known.title) {
            (Some(ours), Some(theirs)) if ours != theirs => None,
            (None, _) | (_, None) if self.words.is_empty() => None,
            // A Mina and a Mina Park are both called Mina.
            _ if self == known && !self.is_given_name() => Some(Fit::Whole),
            (Some(_), Some(_)) => Some(Fit::Titled),
            _ => Some(Fit::Part),
        }
    }

    fn is_given_name(&self) -> bool {
        let is_short =
            |word: &str| !word.starts_with(is_hangul_syllable) || word.chars().count() < 3;
        matches!(&self.words[..], [word] if is_short(word)) && self.title.is_none()
    }
}

/// Whether `word` is the whole of a word of a name, or the family or given name of a Korean one.
fn is_part_of(word: &str, whole: &str) -> bool {
    // A friend says 민준이 for 민준.
    let is = |part: &str| {
        word == part || part.chars().count() > 1 && word.strip_suffix('이') == Some(part)
    };
    let syllables: Vec<usize> = whole.char_indices().map(|(at, _)| at).collect();
    let family_len = match syllables[..] {
        _ if !whole.chars().all(is_hangul_syllable) => return word == whole,
        [_, _, two, _] if LONG_FAMILY_NAMES.has(&whole[..two]) => two,
        [_, one, _] => one,
        _ => return is(whole),
    };
    is(whole) || word == &whole[..family_len] || is(&whole[family_len..])
}
