//! Decides how many people there are, and what each sounds like.

use super::{
    Utterance,
    linkage::{Group, SAME_PERSON, link},
    voices::{Voice, one_each},
};

/// The voiceprint of less voice is too noisy to shape a person.
pub const SOLID_SECONDS: f32 = 0.5;

/// A group of voiceprints for each person. There is at least one.
pub fn people(utterances: &[Utterance]) -> Vec<Group> {
    let solid = utterances.iter().filter(|it| it.seconds_alone() >= SOLID_SECONDS);
    let single = |it: &Utterance| Some(Group::of(it.voiceprint.as_ref()?, it.seconds_alone()));
    let (solid, singles): (Vec<_>, Vec<_>) = solid.filter_map(|it| Some((it, single(it)?))).unzip();
    // Laughs, coughs and cross-talk form small groups of their own, and more so the longer it goes.
    let seconds: f32 = utterances.iter().map(Utterance::seconds_alone).sum();
    let least = (seconds.sqrt() / 5.0).max(2.0);

    // A first guess can have the wrong voiceprints in a group. Each goes to its nearest person then.
    let voices = |groups: Vec<Group>| {
        let mut voices = vec![Voice::NONE; groups.len()];
        for (utterance, single) in solid.iter().zip(&singles) {
            voices[nearest(&groups, single).map_or(0, |(index, _)| index)].add(utterance, single);
        }
        voices
    };
    let guess = voices(distinct(link(&singles), least));
    one_each(voices(distinct(guess.into_iter().map(|voice| voice.group).collect(), least)))
}

/// Adds each group to a larger one, unless it is unlike them all and has `least` seconds of voice.
fn distinct(mut groups: Vec<Group>, least: f32) -> Vec<Group> {
    groups.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
    let mut people: Vec<Group> = Vec::new();
    for group in groups {
        // The mean of little voice strays further from its speaker's, so it has to differ more.
        let same = SAME_PERSON * group.seconds / (group.seconds + least);
        match nearest(&people, &group) {
            Some((index, cosine)) if cosine >= same => people[index].add(&group),
            _ => people.push(group),
        }
    }
    people.retain(|person| person.seconds >= least);
    if people.is_empty() { vec![Group::EMPTY] } else { people }
}

fn nearest(people: &[Group], group: &Group) -> Option<(usize, f32)> {
    people.iter().map(|person| person.cosine(group)).enumerate().max_by(|a, b| a.1.total_cmp(&b.1))
}
