//! Properties of the timeline, over random meetings with overlapping captures, holes and losses.

use std::{collections::BTreeMap, ops::Range};

use ieum_core::*;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use uuid::Uuid;

use crate::scene::*;

#[derive(Clone, Debug)]
enum Event {
    Open(CaptureId, i64),
    Chunk(CaptureId, Chunk),
    Close(CaptureId, CloseReason, i64, u32),
    Transcribe(CaptureId, Range<i64>, bool),
}

/// A capture's start, tail, and for each chunk: hole, length, whether it arrives, and its fate.
type Plan = (i64, i64, CloseReason, Vec<(i64, i64, bool, u8)>);

fn plans() -> impl Strategy<Value = Vec<Plan>> {
    let hole = prop_oneof![4 => Just(0), 1 => 1..5_i64];
    let chunks = prop::collection::vec((hole, 1..6_i64, prop::bool::weighted(0.9), 0..5_u8), 0..10);
    let reason = prop::sample::select(vec![CloseReason::Paused, CloseReason::Sleep]);
    prop::collection::vec((0..25_i64, 0..4_i64, reason, chunks), 1..5)
}

/// Each event, after those that it depends on.
fn chains(plans: &[Plan]) -> Vec<Vec<Event>> {
    let mut chains = Vec::new();
    for (index, (start, tail, reason, chunks)) in plans.iter().enumerate() {
        let id = CaptureId(Uuid::from_u128(index as u128));
        // No two captures start in the same second, since a tie goes by the order of opening.
        let open = Event::Open(id, 1000 - start * 4 - index as i64);
        let mut position = 0;
        for (seq, &(hole, length, arrives, fate)) in chunks.iter().enumerate() {
            let at = position + hole..position + hole + length;
            position = at.end;
            if arrives {
                let gap = (seq % 2 == 0).then_some(Gap::Microphone);
                let sent = Event::Chunk(id, Chunk { gap, ..chunk(seq as u32, at.clone()) });
                let heard = (fate > 0).then_some(Event::Transcribe(id, at, fate > 1));
                // Twice, as after a lost acknowledgement.
                chains.push(vec![open.clone(), sent.clone()]);
                chains.push([open.clone(), sent].into_iter().chain(heard).collect());
            }
        }
        chains.push(vec![open, Event::Close(id, *reason, position + tail, chunks.len() as u32)]);
    }
    chains
}

fn play(scene: &mut Scene, event: &Event) {
    match event.clone() {
        Event::Open(id, ago) => _ = scene.open(id, OpenMode::Backlog, ago).unwrap(),
        Event::Chunk(id, chunk) => _ = scene.send(id, chunk).unwrap(),
        Event::Close(id, reason, end, chunks) => scene.close(id, reason, Some((end, chunks))),
        Event::Transcribe(id, at, spoken) => {
            let text = format!("{id} at {}", at.start);
            let said = [(at.clone(), text.as_str())];
            scene.transcribe(id, at, if spoken { &said } else { &[] });
        }
    }
}

fn played(chains: &[Vec<Event>]) -> Scene {
    let mut scene = Scene::new();
    chains.iter().flatten().for_each(|event| play(&mut scene, event));
    scene
}

fn shuffled() -> impl Strategy<Value = (Vec<Vec<Event>>, Vec<Vec<Event>>)> {
    plans().prop_flat_map(|plans| (Just(chains(&plans)), Just(chains(&plans)).prop_shuffle()))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_order_of_arrival_gives_the_same_timeline((in_order, shuffled) in shuffled()) {
        let (first, second) = (played(&in_order), played(&shuffled));
        prop_assert_eq!(first.rows(), second.rows());
        prop_assert_eq!(first.timeline().totals, second.timeline().totals);
    }

    /// Counted second by second in real time, with none of the timeline's own arithmetic.
    #[test]
    fn every_moment_is_counted_once(plans in plans()) {
        let scene = played(&chains(&plans));
        let Timeline { rows, totals, .. } = scene.timeline();
        // For each covered second, the first that applies: 1 untranscribed, 2 heard, 3 unrecorded.
        let mut seconds = BTreeMap::<i64, u8>::new();
        for (index, (start, tail, _, chunks)) in plans.iter().enumerate() {
            let kinds = chunks.iter().flat_map(|&(hole, length, arrives, fate)| {
                let kind = if !arrives { 3 } else if fate == 0 { 1 } else { 2 };
                [vec![3; hole as usize], vec![kind; length as usize]].concat()
            });
            for (second, kind) in (start * 4 + index as i64..).zip(kinds.chain(vec![3; *tail as usize])) {
                seconds.entry(second).and_modify(|best| *best = kind.min(*best)).or_insert(kind);
            }
        }
        let mut expected = [0; 4];
        for (position, &kind) in (0..).zip(seconds.values()) {
            let at = Millis::seconds(position);
            let spoken = rows.iter().any(|row| row.text().is_some() && (row.start_ms..row.end_ms).contains(&at));
            expected[if spoken { 0 } else { kind as usize }] += 1000;
        }
        let counted = [totals.speech_ms, totals.untranscribed_ms, totals.silence_ms, totals.unrecorded_ms];
        prop_assert_eq!(counted.map(|millis| millis.0), expected);
        prop_assert_eq!(totals.duration_ms, Millis::seconds(seconds.len() as i64));
    }

    #[test]
    fn a_reader_who_applies_each_poll_has_the_timeline((_, chains) in shuffled(), every in 1..4_usize) {
        let (mut scene, mut cursor, mut held) = (Scene::new(), String::new(), BTreeMap::new());
        for chains in chains.chunks(every) {
            chains.iter().flatten().for_each(|event| play(&mut scene, event));
            let changes = scene.changes(&cursor);
            held.retain(|id, _| !changes.removed.contains(id));
            held.extend(changes.rows.into_iter().map(|row| (row.id.clone(), row)));
            cursor = changes.cursor;
            let whole: BTreeMap<_, _> = scene.timeline().rows.into_iter().map(|row| (row.id.clone(), row)).collect();
            prop_assert_eq!(&held, &whole);
        }
    }
}
