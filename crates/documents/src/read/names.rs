//! Finds speakers whom a file names among the words, with no tag.
//!
//! One cue cannot tell a name from speech: people also say "Decision: …", and a short line may be
//! half a sentence. So each layout counts only if the file keeps to it.

use std::{collections::HashMap, hash::Hash, mem};

use ieum_core::text::is_hangul_syllable;

use super::{
    cue::{Cue, Line, joined},
    rows::gap,
    speakers::{MAX_NAME_CHARS, is_numbered},
};
use crate::text::ends_sentence;

const MAX_NAME_WORDS: usize = 10;
const USUAL_NAME_WORDS: usize = 4;
/// What comes before a colon is no name if it begins or ends with one of these words.
const HEADINGS: &str = "action actions agenda agreed answer conclusion deadline decided decision \
    decisions due example fyi goal idea important issue item items note notes option owner problem \
    proposal question questions reason reminder result status step steps summary task tip to-do todo \
    topic update warning 결과 결론 결정 결정사항 공지 기한 다음 담당 담당자 답변 둘째 마감 메모 목표 문제 \
    문제점 비고 사항 셋째 안건 액션 예시 요약 이슈 이유 일시 일정 장소 정리 제안 주의 주제 질문 참고 \
    참고로 첫째 할 할일";
const PARTICLES: [&str; 10] = ["al", "bin", "da", "de", "del", "der", "di", "la", "van", "von"];

/// Gives lines their speakers, and takes the names out of the text.
pub fn find(cues: &mut [Cue]) {
    if cues.iter().flat_map(|cue| &cue.lines).any(|line| line.speaker.is_some()) {
        return;
    }
    let is_speech = |cue: &&mut Cue| !cue.lines.is_empty() && gap(&joined(&cue.lines)).is_none();
    let mut spoken: Vec<&mut Cue> = cues.iter_mut().filter(is_speech).collect();
    if !take_bracketed_lines(&mut spoken) && !take_bare_lines(&mut spoken) {
        take_prefixes(&mut spoken);
    }
}

pub fn count<T: Eq + Hash>(items: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut uses = HashMap::new();
    for item in items {
        *uses.entry(item).or_default() += 1;
    }
    uses
}

/// Whether it is written as names are, and not as the start of a sentence.
pub fn reads_as_name(text: &str) -> bool {
    // Pronouns or a company may follow in brackets.
    let mut words = text.split(['(', '[', '|']).next().unwrap_or_default().split_whitespace();
    let is_prose = |word: &str| {
        let is_lower = word.starts_with(char::is_lowercase) && !word.contains(char::is_uppercase);
        is_lower && !PARTICLES.contains(&word) || word.ends_with(['는', '를', '다', '요'])
    };
    words.clone().count() <= USUAL_NAME_WORDS && !words.any(is_prose)
}

/// Meet writes `(Ann Lee)` above the words, `()` if it does not know, and a dash between two people.
fn take_bracketed_lines(cues: &mut [&mut Cue]) -> bool {
    fn name(line: &Line) -> Option<&str> {
        let inside = |open, close| line.text.strip_prefix(open)?.strip_suffix(close);
        let name = inside('(', ')').or_else(|| inside('[', ']'))?;
        (name.chars().count() <= MAX_NAME_CHARS).then_some(name)
    }
    let headed =
        cues.iter().filter(|cue| cue.lines.len() > 1).filter_map(|cue| name(&cue.lines[0]));
    let uses = count(headed);
    let is_sure = uses.iter().any(|(name, &uses)| uses > 1 || reads_as_name(name));
    if !is_sure || uses.values().sum::<usize>() * 2 <= cues.len() {
        return false;
    }
    for cue in cues {
        let mut speaker = None;
        for line in mem::take(&mut cue.lines) {
            if let Some(name) = name(&line) {
                speaker = Some(name.to_owned());
            } else if line.text != "-" {
                cue.lines.push(Line { speaker: speaker.clone(), ..line });
            }
        }
    }
    true
}

