//! What Korean attaches to a noun. Some particles have one form after a consonant, and another after
//! a vowel: 민석이, but 민수가.

use crate::text::is_hangul_syllable;

/// After a consonant, and after a vowel. Nothing follows one of these.
const CLOSING: [(&str, &str); 3] = [("이", "가"), ("은", "는"), ("을", "를")];
const ALTERNATING: [(&str, &str); 12] = [
    ("과", "와"),
    ("으로", "로"),
    ("이랑", "랑"),
    ("이나", "나"),
    ("이야", "야"),
    ("이요", "요"),
    ("이죠", "죠"),
    ("이에요", "예요"),
    ("이라고", "라고"),
    ("이라는", "라는"),
    ("이라면", "라면"),
    ("이었", "였"),
];
const FIXED: &str = "님 씨 들 의 도 만 에 에게 한테 께 부터 까지 보다 처럼 하고 마다 밖에 조차 뿐 쪽 측 \
                     입니다 입니까 인데 인가요 인지 이고 이다 이면";
/// These only follow another part, as in 에서 and 였습니다.
const LATER: &str = "서 써 고 다 어요 는데 습니다";
const MOST_SYLLABLES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum LastSound {
    Vowel,
    /// ㄹ, which takes 로 as a vowel does.
    L,
    Consonant,
}

/// An ending, parted where its noun no longer matters.
struct Parts<'a> {
    forms: (&'static str, &'static str),
    rest: &'a str,
}

/// Whether these syllables can be attached to the noun: 가 to 민수, but not 기 or 은.
pub(super) fn fits(noun: &str, ending: &str) -> bool {
    ending.is_empty() || parts(noun, ending).is_some()
}

/// The `ending` of the `old` noun, in the form that the `new` one takes.
pub(super) fn agree(ending: &str, old: &str, new: &str) -> String {
    match parts(old, ending).zip(last_sound(new)) {
        Some((Parts { forms, rest }, sound)) => [form_after(sound, forms), rest].concat(),
        None => ending.to_owned(),
    }
}

fn parts<'a>(noun: &str, ending: &'a str) -> Option<Parts<'a>> {
    // A foreign word or a figure may be read in more ways than one.
    parts_after(last_sound(noun).filter(|_| noun.ends_with(is_hangul_syllable)), ending)
}

fn parts_after(sound: Option<LastSound>, ending: &str) -> Option<Parts<'_>> {
    if ending.chars().count() > MOST_SYLLABLES {
        return None;
    }
    if FIXED.split(' ').any(|first| ending.strip_prefix(first).is_some_and(is_rest)) {
        return Some(Parts { forms: ("", ""), rest: ending });
    }
    let starts_with = |forms: (&'static str, &'static str)| {
        let allowed = sound.map_or([forms.0, forms.1], |sound| [form_after(sound, forms); 2]);
        Some(Parts { forms, rest: allowed.iter().find_map(|form| ending.strip_prefix(form))? })
    };
    let closing = CLOSING.into_iter().filter_map(starts_with).find(|it| it.rest.is_empty());
    let other = || ALTERNATING.into_iter().filter_map(starts_with).find(|it| is_rest(it.rest));
    // A friend's name that ends in a consonant gets an 이 first: 민석이한테, but 민수한테.
    let familiar = || {
        let rest = ending.strip_prefix('이').filter(|_| sound != Some(LastSound::Vowel))?;
        parts_after(Some(LastSound::Vowel), rest).map(|_| Parts { forms: ("이", ""), rest })
    };
    closing.or_else(other).or_else(familiar)
}

fn is_rest(rest: &str) -> bool {
    let forms = CLOSING.into_iter().chain(ALTERNATING).flat_map(|(one, other)| [one, other]);
    let mut parts = FIXED.split(' ').chain(LATER.split(' ')).chain(forms);
    rest.is_empty() || parts.any(|part| rest.strip_prefix(part).is_some_and(is_rest))
}

fn form_after(sound: LastSound, forms: (&'static str, &'static str)) -> &'static str {
    let (after_consonant, after_vowel) = forms;
    match sound {
        LastSound::Vowel => after_vowel,
        LastSound::L if after_vowel == "로" => after_vowel,
        _ => after_consonant,
    }
}

/// None where the spelling does not tell, as in "Slack" and "Mike".
fn last_sound(noun: &str) -> Option<LastSound> {
    let last = noun.chars().next_back()?;
    if is_hangul_syllable(last) {
        // Unicode orders syllables so that the closing consonant goes round in 28 steps.
        return Some(match (last as u32 - '가' as u32) % 28 {
            0 => LastSound::Vowel,
            8 => LastSound::L,
            _ => LastSound::Consonant,
        });
    }
    // A capital is read by its name, and a digit as 일, 이, 삼.
    match last {
        'l' | 'L' | 'R' | '1' | '7' | '8' => Some(LastSound::L),
        'm' | 'n' | 'M' | 'N' | '0' | '3' | '6' => Some(LastSound::Consonant),
        'g' if noun.ends_with("ng") => Some(LastSound::Consonant),
        'b' | 'c' | 'e' | 'g' | 'k' | 'p' | 'q' | 't' => None,
        _ => last.is_ascii_alphanumeric().then_some(LastSound::Vowel),
    }
}
