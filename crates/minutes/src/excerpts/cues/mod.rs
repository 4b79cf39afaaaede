//! What a sentence does, judged by its wording: asks, wonders, runs the meeting, decides, promises.

mod english;
mod korean;
mod rules;

use std::sync::LazyLock;

use ieum_core::text::is_korean;

use self::rules::{Cues, Rule};
pub use self::rules::{Firmness, Kind};
use crate::text::{lexicon, split::Word};

static ENGLISH: LazyLock<Cues> = LazyLock::new(english::cues);
static KOREAN: LazyLock<Cues> = LazyLock::new(korean::cues);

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
