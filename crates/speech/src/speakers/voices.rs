//! One person can have two voices: on two devices, or when they mutter or imitate somebody. Those
//! can be as far apart as two people's, so it takes more than their sound to join them.

use std::collections::HashSet;

use ieum_core::Samples;

use super::{Utterance, linkage::Group};

/// The cosine that is enough for a voice which begins only when the other has ended.
const SAME_ON_ANOTHER_DEVICE: f32 = 0.6;
/// The cosine that is enough for a rare voice which comes up in the middle of the other's speech.
const SAME_IN_ANOTHER_TONE: f32 = 0.4;
/// A rare voice has less than this share of the other's time.
const RARE: f32 = 0.1;
/// One utterance in this many may be in the wrong group, and so proves nothing.
const STRAYS: usize = 10;

/// A group of voiceprints, and when they were heard.
#[derive(Clone)]
pub struct Voice {
    pub group: Group,
    /// Each utterance's hint, which begins with its window's start. In order.
    hints: Vec<(Samples, u8)>,
}

impl Voice {
    pub const NONE: Self = Self { group: Group::EMPTY, hints: Vec::new() };

    /// Utterances come in order of start.
    pub fn add(&mut self, utterance: &Utterance, voiceprint: &Group) {
        self.group.add(voiceprint);
        self.hints.push(utterance.hint);
    }

    fn belongs_to(&self, main: &Self) -> bool {
        let cosine = self.group.cosine(&main.group);
        self.hints.is_empty()
            || (cosine >= SAME_ON_ANOTHER_DEVICE
                && (self.ends_before(main) || main.ends_before(self)))
            || (cosine >= SAME_IN_ANOTHER_TONE && self.is_rare_within(main))
    }

    fn ends_before(&self, other: &Self) -> bool {
        let last = self.hints.iter().nth_back(self.hints.len() / STRAYS);
        let first = other.hints.get(other.hints.len() / STRAYS);
        last.zip(first).is_some_and(|(last, first)| last.0 < first.0)
    }

    /// The segmentation model also takes two people for one, but hardly every time.
    fn is_rare_within(&self, main: &Self) -> bool {
        let mains: HashSet<_> = main.hints.iter().collect();
        let apart = self.hints.iter().filter(|hint| !mains.contains(hint)).count();
        self.group.seconds < RARE * main.group.seconds && apart <= self.hints.len() / STRAYS
    }
}

/// One group for each person.
pub fn one_each(mut voices: Vec<Voice>) -> Vec<Group> {
    voices.sort_by(|a, b| b.group.seconds.total_cmp(&a.group.seconds));
    let mut people: Vec<Voice> = Vec::new();
    for voice in voices {
        let cosine = |person: &Voice| person.group.cosine(&voice.group);
        let owners = people.iter_mut().filter(|person| voice.belongs_to(person));
        match owners.max_by(|a, b| cosine(a).total_cmp(&cosine(b))) {
            Some(person) => {
                person.group.add(&voice.group);
                person.hints.extend(voice.hints);
                person.hints.sort();
            }
            None => people.push(voice),
        }
    }
    people.into_iter().map(|person| person.group).collect()
}
