//! Cuts rows into sentences. A row is whatever the speech model heard in one go: it may hold
//! several sentences or part of one, with or without punctuation.

use ieum_core::{Millis, Row, SpeakerId, text::is_korean};
use unicode_normalization::UnicodeNormalization;

use super::lexicon::{self, english, korean};

/// A sentence does not go on after a silence this long.
const LONG_SILENCE_MS: Millis = Millis::seconds(4);
/// A longer sentence is a run-on, and is cut where a clause begins.
const RUN_ON_WORDS: usize = 40;
/// A longer one is cut even if no clause begins in it.
const MAX_WORDS: usize = 70;
const MIN_PART_WORDS: usize = 8;
/// Bounds a word in scripts that are written without spaces.
const MAX_WORD_CHARS: usize = 200;

#[derive(Clone)]
pub struct Word {
    /// As written, with its punctuation.
    pub text: String,
    /// In lower case, without the punctuation around it.
    pub bare: String,
    /// An index into the rows.
    pub row: usize,
}

/// The sentences of a stretch of talk with no gap or long silence in it.
pub type Passage = Vec<Vec<Word>>;

/// A row's words, and who said them.
type Spoken = (Vec<Word>, Option<SpeakerId>);

pub fn passages(rows: &[Row]) -> Vec<Passage> {
    let mut passages = Vec::new();
    let mut spoken = Vec::new();
    let mut heard_until_ms = i64::MIN;
    for (index, row) in rows.iter().enumerate() {
        let silence_ms = Millis(row.start_ms.0.saturating_sub(heard_until_ms));
        if !spoken.is_empty() && (row.text().is_none() || silence_ms >= LONG_SILENCE_MS) {
            passages.push(sentences(&spoken));
            spoken.clear();
        }
        let words = words(row.text().unwrap_or_default(), index);
        if !words.is_empty() {
            spoken.push((words, row.speaker()));
            heard_until_ms = heard_until_ms.max(row.end_ms.0);
        }
    }
    passages.push(sentences(&spoken));
    passages
}

