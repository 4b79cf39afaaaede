//! What a person asked, as terms to look for.

use ieum_core::{
    Millis,
    text::{is_korean, one_line},
};
use unicode_normalization::UnicodeNormalization;

use crate::{
    exact::Part,
    words::{Field, TermId, Word, is_among, terms_of, words_of},
};

/// More would not rank any better.
const MAX_WORDS: usize = 32;
const MAX_WORD_TERMS: usize = 16;

const LATEST_CUES: &str = "miss missed catch 놓치 놓쳤 놓친 방금";
const OVERVIEW_CUES: &str = "recap summarise summarize summary overview discuss discussed discussing \
    talk talked talking happen happened happening said meeting 요약 정리 지금 얘기 이야기 논의 내용 무슨";
const DECISION_CUES: &str =
    "decide decided decision decisions agree agreed settled 결정 정했 정하기 정한 정해 확정 하기로";
const ACTION_CUES: &str = "action actions todo todos tasks 액션 할일";
const OWN_CUES: &str = "my mine i 내 제 나의 저의 내가 제가";
const MINUTES: &str = "minute minutes min mins 분 분간 분동안";
const HOURS: &str = "hour hours 시간 시간동안";
/// What may stand beside those, in a question that names no subject.
const VAGUE: &str = "up last latest recent recently few past far now right item items open half one \
    make made give list show while away out today 최근 마지막 지난 이번 오늘 동안 사이 잠깐 없는 비운 남은 자리 \
    부분 사항 아이템 목록 일 줘 해줘 주세요 보여줘";
/// Forms of a word that also begins others.
const MEETING: &str = "회의 회의는 회의를 회의의 회의에 회의가";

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
    /// "What did I miss?", with the span of "in the last 20 minutes".
    Latest(Option<Millis>),
    /// "What did we discuss?"
    Overview,
    /// "What did we decide?"
    Decisions,
    /// "What are the action items?"
    Actions,
    /// "What are my action items?"
    OwnActions,
}

impl Question {
    pub fn parse(text: &str) -> Self {
        let text = one_line(&String::from_iter(text.nfc()));
        let all = words_of(&text.replace("할 일", "할일"));
        let mut subject = Vec::from_iter(all.iter().filter(|word| word.is_subject()));
        let span = span(&all);
        let has = |cues: &str| all.iter().any(|word| word.is_form_of(cues));
        let only_asks_for = |cues: &[&str]| {
            let is_vague = |word: &&Word| {
                cues.iter().chain(&[VAGUE, MINUTES]).any(|list| word.is_form_of(list))
                    || [OWN_CUES, MEETING].iter().any(|list| is_among(list, &word.text))
                    || word.number().is_some()
                    || span.is_some() && word.is_form_of(HOURS)
            };
            cues.iter().copied().any(has) && subject.iter().all(is_vague)
        };
        let is_own = all.iter().any(|word| is_among(OWN_CUES, &word.text));
        let intent = match () {
            // A word by itself is searched for: "summary".
            () if all.len() < 2 && !text.ends_with(['?', '줘']) => Intent::Subject,
            () if only_asks_for(&[DECISION_CUES]) => Intent::Decisions,
            () if only_asks_for(&[ACTION_CUES]) && is_own => Intent::OwnActions,
            () if only_asks_for(&[ACTION_CUES]) => Intent::Actions,
            () if only_asks_for(&[LATEST_CUES, OVERVIEW_CUES]) => match span {
                None if !has(LATEST_CUES) => Intent::Overview,
                span => Intent::Latest(span),
            },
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
            wants_decision: has(DECISION_CUES),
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

/// "20 minutes", "the last hour", `10분 동안`.
fn span(words: &[Word]) -> Option<Millis> {
    let is_half = words.iter().any(|word| word.text == "half");
    let of_pair = |pair: &[Word]| {
        let count = pair[0].number().map(i64::from);
        let is_one = is_among("last past an one half 한", &pair[0].text);
        if pair[1].is_form_of(HOURS) && (is_one || count.is_some()) {
            return Some(count.unwrap_or(1) * if is_half { 30 } else { 60 });
        }
        count.filter(|_| pair[1].is_form_of(MINUTES))
    };
    words.windows(2).find_map(of_pair).map(|minutes| Millis::seconds(60 * minutes))
}
