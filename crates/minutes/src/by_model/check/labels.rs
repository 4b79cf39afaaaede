//! An action's owner and date, which have to be there word for word.

use ieum_core::text::{is_korean, is_unspaced};

use crate::text::{lexicon::WordList, split};

/// "By Friday" stands for "on Friday", and "민아 님" for "민아 씨".
static AROUND: WordList = WordList::new("by on at in before until the of and due 님 씨 까지 및");
const KOREAN_ENDINGS: [&str; 5] = ["까지", "중으로", "중", "님", "씨"];
/// These name nobody, or are ways to leave a field empty.
static VAGUE: WordList = WordList::new(
    "i i'll me we us you he she they it someone somebody nobody speaker none null n/a unknown unspecified \
     unassigned not specified tbd 저 제 제가 나 내가 저희 우리 본인 화자 미정 없음",
);

/// Whether the label names anyone or any time.
pub fn is_definite(label: &str) -> bool {
    core_words(label).iter().any(|word| !VAGUE.has(word))
}

/// Whether the text has each word of the label. "Tom" is not in "tomorrow", but 민아 is in 민아가.
pub fn says(text: &str, label: &str) -> bool {
    let words: Vec<String> = split::words(text, 0).into_iter().map(|word| word.bare).collect();
    // Korean is spaced in more ways than one.
    let unspaced = words.concat();
    core_words(label).iter().all(|wanted| {
        if is_korean(wanted) || wanted.contains(is_unspaced) {
            let is_whole = |at: usize| !unspaced[..at].ends_with(|c: char| c.is_ascii_digit());
            let is_figure = wanted.starts_with(|c: char| c.is_ascii_digit());
            return unspaced.match_indices(wanted).any(|(at, _)| !is_figure || is_whole(at));
        }
        let is_ending = |rest: &str| {
            rest.is_empty()
                || rest.starts_with('\'')
                || is_korean(rest) && !rest.starts_with(|c: char| c.is_ascii())
        };
        words.iter().any(|word| word.strip_prefix(wanted).is_some_and(is_ending))
    })
}

fn core_words(label: &str) -> Vec<String> {
    let words = split::words(label, 0).into_iter().filter(|word| !AROUND.has(&word.bare));
    let core = words.map(|word| {
        let shorter = KOREAN_ENDINGS.iter().find_map(|ending| word.bare.strip_suffix(ending));
        shorter.unwrap_or(&word.bare).to_owned()
    });
    core.filter(|word| !word.is_empty()).collect()
}
