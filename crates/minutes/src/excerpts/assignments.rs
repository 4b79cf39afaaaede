//! Cuts a sentence that hands out work to several people into one sentence for each.

use crate::text::{
    lexicon::{self, WordList, korean},
    split::Word,
};

const MAX_NAME_WORDS: usize = 3;

/// What one of these governs would be lost in a cut.
static GOVERNING: WordList = WordList::new(
    "if unless maybe perhaps probably suppose whether said says not 만약 만일 혹시 아마",
);

/// "Tom will book the hall, and I'll send the invitations" is two sentences.
pub fn split(words: Vec<Word>) -> Vec<Vec<Word>> {
    let is_governed = |word: &Word| GOVERNING.has(&word.bare) || word.bare.ends_with("다면");
    if words.iter().any(|word| is_governed(word) || word.text.ends_with('?')) {
        return vec![words];
    }
    let mut parts = Vec::new();
    let mut start = 0;
    for at in 1..words.len() {
        let (before, after) = (&words[start..at], &words[at..]);
        if begins_english_one(before, after) || begins_korean_one(before, after) {
            let mut part = before.to_vec();
            if let Some(last) = part.last_mut() {
                last.text = format!("{}.", last.text.trim_end_matches([',', '.']));
            }
            parts.push(part);
            start = at;
        }
    }
    parts.push(words[start..].to_vec());
    parts
}

fn begins_english_one(before: &[Word], after: &[Word]) -> bool {
    let clause = match after {
        [and, rest @ ..] if and.bare == "and" => rest,
        _ if before.last().is_some_and(Word::has_comma) => after,
        _ => return false,
    };
    let Some(next) = future_subject(clause) else { return false };
    // The clause before needs a verb after its "will", and a subject of its own.
    let mut earlier =
        (0..before.len().saturating_sub(2)).filter_map(|at| future_subject(&before[at..]));
    earlier.next_back().is_some_and(|subject| subject != next)
}

/// Who it is, if these words begin with "I'll", "Tom will" or "the Office Manager is going to".
fn future_subject(words: &[Word]) -> Option<&str> {
    let words = if words.first()?.bare == "the" { &words[1..] } else { words };
    let is_name = |word: &&Word| word.is_capitalised() && !lexicon::is_common(&word.bare);
    let name_len = words.iter().take(MAX_NAME_WORDS).take_while(is_name).count();
    let (subject, rest) = words.get(name_len.max(1) - 1..)?.split_first()?;
    let bare = |at: usize| rest.get(at).map_or("", |word| word.bare.as_str());
    let is_future = bare(0) == "will" || bare(0) == "is" && matches!(bare(1), "going" | "gonna");
    let subject = subject.bare.strip_suffix("'ll").or(is_future.then_some(&subject.bare))?;
    (subject == "i" || name_len > 0).then_some(subject)
}

fn begins_korean_one(before: &[Word], after: &[Word]) -> bool {
    let ends_one = |word: &Word| {
        ["주시고", "주시고요", "겠고", "겠고요"].iter().any(|it| word.bare.ends_with(it))
    };
    let is_person = |word: &Word| {
        let word = word.bare.strip_suffix(['이', '가', '은', '는']).unwrap_or_default();
        matches!(word, "제" | "내" | "저")
            || word.ends_with(['님', '씨'])
            || korean::split_title(word).1.is_some()
    };
    before.last().is_some_and(ends_one) && after.iter().any(is_person)
}
