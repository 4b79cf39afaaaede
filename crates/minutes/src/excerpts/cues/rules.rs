//! The form that each language's cues are written in.

use regex::Regex;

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

/// One language's patterns. They match a sentence's plain form: words and single spaces.
pub struct Cues {
    /// A question that has lost its mark.
    pub question: Regex,
    pub procedure: Regex,
    pub emphasis: Regex,
    /// What an earlier meeting decided is no decision of this one.
    pub recall: Regex,
    /// Begins to tell of an earlier meeting.
    pub recap: Regex,
    /// Looks like that, but leaves the earlier meeting behind or says that it settled nothing.
    pub recap_over: Regex,
    /// Says that the sentence before it was of an earlier meeting.
    pub dates_back: Regex,
    /// A decision in the simple past.
    pub report: Regex,
    /// A decision in any past tense.
    pub past: Regex,
    /// One that is mentioned in passing, in the middle of a sentence.
    pub past_aside: Regex,
    /// Any word about an earlier meeting.
    pub earlier: Regex,
    /// Ties a sentence to this meeting.
    pub present: Regex,
    pub addition: Regex,
    /// A time after the meeting.
    pub deadline: Regex,
    pub condition: Regex,
    /// Looks like a condition and is none: "check if".
    pub no_condition: Regex,
    /// Doubt, which cancels a cue that comes after it.
    pub hedge: Regex,
    /// Cancels a cue, matched against the text before it.
    pub cancels_before: Regex,
    /// Cancels a cue, matched against the text from its start.
    pub cancels_from: Regex,
    /// A soft ending, which suits a proposal and cancels any other cue.
    pub softener: Regex,
    pub refers_back: Regex,
    /// A further clause with a subject of its own.
    pub second_clause: Regex,
    pub talk: Talk,
    pub rules: Vec<Rule>,
}

/// How people ask, answer and chat.
pub struct Talk {
    pub opening: Regex,
    pub closing: Regex,
    pub of_meeting: Regex,
    pub small_talk: Regex,
    pub after_joke: Regex,
    /// In an action: it is for the listener to do.
    pub request: Regex,
    /// In an action: it is for whoever offers.
    pub open_request: Regex,
    pub promise: Regex,
    pub asks_when: Regex,
    pub acceptance: Regex,
    /// A yes that may only show that someone is listening.
    pub assent: Regex,
    pub objection: Regex,
    /// Says that the speaker cannot do a thing.
    pub excuse: Regex,
    /// Looks like an objection or an excuse, and is none: "no problem".
    pub no_refusal: Regex,
}

pub struct Rule {
    pub kind: Kind,
    pub firmness: Firmness,
    pub needs_deadline: bool,
    pub wording: Regex,
}

/// One language's wording of decisions, and then of actions.
pub struct Commitments {
    pub required: Regex,
    pub decided: Regex,
    pub planned: Regex,
    pub proposed: Regex,
    pub expected: Regex,
    pub assigned: Regex,
    pub promised: Regex,
    /// A promise that counts only with a deadline.
    pub due: Regex,
    pub requested: Regex,
    /// A request that counts only with a deadline.
    pub requested_by: Regex,
    /// A request to whoever offers.
    pub open_request: Regex,
}

impl Commitments {
    pub fn into_rules(self) -> Vec<Rule> {
        use {Firmness::*, Kind::*};
        vec![
            Rule::new(Decision, Hinted, self.required),
            Rule::new(Action, Hinted, self.expected),
            Rule::new(Decision, Explicit, self.decided),
            Rule::new(Decision, Implied, self.planned),
            Rule::new(Decision, Proposed, self.proposed),
            Rule::new(Action, Explicit, self.assigned),
            Rule::new(Action, Implied, self.promised),
            Rule::new(Action, Implied, self.due).with_deadline(),
            Rule::new(Action, Proposed, self.requested),
            Rule::new(Action, Proposed, self.requested_by).with_deadline(),
            Rule::new(Action, Proposed, self.open_request),
        ]
    }
}

impl Rule {
    fn new(kind: Kind, firmness: Firmness, wording: Regex) -> Self {
        Self { kind, firmness, needs_deadline: false, wording }
    }

    fn with_deadline(self) -> Self {
        Self { needs_deadline: true, ..self }
    }
}
