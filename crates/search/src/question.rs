//! What a person asked, as terms to look for.

use ieum_core::text::{is_korean, one_line};
use unicode_normalization::UnicodeNormalization;

use crate::{
    exact::Part,
    words::{Field, TermId, Word, is_among, terms_of, words_of},
};

/// More would not rank any better.
const MAX_WORDS: usize = 32;
const MAX_WORD_TERMS: usize = 16;

/// Whole words in English, and the starts of words in Korean.
const LATEST_CUES: &str =
    "miss missed catch recap summarise summarize summary 놓치 놓쳤 놓친 요약 방금 지금";
const DECISION_CUES: &str =
    "decide decided decision decisions agree agreed settled 결정 정했 정하기 정한 정해 확정 하기로";
const ACTION_CUES: &str = "action actions todo todos tasks 액션 할일";
/// What may stand beside those, in a question that names no subject.
const VAGUE: &str = "up last latest recent recently few past minute minutes far now right item items \
    make made give list show while away out 최근 마지막 동안 사이 잠깐 없는 비운 자리 분 부분 사항 아이템 일 줘 해줘 주세요";

/// A question, or a few words. Nothing in it is an operator.
#[derive(Clone, Debug)]
pub struct Question {
    pub(crate) text: String,
    /// The terms of each word that says what it is about.
    pub(crate) words: Vec<Vec<String>>,
    /// How those words would sound in the other script.
    pub(crate) sounds: Vec<TermId>,
    /// It asks what was decided.
    pub(crate) wants_decision: bool,
    intent: Intent,
}

/// What a question is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// Whatever is about its subject.
    Subject,
    /// "What did I miss?"
    Latest,
    /// "What did we decide?"
    Decisions,
    /// "What are the action items?"
    Actions,
}

impl Question {
    pub fn parse(text: &str) -> Self {
        let text = one_line(&String::from_iter(text.nfc()));
        let all = words_of(&text.replace("할 일", "할일"));
        let mut subject = Vec::from_iter(all.iter().filter(|word| word.is_subject()));
        let only_asks_for = |list| {
            let is_vague = |word: &&Word| {
                is_cue(list, word) || is_among(VAGUE, &word.text) || word.text.parse::<u8>().is_ok()
            };
            all.iter().any(|word| is_cue(list, word)) && subject.iter().all(is_vague)
        };
        let intent = match () {
            // A word by itself is searched for: "summary".
            () if all.len() < 2 && !text.ends_with(['?', '줘']) => Intent::Subject,
            () if only_asks_for(DECISION_CUES) => Intent::Decisions,
            () if only_asks_for(ACTION_CUES) => Intent::Actions,
            () if only_asks_for(LATEST_CUES) => Intent::Latest,
            () => Intent::Subject,
        };
        if subject.is_empty() && all.len() == 1 {
            subject.extend(all.iter().filter(|word| !word.is_empty()));
        }
        subject.truncate(if intent == Intent::Subject { MAX_WORDS } else { 0 });
        let terms = |word: &&Word| word.wanted_terms().into_iter().take(MAX_WORD_TERMS).collect();
        Self {
            words: subject.iter().map(terms).collect(),
            sounds: subject.iter().filter_map(|word| Some(word.sounds()?[1])).collect(),
            wants_decision: all.iter().any(|word| is_cue(DECISION_CUES, word)),
            intent,
            text,
        }
    }

    pub fn intent(&self) -> Intent {
        self.intent
    }

    /// Whether it has a word that says what to look for.
    pub fn has_subject(&self) -> bool {
        !self.words.is_empty()
    }

    pub fn is_korean(&self) -> bool {
        is_korean(&self.text)
    }

    /// The text in NFC, cut where it has the question's terms.
    pub fn highlight(&self, text: &str) -> Vec<Part> {
        let text = String::from_iter(text.nfc());
        let mut is_hit = vec![false; text.len()];
        for (term, bytes) in terms_of(&text) {
            if self.words.iter().any(|terms| terms.contains(&term)) {
                is_hit[bytes].fill(true);
            }
        }
        Part::cut(&text, &is_hit)
    }

    /// How many of its terms the text has.
    pub fn terms_in(&self, text: &str) -> usize {
        let found = terms_of(&String::from_iter(text.nfc()));
        self.words.iter().flatten().filter(|&term| found.iter().any(|it| it.0 == *term)).count()
    }

    /// Each term in a field, with its share of its word. A long Korean word has many, and counts for
    /// little more than a short one.
    pub(crate) fn terms(&self, field: Field) -> impl Iterator<Item = (TermId, f32)> {
        self.words.iter().flat_map(move |terms| {
            terms.iter().map(move |term| (field.id(term), (terms.len() as f32).sqrt().recip()))
        })
    }
}

fn is_cue(cues: &str, word: &Word) -> bool {
    cues.split(' ').any(|cue| word.text == cue || is_korean(cue) && word.text.starts_with(cue))
}
