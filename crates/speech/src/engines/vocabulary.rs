//! A workspace's names and terms.
//!
//! Whisper follows the spelling of a prompt, and also writes the prompt down when it hears nothing
//! better. So a prompted text is used only as a correction of one that was heard without it.

use unicode_normalization::UnicodeNormalization;

use crate::{MAX_TERM_CHARS, MAX_TERMS, SpeechError};

/// Allows [`MAX_TERMS`] terms, each one line of 1 to [`MAX_TERM_CHARS`] characters.
pub fn check_vocabulary(terms: &[String]) -> Result<(), SpeechError> {
    let fits = |term: &String| {
        (1..=MAX_TERM_CHARS).contains(&term.nfc().count()) && !term.contains(char::is_control)
    };
    let allowed = terms.len() <= MAX_TERMS && terms.iter().all(fits);
    if allowed { Ok(()) } else { Err(SpeechError::BadVocabulary) }
}

/// A prompt has no room for every term, so those that look most like a part of `heard` come first.
pub fn likeliest_first(terms: &[String], heard: &str) -> Vec<String> {
    let heard = letters(heard);
    let mut ranked = Vec::from_iter(terms.iter().map(|term| {
        let wanted = letters(term);
        let parts = heard.windows(wanted.len().min(heard.len()).max(1));
        let nearest = parts.map(|part| distance(part, &wanted)).min().unwrap_or(0);
        (100 * nearest / wanted.len().max(1), term.nfc().collect())
    }));
    ranked.sort();
    ranked.into_iter().map(|(_, term)| term).collect()
}

/// As many whole terms as fit in `max_bytes`, from the first on.
pub fn prompt(terms: &[String], max_bytes: usize) -> String {
    let mut prompt = String::new();
    for term in terms {
        let next = format!("{}{}", if prompt.is_empty() { "" } else { ", " }, term.nfc());
        if prompt.len() + next.len() > max_bytes {
            break;
        }
        prompt += &next;
    }
    prompt
}

/// Whether `prompted` is `plain` with some terms put right, and little else changed.
pub fn is_correction(terms: &[String], plain: &str, prompted: &str) -> bool {
    let gained = in_terms(terms, prompted).saturating_sub(in_terms(terms, plain));
    let (plain, prompted) = (letters(plain), letters(prompted));
    let (changed, length) = (distance(&plain, &prompted), plain.len().max(prompted.len()));
    gained > 0 && changed <= gained + length / 5 && 3 * changed <= 2 * length
}

/// Whether `text` may be the prompt, written down.
pub fn is_mostly_terms(terms: &[String], text: &str) -> bool {
    2 * in_terms(terms, text) > letters(text).len()
}

/// How many letters of `text` belong to terms.
fn in_terms(terms: &[String], text: &str) -> usize {
    let text = String::from_iter(text.nfc());
    let count = |term: &String| text.matches(&String::from_iter(term.nfc())).count();
    terms.iter().map(|term| count(term) * letters(term).len()).sum()
}

/// Korean syllables are taken apart, since a misheard one keeps most of its letters.
pub fn letters(text: &str) -> Vec<char> {
    text.nfd().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn distance(a: &[char], b: &[char]) -> usize {
    strsim::generic_levenshtein(&a.to_vec(), &b.to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms() -> Vec<String> {
        vec!["Kubernetes".into(), "Kathryn".into(), "김서윤".nfd().collect()]
    }

    #[test]
    fn the_terms_that_were_nearly_heard_come_first_and_composed() {
        assert_eq!(likeliest_first(&terms(), "Ask Catherine today.")[0], "Kathryn");
        assert_eq!(likeliest_first(&terms(), "김소윤 님이 맡습니다.")[0], "김서윤");
    }

    #[test]
    fn a_spelling_is_a_correction_and_an_echo_or_a_loss_is_not() {
        let corrects = |plain, prompted| is_correction(&terms(), plain, prompted);
        assert!(corrects("Ask Catherine.", "Ask Kathryn."));
        assert!(corrects("김소윤 님이", "김서윤 님이"));
        assert!(!corrects("Ask Catherine.", "Ask Katherine."));
        assert!(!corrects("", "Kathryn"));
        assert!(!corrects("Mm-hmm.", "Kubernetes, Kathryn."));
        assert!(!corrects("Ask Catherine to send the report by Friday.", "Ask Kathryn to send"));
    }

    #[test]
    fn a_vocabulary_has_limits() {
        assert!(check_vocabulary(&vec!["가".repeat(50); 100]).is_ok());
        for terms in
            [vec!["a".into(); 101], vec!["a".repeat(51)], vec!["".into()], vec!["a\nb".into()]]
        {
            assert!(matches!(check_vocabulary(&terms), Err(SpeechError::BadVocabulary)));
        }
    }
}
