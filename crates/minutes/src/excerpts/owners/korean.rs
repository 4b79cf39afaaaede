//! Who will do a thing in Korean. The verb's ending tells a promise from a request, and a particle
//! tells the one who acts from one who is only mentioned.

use ieum_core::{Attendee, text::is_hangul_syllable};

use super::Doer;
use crate::{
    excerpts::sentence::Sentence,
    people,
    text::{
        lexicon::{WordList, korean},
        split::Word,
    },
};

static SPEAKER: WordList = WordList::new("제가 내가 저는 나는 난 저도 나도");
static SEVERAL: WordList = WordList::new("우리 우리가 다들 각자 모두 여러분 다같이 같이 함께 둘이");
/// They end as a name or a team does.
static NOBODY: WordList = WordList::new("고객님 손님 회원님 부모님 아저씨 아가씨 팀");
/// The longer come first.
const SUBJECT_PARTICLES: [&str; 12] =
    ["께서는", "에서는", "께서", "에서", "이", "가", "은", "는", "도", "야", "아", ""];
const FAMILY_NAMES: &str = "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민진엄채원천방공현함변염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국어은편용";

pub fn doer(sentence: &Sentence, speakers: &[Attendee]) -> Doer {
    let (words, reading) = (sentence.words.as_slice(), &sentence.reading);
    let has = |list: &WordList| words.iter().any(|word| list.has(&word.bare));
    let is_joint = |at: usize| {
        let joins = |word: &Word| {
            ["님이랑", "씨랑", "님과", "씨와", "님하고", "씨하고"]
                .iter()
                .any(|it| word.bare.ends_with(it))
        };
        words[at.saturating_sub(2)..at].iter().any(joins)
    };
    // In "민수 님이 주신 자료" and "민수 님이 보내 주시면", 민수 only has a part in it.
    let is_aside = |at: usize| {
        let ends_aside = |word: &Word| {
            ["신", "한", "준", "낸", "던", "면"].iter().any(|it| word.bare.ends_with(it))
        };
        let clause = words[at + 1..words.len().saturating_sub(1).max(at + 1)].iter();
        clause.take(3).any(ends_aside)
    };
    let people = (0..words.len()).filter_map(|at| Some((at, person(words, at, speakers)?)));
    let mut named: Vec<(usize, Person)> = people.filter(|(at, _)| !is_aside(*at)).collect();
    let is_speakers = has(&SPEAKER);
    if has(&SEVERAL) && !is_speakers || named.iter().any(|(at, _)| is_joint(*at)) {
        return Doer::Unclear;
    }
    // One who is called by name in a promise is its listener.
    if !reading.is_request {
        named.retain(|(_, person)| person.has_particle);
    }
    let is_arranged =
        ["걸로", "것으로", "도록", "기로"].iter().any(|it| reading.plain.contains(it));
    match (named.pop().map(|(_, person)| person.name), named.is_empty()) {
        (_, false) => Doer::Unclear,
        (_, _) if reading.is_request && reading.is_promise => Doer::Unclear,
        (name, _) if reading.is_request => Doer::Asked(name),
        (None, _) if is_speakers || reading.is_promise => Doer::Speaker,
        (Some(name), _) if !is_speakers && (is_arranged || !reading.is_promise) => {
            Doer::Named(name)
        }
        _ => Doer::Unclear,
    }
}

struct Person {
    name: String,
    /// Without one, they are being called.
    has_particle: bool,
}

/// The person or team whose name ends at this word, as a subject or in a call.
fn person(words: &[Word], at: usize, speakers: &[Attendee]) -> Option<Person> {
    let written = |at: usize| words[at].text.trim_matches(|c: char| !c.is_alphanumeric());
    let is_speaker = |name: &str| !people::fitting(name, speakers).is_empty();
    let before = at.checked_sub(1).filter(|&before| !words[before].has_comma()).map(written);
    // "도윤 님" ends at its second word.
    let is_title = |word: &Word| {
        word.bare.starts_with(['님', '씨'])
            || korean::RANKS.split('|').any(|it| word.bare.starts_with(it))
    };
    if words.get(at + 1).is_some_and(is_title) && !words[at].has_comma() && is_speaker(written(at))
    {
        return None;
    }
    SUBJECT_PARTICLES.iter().find_map(|&particle| {
        let word = written(at).strip_suffix(particle).filter(|word| !NOBODY.has(word))?;
        let plain = word.strip_suffix(['님', '씨']).unwrap_or(word);
        let (stem, rank) = korean::split_title(plain);
        let is_polite = plain != word;
        let name = match (stem, before) {
            ("", Some(before)) if rank.is_none() && is_polite => format!("{before} {word}"),
            ("", Some(before))
                if rank.is_some() && (is_speaker(before) || looks_like_name(before, is_polite)) =>
            {
                format!("{before} {word}")
            }
            ("", _) if rank.is_some() && is_polite => word.to_owned(),
            ("", _) => return None,
            _ if rank.is_some() && (is_speaker(word) || looks_like_name(stem, is_polite)) => {
                word.to_owned()
            }
            _ if stem.chars().count() > 1 && (is_polite || is_speaker(word)) => word.to_owned(),
            _ if word.ends_with('팀') && !particle.is_empty() && !word.starts_with("저희") => {
                word.to_owned()
            }
            _ => return None,
        };
        Some(Person { name, has_particle: !matches!(particle, "" | "야" | "아") })
    })
}

/// Whether the word before a rank is a family name or a whole name. Without a 님 after it a rank
/// may be a common noun, as in "이 책임은".
fn looks_like_name(word: &str, is_polite: bool) -> bool {
    let is_shaped_so = match word.chars().count() {
        1 => is_polite || "김박최정강조윤장임".contains(word),
        3 => is_polite && korean::without_particle(word) == word && !word.ends_with('팀'),
        _ => false,
    };
    is_shaped_so
        && word.chars().all(is_hangul_syllable)
        && word.starts_with(|c| FAMILY_NAMES.contains(c))
}
