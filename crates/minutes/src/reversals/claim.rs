//! What a decision holds, and what it says no to.

use std::collections::BTreeSet;

use super::{
    clauses::{dropped, ends_clause, is_korean_verb, without_reason},
    values::{self, Value},
    words::{self, Role},
};
use crate::text::{
    lexicon::{self, WordList},
    split::{self, Word},
    terms::Vocabulary,
};

pub type Terms = BTreeSet<String>;

#[derive(Default)]
pub struct Said {
    /// Stems of the words that name a subject.
    pub terms: Terms,
    /// The same, by the runs of words that they stand in: "the launch party" is not the launch.
    pub phrases: Vec<Terms>,
    pub names: Terms,
    pub values: BTreeSet<Value>,
}

#[derive(Default)]
pub struct Claim {
    pub(super) held: Said,
    /// What stands under a "not", a "cancel" or an "instead of".
    pub(super) dropped: Said,
    /// The phrase that says what is done: "announce" in "announce the launch".
    lead: Terms,
    /// It holds two things.
    pub(super) is_compound: bool,
    pub(super) is_qualified: bool,
    pub(super) changes: bool,
    pub(super) replaces: bool,
    pub(super) denies: bool,
    pub(super) cancels: bool,
    pub(super) retracts: bool,
    pub(super) looks_back: bool,
    /// It opens with "then" or "그럼".
    concludes: bool,
    /// It opens with "that" or "그날".
    points_back: bool,
    /// No other subject came up since the decision before it.
    pub follows_directly: bool,
    /// The dates and amounts that came up just before it: "The 14th is taken."
    pub(super) prompted_by: BTreeSet<Value>,
}

impl Claim {
    /// Reads English and Korean.
    pub fn of(text: &str, vocabulary: &Vocabulary) -> Self {
        let words = split::words(text, 0);
        let mut opening = words.iter().take_while(|word| lexicon::is_common(&word.bare)).take(3);
        let opens_with_doubt = opening.any(|word| word.bare == "actually");
        let opens_with = |list: &WordList| words.iter().take(3).any(|word| list.has(&word.bare));
        let (concludes, points_back) =
            (opens_with(&words::CONCLUDING), opens_with(&words::POINTING));
        let words = without_reason(&words);
        let bare = |at: usize| words.get(at).map_or("", |word| word.bare.as_str());
        let roles: Vec<Option<Role>> = (0..words.len())
            .map(|at| words::role(bare(at.wrapping_sub(1)), bare(at), bare(at + 1)))
            .collect();
        let has = |role| roles.contains(&Some(role));
        let mut claim = Self {
            changes: has(Role::Moves) || has(Role::Replaces),
            replaces: has(Role::Replaces),
            denies: has(Role::Denies) || has(Role::Cancels),
            cancels: has(Role::Cancels),
            retracts: has(Role::Retracts) || opens_with_doubt,
            looks_back: has(Role::LooksBack),
            is_qualified: has(Role::Qualifies)
                || words.iter().any(|word| word.bare.ends_with("에도")),
            concludes,
            points_back,
            ..Self::default()
        };
        let (mut start, mut holding_clauses) = (0, 0);
        for end in (1..=words.len()).filter(|&end| ends_clause(words, end)) {
            let held_before = claim.held.phrases.len() + claim.held.values.len();
            claim.read_clause(&words[start..end], &roles[start..end], vocabulary);
            let holds = claim.held.phrases.len() + claim.held.values.len() > held_before;
            holding_clauses += usize::from(holds);
            start = end;
        }
        claim.is_compound = holding_clauses > 1;
        if claim.lead.is_empty() {
            claim.lead = claim.held.phrases.first().cloned().unwrap_or_default();
        }
        claim
    }

    /// Whether it only says that something else is coming: "Scratch that."
    pub fn is_lead_in(&self) -> bool {
        self.retracts && self.held.is_empty() && self.dropped.is_empty() && !self.denies
    }

    /// Reads "then" as second thoughts, when it answers a `remark` that followed the decision `before`.
    pub fn reconsider(&mut self, before: &Self, remark: &Self) {
        let is_about_it = remark.points_back
            || !remark.held.terms.is_disjoint(&before.held.terms)
            || !remark.held.values.is_disjoint(&before.held.values);
        let is_same_subject = !self.held.terms.is_empty() && self.held.terms == before.held.terms;
        self.retracts |= self.concludes && (is_about_it || is_same_subject);
        self.follows_directly |= self.concludes && is_about_it;
    }

