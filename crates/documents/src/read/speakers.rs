//! Zoom has no tag for a speaker, and writes `Name: text`. People also say "Decision: …".

use std::collections::HashMap;

use ieum_core::{Row, RowKind};

const MAX_NAME_CHARS: usize = 64;
const MAX_NAME_WORDS: usize = 8;
/// What comes before a colon is no name if it begins with one of these words.
const HEADINGS: &str = "action actions agenda decision decisions decided agreed note question todo \
                        reminder update summary 결정 결정사항 결론 안건 액션 할 참고 질문 요약";

/// Takes the names off, if most cues have one. Otherwise only a name that comes again is one.
pub fn remove_names(rows: &mut [Row]) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    let texts = rows.iter().filter_map(Row::text);
    for (name, _) in texts.clone().filter_map(split_name) {
        *uses.entry(name.to_owned()).or_default() += 1;
    }
    let is_usual = uses.values().sum::<usize>() * 2 > texts.count();
    let is_capitalised = |name: &str| !name.split(' ').any(|w| w.starts_with(char::is_lowercase));
    for row in rows {
        if let RowKind::Speech { text, .. } = &mut row.kind
            && let Some((name, said)) = split_name(text)
            && (is_usual || uses[name] > 1 && is_capitalised(name))
        {
            *text = said.to_owned();
        }
    }
}

fn split_name(text: &str) -> Option<(&str, &str)> {
    let (name, said) = text.split_once(": ")?;
    let first_word = name.split(' ').next()?.to_lowercase();
    let is_name = name.chars().count() <= MAX_NAME_CHARS
        && name.split(' ').count() <= MAX_NAME_WORDS
        && !name.contains(['?', '!'])
        && !HEADINGS.split_whitespace().any(|heading| heading == first_word);
    is_name.then_some((name, said))
}
