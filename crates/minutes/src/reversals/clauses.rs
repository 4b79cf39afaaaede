//! Where the clauses of a decision end, and which of their words it says no to.

use ieum_core::text::is_korean;

use super::words::Role;
use crate::text::split::Word;

/// A reason comes last in English, and first in Korean.
pub fn without_reason(words: &[Word]) -> &[Word] {
    let ends_reason = |word: &Word| {
        let endings = [
            "어서",
            "아서",
            "해서",
            "라서",
            "돼서",
            "져서",
            "워서",
            "와서",
            "려서",
            "니까",
            "으니",
            "때문에",
            "는데",
        ];
        endings.iter().any(|ending| word.bare.ends_with(ending))
    };
    let before_last = &words[..words.len().saturating_sub(1)];
    let words = &words[before_last.iter().rposition(ends_reason).map_or(0, |at| at + 1)..];
    let reason = words.iter().position(|word| matches!(&*word.bare, "because" | "since"));
    &words[..reason.filter(|&at| at > 0).unwrap_or(words.len())]
}

pub fn ends_clause(words: &[Word], end: usize) -> bool {
    let last = &words[end - 1];
    let is_linking =
        ["하고", "가고", "빼고", "했고", "쓰고", "루고", "꾸고", "않고", "하며", "하되"]
            .iter()
            .any(|ending| last.bare.ends_with(ending));
    words.get(end).is_none_or(|next| matches!(&*next.bare, "and" | "but"))
        || is_linking
        || last.has_comma()
        || last.has_end_mark()
}

pub fn is_korean_verb(word: &str) -> bool {
    ["기로", "겠습니다", "한다", "합시다", "하죠"].iter().any(|ending| word.ends_with(ending))
}

/// For each word of a clause, whether the clause says no to it.
pub fn dropped(words: &[Word], roles: &[Option<Role>]) -> Vec<bool> {
    let changes = roles.iter().any(|role| matches!(role, Some(Role::Moves | Role::Replaces)));
    let mut dropped = vec![false; words.len()];
    for (at, word) in words.iter().enumerate() {
        let before = at.checked_sub(1).map_or("", |at| words[at].bare.as_str());
        let is_korean = is_korean(&word.bare);
        let until = |stops: &[&str]| {
            let stop = words[at + 1..].iter().position(|word| stops.contains(&&*word.bare));
            at..stop.map_or(words.len(), |stop| at + 1 + stop)
        };
        // What a Korean word bears on goes back to the topic.
        let since_topic = || {
            let topic =
                words[..at].iter().rposition(|word| word.bare.ends_with(['은', '는', '을', '를']));
            topic.map_or(0, |topic| topic + 1)..at + 1
        };
        let span = match (roles[at], before, word.bare.as_str()) {
            (Some(Role::Denies | Role::Cancels), ..) if is_korean => 0..words.len(),
            // "The offsite is cancelled", or "will not be held".
            (Some(Role::Denies | Role::Cancels), ..) if is_passive(before, &words[at + 1..]) => {
                0..words.len()
            }
            (Some(Role::Denies | Role::Cancels), ..) => at..words.len(),
            (_, "instead", "of") | (_, "rather", "than") => until(&["for", "we", "we'll"]),
            (_, _, "from") if changes => until(&["to"]),
            (_, _, "말고" | "대신" | "대신에" | "아니라") => since_topic(),
            (_, _, bare) if changes && bare.ends_with("에서") => since_topic(),
            _ => continue,
        };
        dropped[span].fill(true);
    }
    dropped
}

fn is_passive(before: &str, after: &[Word]) -> bool {
    matches!(before, "is" | "are" | "was" | "were" | "be" | "been")
        || after.first().is_some_and(|next| next.bare == "be")
}
