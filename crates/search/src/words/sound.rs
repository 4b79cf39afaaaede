//! A rough sound that a loanword or a name has in both scripts: `슬라이더` and "slider" are both `slada`.
//! The sentence model knows few such words.
//!
//! All vowels are `a`, and each consonant is the one that Korean would write for it.

use ieum_core::text::is_hangul_syllable;

/// Shorter sounds are shared by too many words.
const SHORTEST: usize = 4;

/// In Unicode's order. `-` is silent.
const OPENING: &[u8; 19] = b"gkndtlmbpss-jjcktph";
const CLOSING: &[u8; 28] = b"-kkknnntllllllllmppttNttktpt";
/// `ㅡ`, which Korean puts after a consonant that stands alone in English.
const NO_VOWEL: usize = 18;

/// The first that fits is taken. `$` is the word's end.
#[rustfmt::skip]
const SPELLINGS: &[(&str, &str)] = &[
    ("tion", "san"), ("chr", "kl"), ("tch", "c"), ("ch", "c"), ("ph", "p"), ("th", "s"), ("sh", "s"),
    ("ng", "N"), ("ce$", "s"), ("ce", "sa"), ("ci", "sa"), ("cy", "sa"), ("ge$", "ja"), ("re$", "a"),
    ("e$", ""), ("c", "k"), ("q", "k"), ("x", "ks"), ("r", "l"), ("f", "p"), ("v", "b"),
    ("z", "j"), ("e", "a"), ("i", "a"), ("o", "a"), ("u", "a"), ("y", "a"), ("w", "a"),
    ("$", ""),
];

pub fn of_korean(word: &str) -> Option<String> {
    let mut sound = Vec::new();
    for syllable in word.chars() {
        let at = is_hangul_syllable(syllable).then(|| syllable as usize - '가' as usize)?;
        let vowel = if at / 28 % 21 == NO_VOWEL { b'-' } else { b'a' };
        sound.extend([OPENING[at / 588], vowel, CLOSING[at % 28]]);
    }
    finish(sound)
}

pub fn of_latin(word: &str) -> Option<String> {
    if !word.bytes().all(|letter| letter.is_ascii_lowercase()) {
        return None;
    }
    let singular = word.strip_suffix('s').filter(|rest| !rest.ends_with('s'));
    let spelt = format!("{}$", singular.unwrap_or(word));
    let (mut rest, mut sound) = (spelt.as_str(), Vec::new());
    while !rest.is_empty() {
        let is_silent_r = sound.last() == Some(&b'a')
            && rest.strip_prefix('r').is_some_and(|it| !it.starts_with(|c| "aeiouyr".contains(c)));
        let mut spellings = SPELLINGS.iter().copied();
        let (letters, said) = match is_silent_r {
            true => ("r", ""),
            false => {
                spellings.find(|it| rest.starts_with(it.0)).unwrap_or((&rest[..1], &rest[..1]))
            }
        };
        sound.extend(said.bytes());
        rest = &rest[letters.len()..];
    }
    finish(sound)
}

fn finish(mut sound: Vec<u8>) -> Option<String> {
    sound.retain(|&letter| letter != b'-');
    sound.dedup();
    (sound.len() >= SHORTEST).then(|| sound.into_iter().map(char::from).collect())
}