/// Teams writes the name alone above the words, and nothing if it does not know.
fn take_bare_lines(cues: &mut [&mut Cue]) -> bool {
    let tops = cues.iter().filter(|cue| cue.lines.len() > 1);
    let tops = count(tops.map(|cue| (&*cue.lines[0].text, &*cue.lines[1].text)));
    // A name comes again above other words, which a sentence that is said twice does not.
    let uses = count(tops.keys().map(|top| top.0));
    let fits = |name: &str| can_be_name(name) && !name.contains(':');
    // An initial ends in a full stop too.
    let is_whole = |name: &str| !ends_sentence(name) || name.contains(' ') && reads_as_name(name);
    let is_sure = |name: &str| {
        let is_brief = name.split(' ').count() <= 2 || reads_as_name(name);
        is_full_name(name) || uses[name] > 1 && is_brief && is_whole(name) && fits(name)
    };
    // In rolling captions the first line is the last of the cue before.
    let lasts = count(cues.iter().filter_map(|cue| Some(&*cue.lines.last()?.text)));
    let was_said = |name: &str| lasts.get(name).is_some_and(|&said| said >= uses[name]);
    let sure = tops.keys().filter(|top| is_sure(top.0) && !was_said(top.0)).count();
    if sure < 2 || sure * 3 < tops.len() * 2 || tops.values().sum::<usize>() * 2 <= cues.len() {
        return false;
    }
    for cue in cues.iter_mut().filter(|cue| cue.lines.len() > 1) {
        let first = &cue.lines[0].text;
        if fits(first) && is_whole(first) {
            let name = cue.lines.remove(0).text;
            cue.lines.iter_mut().for_each(|line| line.speaker = Some(name.clone()));
        }
    }
    true
}

/// Zoom, and Ieum's SubRip, write `Ann Lee: ` before the words.
fn take_prefixes(cues: &mut [&mut Cue]) {
    let name = |line: &Line| split_prefix(&line.text).map(|(name, _)| name.to_owned());
    let uses = count(cues.iter().flat_map(|cue| &cue.lines).filter_map(name));
    let named = cues.iter().filter(|cue| split_prefix(&cue.lines[0].text).is_some()).count();
    let (is_usual, is_always) = (named * 2 > cues.len(), named == cues.len() && named > 2);
    let is_regular = |name: &str| uses[name] > 1 && reads_as_name(name);
    let is_conversation = uses.keys().filter(|name| is_regular(name)).count() > 1;
    let may_open_cue = |name: &str| {
        is_always
            || is_numbered(name)
            || is_usual && (uses[name] > 1 || reads_as_name(name))
            || is_conversation && is_regular(name)
    };
    for cue in cues {
        let mut speaker: Option<String> = None;
        for (index, line) in cue.lines.iter_mut().enumerate() {
            let is_name = |name: &str| match index {
                0 => may_open_cue(name),
                _ => speaker.is_some() && (is_regular(name) || is_numbered(name)),
            };
            if let Some((name, said)) = split_prefix(&line.text).filter(|it| is_name(it.0)) {
                (speaker, line.text) = (Some(name.to_owned()), said.to_owned());
            }
            line.speaker = speaker.clone();
        }
        cue.lines.retain(|line| !line.text.is_empty());
    }
}

fn split_prefix(text: &str) -> Option<(&str, &str)> {
    let (name, said) = (text.split_once(": ").or_else(|| text.split_once('：')))
        .or_else(|| Some((text.strip_suffix(':')?, "")))?;
    let name = name.trim_start_matches(['>', '-', ' ']).trim_end();
    let name = name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name);
    let is_heading = |word: &str| HEADINGS.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    let ends = [name.split(' ').next(), name.rsplit(' ').next()];
    let is_name = can_be_name(name) && !ends.into_iter().flatten().any(is_heading);
    is_name.then_some((name, said.trim_start()))
}

/// A caller may be known by a telephone number, but a time or a shorter number is no name.
fn can_be_name(text: &str) -> bool {
    text.chars().count() <= MAX_NAME_CHARS
        && text.split(' ').count() <= MAX_NAME_WORDS
        && !text.contains(['?', '!'])
        && (text.contains(char::is_alphabetic) || text.len() > 8 && !text.contains(':'))
}

/// Such as `Ann Lee` or `김민아`: enough of a name to be believed when it comes only once.
fn is_full_name(text: &str) -> bool {
    let is_western = text.contains(' ')
        && text.starts_with(char::is_uppercase)
        && text.contains(char::is_lowercase)
        && !ends_sentence(text);
    let is_korean = text.chars().count() == 3 && text.chars().all(is_hangul_syllable);
    (is_western || is_korean) && reads_as_name(text) && !text.contains(':')
}
