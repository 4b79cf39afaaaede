//! Which speaker each group of voices is, so that people keep their labels as the groups change.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Meeting, RememberedVoice, Roster, Samples, SpeakerId, StoredUtterance, Utterance, Voiceprint,
};

/// Two speakers whose utterances fall into one group are one person if their voices are this alike.
/// Below it, the smaller may be somebody who says too little to have a group of their own.
const SAME_VOICE: f32 = 0.7;

/// The speakers of a meeting's utterances, not yet stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identities {
    pub(super) roster: Roster,
    /// For each utterance, whose voice it is.
    pub speakers: Vec<Option<SpeakerId>>,
}

impl Meeting {
    /// `groups` has each utterance's group, if anything is known of its voice. Groups are numbered in
    /// the order in which they first speak.
    pub fn identify(
        &self,
        utterances: &[StoredUtterance],
        groups: &[Option<usize>],
        remembered: &[RememberedVoice],
    ) -> Identities {
        let mut roster = self.facts.labelling.roster.clone();
        let mut speakers = Vec::from_iter(utterances.iter().map(|it| it.speaker));
        let mut heirs = heirs(utterances, groups);
        for group in BTreeSet::from_iter(groups.iter().flatten()) {
            let heirs = heirs.remove(group).unwrap_or_default();
            let mut rivals = rivals(&roster, utterances, heirs);
            if rivals.is_empty() {
                rivals.extend(roster.add().ok().map(|id| (id, None)));
            }
            for index in (0..groups.len()).filter(|&index| groups[index] == Some(*group)) {
                speakers[index] = choose(&rivals, &utterances[index]);
            }
        }
        roster.0.retain(|entry| entry.kept || speakers.contains(&Some(entry.speaker.id)));

        // A finished meeting keeps its names, whoever has their voice remembered or deleted since.
        if self.has_new_voices() {
            roster.recognise(&voices(&roster, utterances, &speakers), remembered);
        }
        Identities { roster, speakers }
    }
}

impl Identities {
    /// The speaker whose rows those of `id` are.
    pub fn resolve(&self, id: SpeakerId) -> Option<SpeakerId> {
        self.roster.resolve(id)
    }
}

/// The voice of each speaker who has voiceprints, and how much of it was heard.
fn voices(
    roster: &Roster,
    utterances: &[StoredUtterance],
    speakers: &[Option<SpeakerId>],
) -> BTreeMap<SpeakerId, (Voiceprint, Samples)> {
    let mut spoken: BTreeMap<SpeakerId, Vec<&Utterance>> = BTreeMap::new();
    for (stored, id) in utterances.iter().zip(speakers) {
        if let Some(id) = id.and_then(|id| roster.resolve(id)) {
            spoken.entry(id).or_default().push(&stored.utterance);
        }
    }
    spoken.into_iter().filter_map(|(id, all)| Some((id, Voiceprint::mean(all)?))).collect()
}

/// For each group, the earlier speakers who have most of their time in it, the longest first.
fn heirs(
    utterances: &[StoredUtterance],
    groups: &[Option<usize>],
) -> BTreeMap<usize, Vec<SpeakerId>> {
    let mut shared: BTreeMap<(SpeakerId, usize), Samples> = BTreeMap::new();
    for (StoredUtterance { utterance, speaker, .. }, group) in utterances.iter().zip(groups) {
        if let Some(both) = speaker.zip(*group) {
            *shared.entry(both).or_default() += utterance.range.end - utterance.range.start;
        }
    }
    let mut shared = Vec::from_iter(shared);
    shared.sort_by_key(|&(_, time)| std::cmp::Reverse(time));
    let (mut placed, mut heirs) = (BTreeSet::new(), BTreeMap::<_, Vec<_>>::new());
    for ((speaker, group), _) in shared {
        if placed.insert(speaker) {
            heirs.entry(group).or_default().push(speaker);
        }
    }
    heirs
}

/// Those of a group's `heirs` who go on, with their voices. That is the first and, since grouping
/// may not undo a person's work, all that a person has kept. One of those takes the first's place if
/// it plainly is the same voice.
fn rivals(
    roster: &Roster,
    utterances: &[StoredUtterance],
    heirs: Vec<SpeakerId>,
) -> Vec<(SpeakerId, Option<Voiceprint>)> {
    let is_kept = |id| roster.entry(id).is_some_and(|entry| entry.kept);
    let voice = |id| {
        let own = utterances.iter().filter(|it| it.speaker == Some(id));
        Voiceprint::mean(own.map(|it| &it.utterance)).map(|(voiceprint, _)| voiceprint)
    };
    let going_on = heirs.iter().filter(|&&id| id == heirs[0] || is_kept(id));
    let mut rivals = Vec::from_iter(going_on.map(|&id| (id, voice(id))));
    if let [(first, Some(voice)), kept @ ..] = &rivals[..]
        && !is_kept(*first)
        && kept.iter().flat_map(|it| &it.1).any(|other| other.likeness(voice) >= SAME_VOICE)
    {
        rivals.remove(0);
    }
    rivals
}

/// An utterance stays with its speaker if they are among the `rivals`, and else goes to the one whose
/// voice is most like it.
fn choose(
    rivals: &[(SpeakerId, Option<Voiceprint>)],
    StoredUtterance { utterance, speaker, .. }: &StoredUtterance,
) -> Option<SpeakerId> {
    let likeness = |voice: &Option<Voiceprint>| {
        let both = voice.as_ref().zip(utterance.voiceprint.as_ref());
        both.map_or(-1.0, |(voice, own)| voice.likeness(own))
    };
    let own = rivals.iter().find(|(id, _)| Some(*id) == *speaker);
    let nearest = || rivals.iter().rev().max_by(|a, b| likeness(&a.1).total_cmp(&likeness(&b.1)));
    own.or_else(nearest).map(|(id, _)| *id)
}
