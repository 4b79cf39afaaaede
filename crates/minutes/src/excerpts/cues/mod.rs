//! What a sentence does, judged by its wording: asks, wonders, runs the meeting, decides, promises.

mod english;
mod korean;

use std::sync::LazyLock;

use ieum_core::text::is_korean;
use regex::Regex;

use crate::text::{lexicon, split::Word};

static ENGLISH: LazyLock<Cues> = LazyLock::new(english::cues);
static KOREAN: LazyLock<Cues> = LazyLock::new(korean::cues);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Decision,
    Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Firmness {
    /// Counts only as the meeting closes, or near a note: "You need to draft the plan."
    Hinted,
    /// Counts only if someone accepts it: "Let's ship on Friday."
    Proposed,
    /// Stated as what will happen: "We'll ship on Friday."
    Implied,
    /// Said in so many words: "We decided to ship on Friday."
    Explicit,
}

pub struct Reading {
    pub is_question: bool,
    /// Hedged or hypothetical.
    pub is_tentative: bool,
    /// It names a goal, a problem, a cause, a finding or a need.
    pub is_emphatic: bool,
    /// Greetings, and talk of the meeting itself.
    pub is_procedure: bool,
    pub is_backchannel: bool,
    pub is_acceptance: bool,
    /// It says "do that", and an earlier sentence says what.
    pub refers_back: bool,
    pub recall: Recall,
    decision: Option<Firmness>,
    action: Option<Firmness>,
}

/// How a sentence bears on an earlier meeting.
pub struct Recall {
    /// "Last week we decided to paint the hall."
    pub names_meeting: bool,
    /// "Let me recap the last meeting."
    pub opens_recap: bool,
    /// "That was at the last meeting."
    pub dates_back: bool,
    /// It tells of a decision in the past tense, and has no "today".
    pub is_report: bool,
    /// "We also agreed to buy chairs."
    pub adds: bool,
}

impl Reading {
    pub fn firmness(&self, kind: Kind) -> Option<Firmness> {
        match kind {
            Kind::Decision => self.decision,
            Kind::Action => self.action,
        }
    }
}

/// A sentence with any Korean in it is read as Korean, unless it has English grammar around it.
pub fn read(words: &[Word], has_question_mark: bool) -> Reading {
    let korean_words = words.iter().filter(|word| is_korean(&word.bare)).count();
    let ends_in_korean =
        words.last().is_some_and(|word| lexicon::korean::may_end_sentence(&word.bare));
    let (cues, plain) = if ends_in_korean || korean_words * 2 > words.len() {
        (&*KOREAN, korean::plain(words))
    } else {
        (&*ENGLISH, english::plain(words))
    };

    let is_question = has_question_mark || cues.question.is_match(&plain);
    let is_due = cues.deadline.is_match(&plain);
    let is_procedure = !is_due && cues.procedure.is_match(&plain);
    let is_hypothetical = cues.condition.is_match(&cues.no_condition.replace_all(&plain, ""));
    let is_of_now = cues.present.is_match(&plain);
    let recall = Recall {
        names_meeting: cues.recall.is_match(&plain),
        opens_recap: cues.recap.is_match(&plain) && !cues.recap_over.is_match(&plain),
        dates_back: !is_question && cues.dates_back.is_match(&plain),
        is_report: !is_of_now && cues.report.is_match(&plain),
        adds: cues.addition.is_match(&plain),
    };
    let firmness = |kind| {
        let holds = |rule: &&Rule| {
            let is_proposal = rule.firmness == Firmness::Proposed;
            rule.kind == kind
                && !(kind == Kind::Decision && recall.names_meeting)
                && (is_due || !rule.needs_deadline)
                && (is_proposal || !is_question)
                && (rule.firmness == Firmness::Explicit || !is_procedure && !is_hypothetical)
                && rule.wording.find_iter(&plain).any(|cue| {
                    !cues.cancels_before.is_match(&plain[..cue.start()])
                        && !cues.cancels_from.is_match(&plain[cue.start()..])
                        && (is_proposal || !cues.hedge.is_match(&plain[..cue.end()]))
                })
        };
        cues.rules.iter().filter(holds).map(|rule| rule.firmness).max()
    };

    // A sentence goes in both sections only if it has a clause for each.
    let (decision, action) = match (firmness(Kind::Decision), firmness(Kind::Action)) {
        both @ ((None, _) | (_, None)) => both,
        both @ (Some(Firmness::Explicit), _) if cues.second_clause.is_match(&plain) => both,
        (decision, action) if action > decision || action == Some(Firmness::Explicit) => {
            (None, action)
        }
        (decision, _) => (decision, None),
    };
    Reading {
        is_question,
        is_tentative: is_hypothetical || cues.hedge.is_match(&plain),
        is_emphatic: cues.emphasis.is_match(&plain),
        is_procedure,
        is_backchannel: words.iter().all(|word| lexicon::is_backchannel(&word.bare)),
        is_acceptance: !is_question && cues.acceptance.is_match(&plain),
        refers_back: cues.refers_back.is_match(&plain),
        recall,
        decision,
        action,
    }
}

/// One language's patterns. They match a sentence's plain form: words and single spaces.
struct Cues {
    /// A question that has lost its mark.
    question: Regex,
    procedure: Regex,
    emphasis: Regex,
    /// What an earlier meeting decided is no decision of this one.
    recall: Regex,
    /// Begins to tell of an earlier meeting.
    recap: Regex,
    /// Looks like that, but leaves the earlier meeting behind or says that it settled nothing.
    recap_over: Regex,
    /// Says that the sentence before it was of an earlier meeting.
    dates_back: Regex,
    /// A decision in the simple past.
    report: Regex,
    /// Ties a sentence to this meeting.
    present: Regex,
    addition: Regex,
    /// A time after the meeting.
    deadline: Regex,
    condition: Regex,
    /// Looks like a condition and is none: "check if".
    no_condition: Regex,
    /// Doubt, which cancels a cue that comes after it.
    hedge: Regex,
    /// Cancels a cue, matched against the text before it.
    cancels_before: Regex,
    /// Cancels a cue, matched against the text from its start.
    cancels_from: Regex,
    acceptance: Regex,
    refers_back: Regex,
    /// A further clause with a subject of its own.
    second_clause: Regex,
    rules: Vec<Rule>,
}

struct Rule {
    kind: Kind,
    firmness: Firmness,
    needs_deadline: bool,
    wording: Regex,
}

impl Rule {
    fn new(kind: Kind, firmness: Firmness, wording: Regex) -> Self {
        Self { kind, firmness, needs_deadline: false, wording }
    }

    fn with_deadline(self) -> Self {
        Self { needs_deadline: true, ..self }
    }
}

/// Replaces each `<name>` with that part, in order, so a part may use those listed after it.
fn expand(alternatives: &[&str], parts: &[(&str, &str)]) -> String {
    let joined = alternatives.join("|");
    parts.iter().fold(joined, |pattern, (name, part)| pattern.replace(name, &format!("(?:{part})")))
}

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are fixed, and the tests compile them all")
}