impl Word {
    pub fn has_comma(&self) -> bool {
        self.text.ends_with(',')
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    pub fn has_end_mark(&self) -> bool {
        self.text.trim_end_matches(['"', '\'', '”', ')', '」']).ends_with(lexicon::END_MARKS)
    }

    pub fn is_lower_case(&self) -> bool {
        self.text.starts_with(char::is_lowercase)
    }
}

pub fn words(text: &str, row: usize) -> Vec<Word> {
    let text: String = text.nfc().map(|c| if c == '’' { '\'' } else { c }).collect();
    let mut words = Vec::new();
    let spaced = text.split(|c: char| c.is_whitespace() || c.is_control());
    for word in spaced.flat_map(|word| word.split_inclusive(['。', '？', '！'])) {
        for part in word.chars().collect::<Vec<_>>().chunks(MAX_WORD_CHARS) {
            let text: String = part.iter().collect();
            let bare = text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
            words.push(Word { text, bare, row });
        }
    }
    words
}

fn sentences(rows: &[Spoken]) -> Passage {
    let mut sentences = Vec::new();
    let mut open: Vec<Word> = Vec::new();
    let mut open_speaker = None;
    for (index, (row, speaker)) in rows.iter().enumerate() {
        if !open.is_empty() {
            // A listener's "mm-hmm" does not end the speaker's sentence.
            let resumed = rows[index..].iter().take(4).find(|(row, _)| !is_backchannel(row));
            let is_same_voice =
                |next: &Option<SpeakerId>| next.zip(open_speaker).is_none_or(|(a, b)| a == b);
            if !resumed.is_some_and(|(next, by)| is_same_voice(by) && goes_on(&open, &next[0])) {
                close(&mut open, &mut sentences);
            } else if is_backchannel(row) {
                continue;
            } else if let Some(last) = open.last_mut().filter(|last| !last.bare.is_empty()) {
                last.text.truncate(last.text.trim_end_matches(['.', '…']).len());
            }
        }
        open_speaker = speaker.or(open_speaker.filter(|_| !open.is_empty()));
        for (position, word) in row.iter().enumerate() {
            open.push(word.clone());
            if row.get(position + 1).is_some_and(|next| ends_before(word, next)) {
                close(&mut open, &mut sentences);
            }
        }
    }
    close(&mut open, &mut sentences);
    sentences
}

fn is_backchannel(row: &[Word]) -> bool {
    row.iter().all(|word| lexicon::is_backchannel(&word.bare))
}

/// Whether a sentence ends between two words of one row.
fn ends_before(word: &Word, next: &Word) -> bool {
    if korean::QUOTATIVES.has(&next.bare) {
        return false;
    }
    if !word.has_end_mark() {
        return !word.has_comma() && korean::ends_sentence(&word.bare);
    }
    if english::TITLES.has(&word.bare) {
        return false;
    }
    let trails_off = word.text.ends_with("..") || word.text.ends_with('…');
    let is_short_form = word.bare.contains('.') && !word.bare.ends_with(char::is_numeric);
    if trails_off || is_short_form || word.bare == "etc" {
        return next.is_capitalised() && !english::WEEKDAYS.has(&next.bare);
    }
    true
}

/// Whether the row that starts with `next` belongs to the sentence that the last row left open.
fn goes_on(open: &[Word], next: &Word) -> bool {
    let Some(last) = open.last() else { return false };
    let recent = &open[open.len().saturating_sub(RUN_ON_WORDS)..];
    if last.text.ends_with(['?', '!']) || is_backchannel(recent) {
        return false;
    }
    if is_korean(&last.bare) {
        // The model closes a window with a full stop even in mid-sentence.
        let is_stopped = last.has_end_mark() && !korean::needs_more(&last.bare);
        return !is_stopped && !korean::may_end_sentence(&last.bare);
    }
    if last.has_end_mark() {
        let is_cut = english::NEVER_LAST.has(&last.bare) && last.is_lower_case();
        let is_resumed = next.is_lower_case() && open[0].is_capitalised();
        return is_cut || is_resumed || english::TITLES.has(&last.bare);
    }
    if last.has_comma() || is_korean(&next.bare) && recent.iter().any(is_in_korean) {
        return true;
    }
    if english::is_dangling(&last.bare) {
        // A capital on a common word marks a fresh start; on any other it may be a name.
        return !next.is_capitalised() || !lexicon::is_common(&next.bare);
    }
    // With no capitals to go by, only a word that cannot start a sentence joins two rows.
    let has_capitals = open[0].is_capitalised() || recent.iter().any(Word::has_comma);
    next.is_lower_case() && (has_capitals || english::RARELY_FIRST.has(&next.bare))
}

fn is_in_korean(word: &Word) -> bool {
    is_korean(&word.bare)
}

fn close(open: &mut Vec<Word>, sentences: &mut Passage) {
    let mut rest = open.as_slice();
    while !rest.is_empty() {
        let (sentence, after) = rest.split_at(first_part_len(rest));
        sentences.push(sentence.to_vec());
        rest = after;
    }
    open.clear();
}

fn first_part_len(words: &[Word]) -> usize {
    if words.len() <= RUN_ON_WORDS {
        return words.len();
    }
    let last_cut = (words.len() - MIN_PART_WORDS).min(RUN_ON_WORDS);
    let cuts = (MIN_PART_WORDS..=last_cut).map(|at| (cut_quality(&words[at - 1..]), at));
    match cuts.max() {
        Some((quality, at)) if quality >= 2 || words.len() > MAX_WORDS => at,
        _ => words.len(),
    }
}

/// How well a sentence can be cut after the first of `words`.
fn cut_quality(words: &[Word]) -> u8 {
    let [before, first, second, ..] = words else { return 0 };
    if english::is_dangling(&before.bare) {
        return 0;
    }
    let is_linked = english::CLAUSE_LINKS.has(&first.bare);
    let has_subject = english::SUBJECTS.has(second.bare.split('\'').next().unwrap_or_default());
    u8::from(before.has_comma())
        + u8::from(before.row != first.row)
        + u8::from(is_linked) * (1 + 2 * u8::from(has_subject))
        + 2 * u8::from(korean::ends_clause(&before.bare))
}
