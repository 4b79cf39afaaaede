//! The languages that Parakeet knows.

use ieum_core::Language;

const IN_LATIN_LETTERS: &str = "cs da de en es et fi fr hr hu it lt lv mt nl pl pt ro sk sl sv";
const IN_CYRILLIC: &str = "bg ru uk";
const IN_GREEK: &str = "el";

#[derive(PartialEq)]
enum Script {
    Latin,
    Cyrillic,
    Greek,
}

pub fn knows(language: Language) -> bool {
    script(language).is_some()
}

/// Parakeet picks its own language, and now and then writes a short English turn in Cyrillic.
pub fn is_written_in(language: Language, text: &str) -> bool {
    let wanted = script(language);
    let letters = text.chars().filter(|letter| letter.is_alphabetic());
    letters.map(script_of).all(|found| Some(found) == wanted)
}

/// `None` for a language that Parakeet does not know.
fn script(language: Language) -> Option<Script> {
    [(IN_LATIN_LETTERS, Script::Latin), (IN_CYRILLIC, Script::Cyrillic), (IN_GREEK, Script::Greek)]
        .into_iter()
        .find(|(codes, _)| codes.split(' ').any(|code| code == language.code()))
        .map(|(_, script)| script)
}

/// Of a letter that Parakeet can write.
fn script_of(letter: char) -> Script {
    match letter {
        '\u{370}'..='\u{3FF}' => Script::Greek,
        '\u{400}'..='\u{4FF}' => Script::Cyrillic,
        _ => Script::Latin,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::whisper::tokens::languages;

    fn language(code: &str) -> Language {
        code.parse().unwrap()
    }

    #[test]
    fn parakeet_knows_25_languages_and_no_korean() {
        assert_eq!(languages().filter(|it| knows(it.0)).count(), 25);
        assert!(knows(Language::ENGLISH) && !knows(Language::KOREAN));
    }

    #[test]
    fn text_has_to_be_in_its_languages_letters() {
        assert!(is_written_in(language("de"), " Schön, 5 €."));
        assert!(is_written_in(language("uk"), " Дякую."));
        assert!(!is_written_in(language("en"), " Yes, сенкью."));
        assert!(!is_written_in(language("el"), " Thank you."));
    }
}