    /// Takes note of what was said just before it.
    pub fn follow(&mut self, before: Self) {
        self.prompted_by.extend(before.held.values.into_iter().chain(before.dropped.values));
    }

    /// Whether it names no subject that `other` lacks.
    pub fn keeps_to(&self, other: &Self) -> bool {
        self.terms().is_subset(&other.terms())
    }

    /// Whether it sets just what `other` does, as far as their dates, amounts and names tell.
    pub fn restates(&self, other: &Self) -> bool {
        let (ours, theirs) = if other.held.is_empty() {
            (&self.dropped, &other.dropped)
        } else {
            (&self.held, &other.held)
        };
        let is_same = if theirs.values.is_empty() {
            !theirs.terms.is_empty() && theirs.terms.is_subset(&ours.terms)
        } else {
            let is_elsewhere = !theirs.terms.is_empty() && ours.terms.is_disjoint(&theirs.terms);
            !ours.values.is_empty() && ours.values.is_subset(&theirs.values) && !is_elsewhere
        };
        is_same && !self.is_compound && self.denies == other.denies
    }

    pub(super) fn terms(&self) -> Terms {
        &self.held.terms | &self.dropped.terms
    }

    pub(super) fn is_led_by(&self, terms: &Terms) -> bool {
        !self.lead.is_empty() && self.lead.is_subset(terms)
    }

    /// "Let's make it Monday" is about whatever the decision that it replaced was about.
    pub(super) fn inherit_subject(&mut self, replaced: &Self) {
        if self.held.terms.is_subset(&replaced.held.terms) && !self.held.values.is_empty() {
            self.held.terms.clone_from(&replaced.held.terms);
            self.held.phrases.clone_from(&replaced.held.phrases);
            self.lead.clone_from(&replaced.lead);
        }
    }

    fn read_clause(&mut self, words: &[Word], roles: &[Option<Role>], vocabulary: &Vocabulary) {
        // "Not to postpone the launch" and "not to cancel it" leave things as they were.
        let has = |role| roles.contains(&Some(role));
        let denials = roles.iter().filter(|role| **role == Some(Role::Denies)).count();
        let upsets = has(Role::Moves) || has(Role::Replaces) || has(Role::Cancels) || denials > 1;
        self.is_qualified |= denials > 0 && upsets;

        let dropped = dropped(words, roles);
        let has_object = words.iter().any(|word| word.bare.ends_with(['을', '를']));
        let mut is_in_phrase = false;
        for (at, word) in words.iter().enumerate() {
            let said = if dropped[at] { &mut self.dropped } else { &mut self.held };
            let value = values::read(words, at);
            let is_term = value.is_none() && roles[at].is_none();
            let stems = if is_term { vocabulary.stems(&word.bare) } else { Vec::new() };
            // "By 5" is a step, and not the new amount.
            let is_step = at > 0 && words[at - 1].bare == "by" && lexicon::is_figure(&word.bare);
            said.values.extend(value.filter(|_| !is_step));
            if stems.is_empty() {
                is_in_phrase = false;
                continue;
            }
            if !is_in_phrase || dropped[at] != dropped[at - 1] {
                said.phrases.push(Terms::new());
            }
            said.phrases.last_mut().expect("one was begun").extend(stems.clone());
            said.terms.extend(stems.clone());
            // Korean has no capitals, and marks what was chosen with 로.
            let is_chosen = word.bare.ends_with('로') && !word.bare.ends_with("기로");
            if word.is_capitalised() || is_chosen && self.looks_back {
                said.names.extend(stems.clone());
            }
            if has_object && !dropped[at] && is_korean_verb(&word.bare) {
                self.lead = stems.into_iter().collect();
            }
            is_in_phrase = !word.bare.ends_with(['은', '는', '을', '를', '에', '로', '서']);
        }
    }
}

impl Said {
    pub fn is_empty(&self) -> bool {
        self.terms.is_empty() && self.values.is_empty()
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.terms.is_subset(&other.terms) && self.values.is_subset(&other.values)
    }
}
