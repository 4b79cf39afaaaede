//! A name for the meeting, if it says what it is for or keeps to one subject.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use ieum_core::{Attendee, text::is_korean};
use regex::Regex;

use super::sentence::Sentence;
use crate::{
    people,
    text::{
        lexicon::{self, WordList, korean},
        pattern::compile,
        split::{self, Word},
        terms::is_day,
    },
};

/// A meeting says what it is for within this many sentences.
const OPENING: usize = 40;
const MAX_WORDS: usize = 7;
/// A subject names the meeting if it comes up this often, and twice as often as any other.
const MIN_MENTIONS: usize = 8;

/// The surer come first.
static STATEMENTS: LazyLock<[Regex; 5]> = LazyLock::new(|| {
    [
        r"(?i)(?:(?:today's|this) (?:meeting|call|session) is (?:all )?about|we(?:'re| are) (?:here|meeting)(?: today)? to (?:talk about|discuss|review|plan|go over)|(?:topic|subject) (?:of (?:this|today's) meeting|(?:for )?today) is|today's (?:topic|subject) is) (?:the |our )?([^,.?!]+)[.!]",
        r"^(?:[^ ]+, )?오늘(?:은| 회의는| 미팅은) ([^,?!]+?)(?: 건| 때문)?(?:(?:으로|에) (?:모였|모셨|모이)|에 (?:대해|관해)서? (?:논의|얘기|이야기)|[을를] 논의)",
        r"^(?:[^ ]+, )?오늘 (?:회의 )?(?:안건|주제)[은는] ([^,?!]+?)(?: 건)?(?:입니다|이에요|예요)",
        r"(?i)(?:welcome(?:,? (?:back|all|everyone|everybody),?)? to|(?:this|it) is|(?:let's|we'll|we can) (?:start|begin|open|kick off)) (?:the|our|today's|this week's) ((?:[^ ,.?!]+ ){1,5}?(?:meeting|review|stand-?up|sync|retrospective|retro|kick-?off|workshop))(?:[,.!]| and | for | of )",
        r"^(?:(?:지금부터|이제|오늘|그럼|바로|자),? )*([^,?!]+?(?:회의|미팅|위클리|스탠드업|회고|간담회|이사회|총회|위원회|킥오프))[을를]? (?:바로 |이제 )?(?:시작(?:하겠|할게|합시|하죠|합니다)|개회)",
    ]
    .map(compile)
});

/// No name has one of these.
static CLAUSE_WORDS: WordList = WordList::new(
    "i we you they he she it that this what how whether which who is are was to if some few couple \
     things last next previous first second third fourth final 제가 저희 우리 다들 가지 개 지난 다음 번째",
);

pub fn find(sentences: &[Sentence], speakers: &[Attendee]) -> Option<String> {
    let title = stated(sentences).or_else(|| main_subject(sentences, speakers))?;
    let mut letters = title.chars();
    let is_lower_case = !title.split(' ').next()?.contains(char::is_uppercase);
    let first = letters.next().filter(|_| is_lower_case);
    Some(first.map_or(title.clone(), |first| first.to_uppercase().chain(letters).collect()))
}

fn stated(sentences: &[Sentence]) -> Option<String> {
    let opening = sentences.iter().take(OPENING).filter(|sentence| {
        !sentence.reading.is_question
            && !sentence.reading.is_small_talk
            && !sentence.terms.is_negated
    });
    STATEMENTS.iter().find_map(|statement| {
        let mut names = opening.clone().filter_map(|it| statement.captures(&it.text)?.get(1));
        names.find(|name| is_name(&split::words(name.as_str(), 0))).map(|it| it.as_str().to_owned())
    })
}

fn is_name(words: &[Word]) -> bool {
    let is_clause = |word: &Word| {
        CLAUSE_WORDS.has(&word.bare)
            || ["니까", "으니", "는데", "으면", "지만", "은", "는"]
                .iter()
                .any(|it| word.bare.ends_with(it))
    };
    let is_subject =
        |word: &Word| is_noun(word) && !matches!(&*word.bare, "meeting" | "회의" | "미팅");
    words.len() <= MAX_WORDS && !words.iter().any(is_clause) && words.iter().any(is_subject)
}

/// The two nouns running that the whole meeting keeps coming back to.
fn main_subject(sentences: &[Sentence], speakers: &[Attendee]) -> Option<String> {
    // For each pair: as it was first written, and the sentences that have it.
    let mut pairs: BTreeMap<String, (String, BTreeSet<usize>)> = BTreeMap::new();
    for (index, sentence) in sentences.iter().enumerate() {
        for pair in sentence.words.windows(2) {
            let (first, second) = (&pair[0], &pair[1]);
            let is_bare = first.text.ends_with(char::is_alphanumeric)
                && korean::without_particle(&first.bare) == first.bare;
            if is_bare && is_noun(first) && is_noun(second) && !korean::ends_sentence(&second.bare)
            {
                let last = korean::without_particle(
                    second.text.trim_end_matches(|c: char| !c.is_alphanumeric()),
                );
                let written = format!("{} {last}", first.text);
                let key = written.to_lowercase().trim_end_matches('s').to_owned();
                pairs.entry(key).or_insert((written, BTreeSet::new())).1.insert(index);
            }
        }
    }
    let mut ranked = Vec::from_iter(pairs.into_values());
    ranked.sort_by_key(|(_, mentions)| mentions.len());
    let (subject, mentions) = ranked.pop()?;
    let runner_up = ranked.last().map_or(0, |(_, mentions)| mentions.len());
    let quarters = BTreeSet::from_iter(mentions.iter().map(|index| 4 * index / sentences.len()));
    let is_person = people::speaker_named(&subject, speakers).is_some();
    (mentions.len() >= MIN_MENTIONS.max(2 * runner_up) && quarters.len() >= 3 && !is_person)
        .then_some(subject)
}

/// Whether the word can name a subject, as far as English and Korean word lists tell.
fn is_noun(word: &Word) -> bool {
    let bare = word.bare.as_str();
    let is_telling = if is_korean(bare) {
        korean::stem(bare).is_some() && !korean::is_title(bare)
    } else {
        bare.len() > 1 && !lexicon::is_common(bare)
    };
    is_telling && !lexicon::is_figure(bare) && !is_day(bare)
}
