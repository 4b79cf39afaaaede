//! What a text says, as far as its words tell.

use std::collections::BTreeSet;

use ieum_core::{Language, text::is_korean};

use super::numbers;
use crate::text::{
    lexicon::{self, WordList, english, korean},
    split::{self, Word},
    terms::Vocabulary,
};

/// How many words after an English "not", or before a Korean one, it bears on.
const ENGLISH_REACH: usize = 3;
const KOREAN_REACH: usize = 2;

/// How minutes speak of a meeting. Nobody in it has to have said these.
static REPORTING: WordList = WordList::new(
    "team group participants participant members member attendees meeting speaker discuss discussed \
     discussion mentioned noted stated reported explained presented proposed suggested raised asked \
     concluded regarding decides agrees remains unclear \
     논의 회의 참석 팀은 팀이 팀에 언급 설명 제안 보고 의견 합의 예정 하기 함 됨 여부 필요",
);
/// A way to say no that is not a "not".
static REFUSALS: WordList = WordList::new(
    "no none nobody nothing neither nor without drop dropped dropping cancel cancelled canceled reject \
     rejected exclude excluded skip skipped avoid instead omit omitted stop stopped remove removed \
     scrap scrapped declined unable lack lacks fail failed fails unclear undecided pending yet only",
);
const KOREAN_REFUSALS: [&str; 13] = [
    "않", "없", "못", "아니", "아닌", "안하", "안되", "취소", "제외", "중단", "보류", "불가", "빼",
];

pub struct Wording {
    /// Stems of the words that say something of the subject.
    terms: BTreeSet<String>,
    /// The terms that stand anywhere outside a negation.
    affirmed: BTreeSet<String>,
    names: BTreeSet<String>,
    figures: BTreeSet<String>,
    /// The figures, with any that a word might stand for.
    possible_figures: BTreeSet<String>,
    has_not: bool,
    has_refusal: bool,
    /// It is all questions.
    pub only_asks: bool,
}

impl Wording {
    pub fn of(text: &str, vocabulary: &Vocabulary, language: Language) -> Self {
        // "Follow-up" is also written "follow up".
        let words = split::words(&text.replace(['-', '–', '—', '/'], " "), 0);
        let knows_grammar = matches!(language, Language::ENGLISH | Language::KOREAN);
        let denied = denied(&words);
        let (mut terms, mut affirmed, mut names) = <_>::default();
        for (at, word) in words.iter().enumerate() {
            let bare = word.bare.strip_suffix("'s").unwrap_or(&word.bare);
            let is_kept = |stem: &String| {
                !REPORTING.has(bare) && !REPORTING.has(stem) && !lexicon::is_figure(stem)
            };
            for stem in vocabulary.stems(bare).into_iter().filter(is_kept) {
                let sets: [(&mut BTreeSet<String>, bool); 3] = [
                    (&mut terms, true),
                    (&mut affirmed, !denied[at]),
                    (&mut names, knows_grammar && is_name(&words, at)),
                ];
                for (set, _) in sets.into_iter().filter(|(_, belongs)| *belongs) {
                    set.insert(stem.clone());
                }
            }
        }
        let has_not = knows_grammar && (0..words.len()).any(|at| is_not(&words, at));
        let refuses = |word: &Word| {
            REFUSALS.has(&word.bare) || KOREAN_REFUSALS.iter().any(|part| word.bare.contains(part))
        };
        let asks = |word: &Word| word.text.ends_with(['?', '？']);
        Self {
            terms,
            affirmed,
            names,
            figures: numbers::certain(&words),
            possible_figures: numbers::possible(&words),
            has_not,
            only_asks: words.last().is_some_and(asks)
                && words.iter().all(|word| asks(word) || !word.has_end_mark()),
            has_refusal: has_not || words.iter().any(refuses),
        }
    }

    /// The share of its terms and figures that `said` has too.
    pub fn share_in(&self, said: &Self) -> f64 {
        let shared = self.terms.intersection(&said.terms).count()
            + self.figures.intersection(&said.possible_figures).count();
        shared as f64 / (self.terms.len() + self.figures.len()).max(1) as f64
    }

