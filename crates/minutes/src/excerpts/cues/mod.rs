//! What a sentence does, judged by its wording: asks, wonders, runs the meeting, decides, promises.

pub mod english;
mod korean;
mod rules;

use std::{ops::Range, sync::LazyLock};

use ieum_core::text::is_korean;

use self::rules::{Cues, Rule};
pub use self::rules::{Firmness, Kind};
use crate::text::{lexicon, split::Word};

static ENGLISH: LazyLock<Cues> = LazyLock::new(english::cues);
static KOREAN: LazyLock<Cues> = LazyLock::new(korean::cues);

pub struct Reading {
    pub is_korean: bool,
    /// The form that the cues are matched against.
    pub plain: String,
    /// Where in that the wording of an action stands.
    pub action_cues: Vec<Range<usize>>,
    pub is_question: bool,
    /// Hedged or hypothetical.
    pub is_tentative: bool,
    /// It names a goal, a problem, a cause, a finding or a need.
    pub is_emphatic: bool,
    /// Greetings, and talk of the meeting itself.
    pub is_procedure: bool,
    pub opens_meeting: bool,
    pub closes_meeting: bool,
    /// It tells what the meeting will talk about, or how long it has.
    pub is_of_meeting: bool,
    /// Lunch, the weather, a laugh.
    pub is_small_talk: bool,
    /// It laughs at the sentence before it, or takes that back as a joke.
    pub marks_joke: bool,
    pub is_backchannel: bool,
    /// "Let's ship on Friday."
    pub is_proposal: bool,
    /// "Can you book the hall?"
    pub is_request: bool,
    /// "Who will book the hall?"
    pub asks_anyone: bool,
    /// The speaker takes something on.
    pub is_promise: bool,
    /// "When do you need it?"
    pub asks_when: bool,
    /// "Sounds good."
    pub is_acceptance: bool,
    /// "Okay."
    pub assents: bool,
    /// It says no to a proposal.
    pub objects: bool,
    /// It says no to a request.
    pub declines: bool,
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
    /// The same, or in the perfect: "We have decided to buy chairs."
    pub is_past: bool,
    /// "The chairs we decided on are dear."
    pub is_aside: bool,
    /// "Here are the minutes."
    pub mentions_earlier: bool,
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

    /// Whether it has the wording of a decision or an action.
    pub fn settles(&self) -> bool {
        self.decision.is_some() || self.action.is_some()
    }
}

/// A sentence with any Korean in it is read as Korean, unless it has English grammar around it.
pub fn read(words: &[Word], has_question_mark: bool, has_deadline: bool) -> Reading {
    let korean_words = words.iter().filter(|word| is_korean(&word.bare)).count();
    let ends_in_korean =
        words.last().is_some_and(|word| lexicon::korean::may_end_sentence(&word.bare));
    let is_korean = ends_in_korean || korean_words * 2 > words.len();
    let (cues, plain) = if is_korean {
        (&*KOREAN, korean::plain(words))
    } else {
        (&*ENGLISH, english::plain(words))
    };

    let is_question = has_question_mark || cues.question.is_match(&plain);
    let is_due = has_deadline || cues.deadline.is_match(&plain);
    let is_procedure = !is_due && cues.procedure.is_match(&plain);
    let is_hypothetical = cues.condition.is_match(&cues.no_condition.replace_all(&plain, ""));
    let talk = &cues.talk;
    let is_small_talk = talk.small_talk.is_match(&plain);
    let is_of_meeting = talk.of_meeting.is_match(&plain);
    let is_of_now = cues.present.is_match(&plain);
    let recall = Recall {
        names_meeting: cues.recall.is_match(&plain),
        opens_recap: cues.recap.is_match(&plain) && !cues.recap_over.is_match(&plain),
        dates_back: !is_question && cues.dates_back.is_match(&plain),
        is_report: !is_of_now && cues.report.is_match(&plain),
        is_past: !is_of_now && cues.past.is_match(&plain),
        is_aside: cues.past_aside.is_match(&plain),
        mentions_earlier: cues.earlier.is_match(&plain),
        adds: cues.addition.is_match(&plain),
    };
    let stands = |cue: &Range<usize>, is_proposal: bool| {
        !cues.cancels_before.is_match(&plain[..cue.start])
            && !cues.cancels_from.is_match(&plain[cue.start..])
            && (is_proposal
                || !cues.hedge.is_match(&plain[..cue.end]) && !cues.softener.is_match(&plain))
    };
    let applies = |rule: &&Rule| {
        let is_aside = is_procedure || is_hypothetical || is_small_talk;
        !(rule.kind == Kind::Decision && recall.names_meeting)
            && (is_due || !rule.needs_deadline)
            && (rule.firmness == Firmness::Proposed || !is_question)
            && (rule.firmness == Firmness::Explicit || !is_aside)
    };
    let mut found: Vec<(&Rule, Range<usize>)> = Vec::new();
    for rule in cues.rules.iter().filter(applies) {
        let spans = rule.wording.find_iter(&plain).map(|cue| cue.range());
        let is_proposal = rule.firmness == Firmness::Proposed;
        found.extend(spans.filter(|cue| stands(cue, is_proposal)).map(|cue| (rule, cue)));
    }
    let of_kind = |kind| found.iter().filter(move |(rule, _)| rule.kind == kind);
    let firmness = |kind| of_kind(kind).map(|(rule, _)| rule.firmness).max();

    // A sentence goes in both sections only if it has a clause for each.
    let (decision, action) = match (firmness(Kind::Decision), firmness(Kind::Action)) {
        both @ ((None, _) | (_, None)) => both,
        both @ (Some(Firmness::Explicit), _) if cues.second_clause.is_match(&plain) => both,
        (decision, action) if action > decision || action == Some(Firmness::Explicit) => {
            (None, action)
        }
        (decision, _) => (decision, None),
    };
    let is_promise = !is_question
        && !is_procedure
        && !is_hypothetical
        && talk.promise.find_iter(&plain).any(|cue| stands(&cue.range(), false));
    let is_acceptance = !is_question && talk.acceptance.is_match(&plain);
    let is_no = !is_acceptance && !talk.no_refusal.is_match(&plain);
    let objects = is_no && talk.objection.is_match(&plain);
    Reading {
        is_korean,
        action_cues: of_kind(Kind::Action).map(|(_, cue)| cue.clone()).collect(),
        is_question,
        is_tentative: is_hypothetical || cues.hedge.is_match(&plain),
        is_emphatic: cues.emphasis.is_match(&plain),
        is_procedure,
        is_backchannel: words.iter().all(|word| lexicon::is_backchannel(&word.bare)),
        opens_meeting: talk.opening.is_match(&plain),
        closes_meeting: talk.closing.is_match(&plain),
        is_of_meeting,
        is_small_talk,
        marks_joke: talk.after_joke.is_match(&plain),
        is_proposal: of_kind(Kind::Decision).any(|(rule, _)| rule.firmness == Firmness::Proposed),
        is_request: action.is_some() && talk.request.is_match(&plain),
        asks_anyone: action.is_some() && talk.open_request.is_match(&plain),
        is_promise,
        asks_when: talk.asks_when.is_match(&plain),
        is_acceptance,
        assents: !is_question && talk.assent.is_match(&plain),
        objects,
        declines: objects || is_no && talk.excuse.is_match(&plain),
        refers_back: cues.refers_back.is_match(&plain),
        recall,
        decision,
        action,
        plain,
    }
}
