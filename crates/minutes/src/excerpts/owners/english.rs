//! Who will do a thing in English: the subject of the wording that makes it an action.

use std::{ops::Range, sync::LazyLock};

use ieum_core::Attendee;
use regex::Regex;

use super::Doer;
use crate::{
    excerpts::{cues::english::words, sentence::Sentence},
    people,
    text::{
        lexicon::{self, WordList},
        split::Word,
        terms::is_day,
    },
};

static SUBJECT: LazyLock<Regex> = LazyLock::new(|| {
    words(&[
        "(?P<who>(the|our) (<word> ){0,2}<role>|(<name> ){0,2}<name>|<word>)( from <word>)?( <also>)? (<will>|<must>|can|should|is <word>ing|(has )?(agreed|volunteered|offered|promised) to)",
        "(for|want|need|would like) (?P<whom>(<name> )?<name>)",
        "(?P<listed>(the|our) (<word> ){0,2}<role>|(<name> )?<name>) to <task>",
        "let (?P<me>me)",
    ])
});
/// Before a subject, these make it one of several, or another's words.
static SHARED: LazyLock<Regex> = LazyLock::new(|| {
    words(&["(^(<word> )?(<name>|you|he|she)|<role>) and $", "(or|either) $", "(said|says) $"])
});
static TO_ALL: LazyLock<Regex> = LazyLock::new(|| {
    words(&[
        "everyone|everybody|you (all|both|two|three|guys)|(all|each|both) of you|^(team|all|folks|guys)",
    ])
});
/// They can open a request, and are no names.
static OPENERS: WordList = WordList::new(
    "meanwhile finally lastly secondly ideally afterwards later today tonight oh team folks action",
);

pub fn doer(sentence: &Sentence, speakers: &[Attendee]) -> Doer {
    let (plain, cues) = (&sentence.reading.plain, &sentence.reading.action_cues);
    let is_in_cue =
        |span: Range<usize>| cues.iter().any(|cue| cue.start < span.end && span.start < cue.end);
    let mut doers = Vec::new();
    for found in SUBJECT.captures_iter(plain).filter(|found| is_in_cue(found.get_match().range())) {
        let Some(who) = ["who", "whom", "listed", "me"].iter().find_map(|name| found.name(name))
        else {
            continue;
        };
        // "Book the room for Mina", and "I'll ask Mina to call".
        let whole = found.get_match();
        let is_object = match (found.name("whom"), found.name("listed")) {
            (Some(_), _) if whole.as_str().starts_with("for") => {
                !plain[..whole.start()].to_lowercase().contains("action ")
            }
            (_, Some(_)) => !doers.is_empty() || sentence.reading.is_request,
            _ => false,
        };
        // In "Tom, can you", Tom is only called.
        if is_object || plain[whole.end()..].split(' ').nth(1) == Some("you") && who.as_str() != "i"
        {
            continue;
        }
        let before = &plain[..who.start()];
        let is_partner = before.ends_with(" and ")
            && who.as_str() != "i"
            && doers.is_empty()
            && ends_in_name(before.trim_end_matches(" and "));
        let is_shared = is_partner || SHARED.is_match(before);
        doers.push(if is_shared {
            Doer::Unclear
        } else {
            subject(who.as_str(), sentence, speakers)
        });
    }
    doers.dedup();
    match doers.pop() {
        Some(doer) if doers.is_empty() => doer,
        None if sentence.reading.is_request => asked(sentence, speakers),
        _ => Doer::Unclear,
    }
}

fn ends_in_name(plain: &str) -> bool {
    plain.rsplit(' ').next().is_some_and(|word| word.starts_with(char::is_uppercase))
}

fn subject(who: &str, sentence: &Sentence, speakers: &[Attendee]) -> Doer {
    // "On Friday Mina will".
    let is_lead = |word: &&str| is_day(&word.to_lowercase()) || OPENERS.has(&word.to_lowercase());
    let name = Vec::from_iter(who.split(' ').skip_while(is_lead)).join(" ");
    match name.as_str() {
        "i" | "me" => Doer::Speaker,
        "you" => asked(sentence, speakers),
        "the team" | "our team" | "the whole team" | "the staff" => Doer::Unclear,
        _ if name.contains(' ') || is_name(&name, speakers) => {
            Doer::Named(as_written(&name, sentence))
        }
        _ => Doer::Unclear,
    }
}

/// A request, to the one whom the sentence calls by name at its start or its end.
fn asked(sentence: &Sentence, speakers: &[Attendee]) -> Doer {
    if TO_ALL.is_match(&sentence.reading.plain) {
        return Doer::Unclear;
    }
    let words = sentence.words.as_slice();
    let name = |word: &Word| word.text.trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
    let is_speaker = |word: &Word| people::speaker_named(&word.bare, speakers).is_some();
    let is_called = |word: &&Word| {
        !OPENERS.has(&word.bare) && !is_day(&word.bare) && is_name(&name(word), speakers)
    };
    let (first, last) = match words {
        [first, second, ..] if second.bare == "and" && is_called(&first) => return Doer::Unclear,
        [first, second, ..] => {
            let asks_next = matches!(
                &*second.bare,
                "can" | "could" | "would" | "do" | "please" | "you" | "you'll" | "you're"
            );
            let [.., before, last] = words else { return Doer::Asked(None) };
            (
                Some(first).filter(|it| it.has_comma() || asks_next || is_speaker(it)),
                Some(last).filter(|_| before.has_comma()),
            )
        }
        _ => (None, None),
    };
    Doer::Asked(first.filter(is_called).or(last.filter(is_called)).map(name))
}

fn is_name(word: &str, speakers: &[Attendee]) -> bool {
    let is_common = lexicon::is_common(&word.to_lowercase());
    let is_written_so =
        !word.starts_with(char::is_lowercase) && word.starts_with(char::is_alphabetic);
    let is_speaker = !people::fitting(word, speakers).is_empty();
    is_written_so && (is_speaker || !is_common) || is_speaker && !is_common
}

/// The plain form has lost the stop of "Dr.".
fn as_written(name: &str, sentence: &Sentence) -> String {
    let stopped = name.replacen(' ', ". ", 1);
    if sentence.text.contains(&stopped) { stopped } else { name.to_owned() }
}
