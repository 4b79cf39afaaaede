//! Naming speakers by the voices that members have had remembered.

use std::collections::BTreeMap;

use super::roster::Entry;
use crate::{
    Meeting, Person, Refusal, Roster, Samples, Speaker, SpeakerId, Speech, StoredUtterance,
    Utterance, Voiceprint,
};

/// The least voice that is remembered, and the least that is named without asking.
pub const ENOUGH_VOICE: Samples = Samples::seconds(8);
/// A voice that is this alike is named, if no other member's is within the `MARGIN`.
const SURE: f32 = 0.75;
const MARGIN: f32 = 0.1;
/// A voice that is this alike is suggested.
const LIKELY: f32 = 0.5;

/// The voice of a member who has asked to be recognised.
#[derive(Clone, Debug, PartialEq)]
pub struct RememberedVoice {
    pub person: Person,
    pub voiceprint: Voiceprint,
}

impl Voiceprint {
    /// The voiceprint to remember of one person's utterances.
    pub fn to_remember<'a>(all: impl IntoIterator<Item = &'a Utterance>) -> Result<Self, Refusal> {
        let mean = Self::mean(all).filter(|(_, voice)| *voice >= ENOUGH_VOICE);
        mean.map(|(voiceprint, _)| voiceprint).ok_or(Refusal::TooLittleVoice)
    }
}

impl Meeting {
    /// The voiceprint to remember of a speaker. Under the rows that a person has given to somebody,
    /// that counts, and not what the voices said.
    pub fn voice_of(
        &self,
        speaker: SpeakerId,
        utterances: &[StoredUtterance],
        rows: &[Speech],
    ) -> Result<Voiceprint, Refusal> {
        let speaker = self.resolve_speaker(speaker).ok_or(Refusal::UnknownSpeaker)?;
        let assigned = Vec::from_iter(rows.iter().filter(|row| row.assigned));
        let is_theirs = |stored: &&StoredUtterance| {
            let range = &stored.utterance.range;
            let middle = Samples(range.start.0.midpoint(range.end.0));
            let row = (assigned.iter())
                .rfind(|row| row.capture == stored.capture && row.range.contains(&middle));
            let id = row.map_or(stored.speaker, |row| row.speaker);
            id.and_then(|id| self.resolve_speaker(id)) == Some(speaker)
        };
        Voiceprint::to_remember(utterances.iter().filter(is_theirs).map(|it| &it.utterance))
    }
}

impl Roster {
    /// Names, or suggests a name for, each speaker whom no person has named. A speaker who is not in
    /// `voices` has no voiceprints left, and stays as they are.
    pub(super) fn recognise(
        &mut self,
        voices: &BTreeMap<SpeakerId, (Voiceprint, Samples)>,
        remembered: &[RememberedVoice],
    ) {
        let is_open = |entry: &Entry| {
            !entry.named && entry.merged_into.is_none() && voices.contains_key(&entry.speaker.id)
        };
        let settled = self.0.iter().filter(|entry| !is_open(entry));
        let mut taken = Vec::from_iter(settled.filter_map(|entry| entry.speaker.user_id));

        let mut matches = Vec::new();
        for speaker in self.0.iter_mut().filter(|it| is_open(it)).map(|it| &mut it.speaker) {
            *speaker = Speaker::unnamed(speaker.id);
            let (voiceprint, voice) = &voices[&speaker.id];
            let ranked = remembered.iter().map(|it| (it.voiceprint.likeness(voiceprint), it));
            let mut ranked = Vec::from_iter(ranked);
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            if let Some(&(best, member)) = ranked.first().filter(|best| best.0 >= LIKELY) {
                let stands_out = ranked.get(1).is_none_or(|second| second.0 + MARGIN <= best);
                let is_sure = best >= SURE && stands_out && *voice >= ENOUGH_VOICE;
                matches.push((best, is_sure, &member.person, speaker));
            }
        }

        // A member is one speaker. Another who surely sounds like them may be the same person at
        // another microphone, which is for a person to say.
        matches.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, is_sure, person, speaker) in matches {
            let is_free = !taken.contains(&person.user_id);
            if is_sure && is_free {
                (speaker.name, speaker.user_id) = (Some(person.name.clone()), Some(person.user_id));
                speaker.recognised = true;
            } else if is_sure || is_free {
                speaker.suggestion = Some(person.clone());
            }
            taken.push(person.user_id);
        }
    }
}