    pub fn touches(&self, said: &Self) -> bool {
        self.share_in(said) > 0.0
    }

    pub fn figures_are_in(&self, said: &Self) -> bool {
        self.figures.is_subset(&said.possible_figures)
    }

    pub fn names_are_in(&self, said: &Self) -> bool {
        self.names.is_subset(&said.terms)
    }

    /// It says "not", and nothing in `said` does.
    pub fn adds_denial(&self, said: &Self) -> bool {
        self.has_not && !said.has_refusal
    }

    /// It plainly states something that `said` has only under a "not".
    pub fn drops_denial(&self, said: &Self) -> bool {
        let is_denied = |term| said.terms.contains(term) && !said.affirmed.contains(term);
        !self.has_refusal && self.terms.iter().any(is_denied)
    }

    pub fn repeats(&self, other: &Self, share: f64) -> bool {
        self.has_refusal == other.has_refusal
            && self.figures_are_in(other)
            && self.names_are_in(other)
            && self.share_in(other) >= share
    }

    /// Whether it has a term or figure of `written` that none of the `others` has.
    pub fn alone_says_some_of<'a>(
        &self,
        written: &Self,
        others: impl Iterator<Item = &'a Self> + Clone,
    ) -> bool {
        let has =
            |said: &Self, word| said.terms.contains(word) || said.possible_figures.contains(word);
        let mut words = written.terms.iter().chain(&written.figures);
        words.any(|word| has(self, word) && !others.clone().any(|other| has(other, word)))
    }
}

/// A person, a product, a place or a day.
fn is_name(words: &[Word], at: usize) -> bool {
    let word = &words[at];
    let next = words.get(at + 1).map_or("", |next| next.bare.as_str());
    if is_korean(&word.bare) && !word.is_capitalised() {
        let is_addressed = next.starts_with(['님', '씨']) || word.bare.contains('님');
        return is_addressed || word.bare.contains("요일") || word.bare.starts_with("내일");
    }
    let opens_sentence =
        at == 0 || words[at - 1].has_end_mark() || words[at - 1].text.ends_with(':');
    // "Mina will…" opens with a name. "Prices will…" and "Testing will…" do not.
    let is_subject = next == "will" && !word.bare.ends_with('s') && !word.bare.ends_with("ing");
    word.is_capitalised() && (!opens_sentence || is_subject)
        || english::WEEKDAYS.has(&word.bare)
        || word.bare == "tomorrow"
}

fn is_not(words: &[Word], at: usize) -> bool {
    let bare = words[at].bare.as_str();
    let before = at.checked_sub(1).map_or("", |at| words[at].bare.as_str());
    let next = words.get(at + 1).map_or("", |next| next.bare.as_str());
    // These propose, remind or ask. After a number or a letter, 안 is a plan.
    let is_idiom = before == "why"
        || matches!(next, "forget" | "only" | "just")
        || bare == "not" && before == "or"
        || bare == "안"
            && (before.ends_with(|c: char| c.is_ascii_alphanumeric()) || before == "번째");
    (english::negates(bare) || bare == "cannot" || korean::negates(bare)) && !is_idiom
}

/// For each word, whether a negation in its clause bears on it.
fn denied(words: &[Word]) -> Vec<bool> {
    let ends_clause = |at: usize| words[at].has_comma() || words[at].has_end_mark();
    let mut denied = vec![false; words.len()];
    for at in (0..words.len()).filter(|&at| is_not(words, at)) {
        let bare = words[at].bare.as_str();
        let (back, on) = match bare {
            "안" | "못" => (KOREAN_REACH - 1, 1),
            "말고" => (1, 0),
            _ if is_korean(bare) => (KOREAN_REACH, 0),
            _ => (0, ENGLISH_REACH),
        };
        let before = (0..at).rev().take(back).take_while(|&at| !ends_clause(at));
        let after = (at + 1..words.len()).take(on).take_while(|&at| !ends_clause(at - 1));
        before.chain(after).for_each(|at| denied[at] = true);
    }
    denied
}
