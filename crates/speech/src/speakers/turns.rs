//! Gives each utterance to a person, and joins each person's utterances into turns.

use std::{collections::HashMap, ops::Range};

use ieum_core::Samples;

use super::{
    Utterance,
    linkage::Group,
    people::{SOLID_SECONDS, people},
};

/// A shorter pause does not end a turn, unless somebody else starts in it.
const MIN_PAUSE: Samples = Samples::seconds(1);
/// Evidence is a cosine times seconds of voice. A voiceprint of two voices at once counts as this long,
const MIXED_SECONDS: f32 = 0.1;
/// and the segmentation model's hint as this long. So it decides only for a short or unclear one.
const HINT_SECONDS: f32 = 0.3;
/// The evidence against somebody who is heard saying something else all the while.
const BUSY: f32 = 0.3;
/// An utterance is overlapped only by those that are this near to it in order of start.
const NEIGHBOURS: usize = 8;

/// A stretch in which one person speaks. Another person's may overlap it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpeakerTurn {
    pub range: Range<Samples>,
    pub speaker: usize,
}

/// Finds the people in `utterances`, and their turns. Both lists are in order of start.
pub fn who_spoke(utterances: &[Utterance]) -> Vec<SpeakerTurn> {
    turns(utterances, &group(utterances))
}

/// Each utterance's person, or None where nothing is known of its voice. People are numbered from 0,
/// in the order in which they first say more than a word.
pub fn group(utterances: &[Utterance]) -> Vec<Option<usize>> {
    let chosen = choose(utterances, &people(utterances));
    let spoken = || utterances.iter().zip(&chosen).filter_map(|(it, &person)| Some((it, person?)));
    let mut numbers = HashMap::new();
    for (_, person) in
        spoken().filter(|(it, _)| it.seconds_alone() >= SOLID_SECONDS).chain(spoken())
    {
        let next = numbers.len();
        numbers.entry(person).or_insert(next);
    }
    chosen.iter().map(|person| Some(numbers[&(*person)?])).collect()
}

/// A number for each utterance that changes where the voice does, and says no more. The segmentation
/// model tells voices apart only within a window, so each window is taken to go on with the last.
pub fn without_model(utterances: &[Utterance]) -> Vec<usize> {
    let (mut numbers, mut voices) = (Vec::new(), HashMap::new());
    for window in utterances.chunk_by(|a, b| a.hint.0 == b.hint.0) {
        voices.insert(window[0].hint, numbers.last().copied().unwrap_or_default());
        for utterance in window {
            numbers.push(*voices.entry(utterance.hint).or_insert(numbers.len()));
        }
    }
    numbers
}

/// Joins the utterances of each of `people` into turns, in order of start.
pub fn turns(utterances: &[Utterance], people: &[Option<usize>]) -> Vec<SpeakerTurn> {
    let spoken = utterances.iter().zip(people).filter_map(|(it, &person)| Some((it, person?)));
    let mut turns: Vec<SpeakerTurn> = Vec::new();
    let mut latest_start = Samples::ZERO;
    for (Utterance { range, .. }, speaker) in spoken {
        match turns.iter_mut().rfind(|turn| turn.speaker == speaker).map(|turn| &mut turn.range) {
            Some(last) if range.start < last.end + MIN_PAUSE && latest_start <= last.end => {
                last.end = last.end.max(range.end);
            }
            _ => turns.push(SpeakerTurn { range: range.clone(), speaker }),
        }
        latest_start = range.start;
    }
    turns
}

/// Each utterance's place in `people`, or None where nothing is known of its voice.
fn choose(utterances: &[Utterance], people: &[Group]) -> Vec<Option<usize>> {
    let own = |utterance: &Utterance| {
        let seconds = utterance.seconds_alone().max(MIXED_SECONDS);
        utterance.voiceprint.as_ref().map_or(Group::EMPTY, |it| Group::of(it, seconds))
    };
    let mut hinted = HashMap::new();
    for utterance in utterances {
        hinted.entry(utterance.hint).or_insert(Group::EMPTY).add(&own(utterance));
    }
    let evidence = Vec::from_iter(utterances.iter().map(|utterance| {
        let (own, hinted) = (own(utterance), &hinted[&utterance.hint]);
        let weigh = |it: &Group| own.seconds * it.cosine(&own) + HINT_SECONDS * it.cosine(hinted);
        Vec::from_iter(people.iter().filter(|_| hinted.seconds > 0.0).map(weigh))
    }));

    // The clearest choose first, so that a voice under another has to be somebody else's.
    let clarity = |index: usize| evidence[index].iter().copied().fold(f32::MIN, f32::max);
    let mut order = Vec::from_iter(0..utterances.len());
    order.sort_by(|&a, &b| clarity(b).total_cmp(&clarity(a)));
    let mut chosen: Vec<Option<usize>> = vec![None; utterances.len()];
    for index in order {
        let mut left = evidence[index].clone();
        for other in index.saturating_sub(NEIGHBOURS)..(index + NEIGHBOURS).min(utterances.len()) {
            if let Some(busy) = chosen[other].and_then(|person| left.get_mut(person)) {
                *busy -= BUSY * covered(&utterances[index].range, &utterances[other].range);
            }
        }
        chosen[index] = (0..left.len()).max_by(|&a, &b| left[a].total_cmp(&left[b]));
    }
    chosen
}

/// The share of `range` that lies in `other`.
fn covered(range: &Range<Samples>, other: &Range<Samples>) -> f32 {
    let shared = range.end.min(other.end) - range.start.max(other.start);
    shared.0.max(0) as f32 / (range.end - range.start).0.max(1) as f32
}
