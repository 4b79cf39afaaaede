//! Whose an action is. It has no owner rather than a wrong one.

mod english;
mod korean;

use ieum_core::{Attendee, SpeakerId};

use super::sentence::Sentence;
use crate::people;

#[derive(Clone, PartialEq, Eq)]
pub enum Owner {
    Speaker(SpeakerId),
    /// A name as it was said, which is not that of exactly one speaker.
    Named(String),
}

/// Who will do a thing, as far as one sentence tells.
#[derive(PartialEq, Eq)]
enum Doer {
    /// "I'll send it."
    Speaker,
    /// "Mina will send it."
    Named(String),
    /// "Can you send it?", with or without a name.
    Asked(Option<String>),
    /// Several people, or a "he" or a "we".
    Unclear,
}

/// The owner of the action that `said` states, given the sentence that accepts it.
pub fn find(said: &Sentence, answer: Option<&Sentence>, speakers: &[Attendee]) -> Option<Owner> {
    let named = |name: String| match people::speaker_named(&name, speakers) {
        Some(speaker) => Owner::Speaker(speaker.id),
        None => Owner::Named(name),
    };
    let answerer = answer.and_then(|answer| answer.speaker).map(Owner::Speaker);
    if answer.is_some_and(|answer| answer.reading.is_promise) && answerer.is_some() {
        return answerer;
    }
    let read = if said.reading.is_korean { korean::doer } else { english::doer };
    match read(said, speakers) {
        Doer::Speaker => said.speaker.map(Owner::Speaker),
        Doer::Named(name) => Some(named(name)),
        Doer::Asked(None) => answerer,
        Doer::Asked(Some(name)) => match (named(name), answerer) {
            // One was asked, and another agreed.
            (Owner::Speaker(asked), Some(Owner::Speaker(other))) if asked != other => {
                (!said.reading.is_question).then_some(Owner::Speaker(asked))
            }
            (_, Some(answerer)) => Some(answerer),
            (asked, None) => Some(asked),
        },
        Doer::Unclear => None,
    }
}

impl Owner {
    pub fn speaker(&self) -> Option<SpeakerId> {
        match self {
            Self::Speaker(id) => Some(*id),
            Self::Named(_) => None,
        }
    }

    pub fn name(&self, speakers: &[Attendee]) -> Option<String> {
        match self {
            Self::Speaker(id) => {
                speakers.iter().find(|it| it.speaker.id == *id)?.speaker.name.clone()
            }
            Self::Named(name) => Some(name.clone()),
        }
    }
}
