//! The people who were invited to a meeting. Their names are likely to be said in it.

use crate::{EventId, MAX_TERM_CHARS, Meeting};

/// The most names that an event or a meeting keeps.
pub const MAX_INVITEES: usize = 100;
/// A prompt has room for some twenty terms, and each further one may be taken for another word.
const MAX_INVITEE_TERMS: usize = 40;
/// Shorter names sound like too many common words: Ann, Will, Mark.
const SHORTEST_GIVEN_NAME: usize = 5;

impl Meeting {
    /// Records what it is for. Only a new meeting is given this.
    pub fn set_event(&mut self, event: Option<EventId>, invitees: Vec<String>) {
        (self.facts.event, self.facts.invitees) = (event, invitees);
    }

    /// The calendar event that it was recorded for.
    pub fn event(&self) -> Option<EventId> {
        self.facts.event
    }

    /// The names of those who were invited.
    pub fn invitees(&self) -> &[String] {
        &self.facts.invitees
    }

    /// Its workspace's `terms`, and then its invitees' names while there are fewer than `most`.
    pub fn vocabulary(&self, mut terms: Vec<String>, most: usize) -> Vec<String> {
        let most = most.min(terms.len() + MAX_INVITEE_TERMS);
        let names = Vec::from_iter(self.invitees().iter().flat_map(|name| as_spoken(name)));
        let given = names.iter().filter_map(|name| Some(name.split_once(' ')?.0));
        let given = given.filter(|name| name.chars().count() >= SHORTEST_GIVEN_NAME);
        for name in names.iter().copied().chain(given) {
            if terms.len() < most && !terms.iter().any(|term| term == name) {
                terms.push(name.to_owned());
            }
        }
        terms
    }
}

/// A directory adds a team, as in `김서윤/영업팀`, or writes `Doe, Jane`. A login such as `jdoe2` is never said.
fn as_spoken(name: &str) -> impl Iterator<Item = &str> {
    let name = name.split(['/', '(', '[', '|']).next().unwrap_or_default();
    name.split(',').map(str::trim).filter(|part| {
        let shortest = if part.is_ascii() { SHORTEST_GIVEN_NAME } else { 2 };
        (shortest..=MAX_TERM_CHARS).contains(&part.chars().count())
            && part.starts_with(|letter: char| letter.is_alphabetic() && !letter.is_lowercase())
            && !part.contains(|letter: char| letter.is_numeric() || letter == '@')
    })
}
