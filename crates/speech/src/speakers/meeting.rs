//! The speakers of a meeting's rows, from all of its utterances.

use ieum_core::{
    CaptureId, Identities, Meeting, RememberedVoice, Samples, SpeakerId, Speech, StoredUtterance,
    Utterance, shares_time,
};

use super::{SpeakerTurn, attribute, group, turns, without_model};
use crate::Segment;

/// Stands for "nobody who is known" among a capture's turns, and so does any higher number.
const UNKNOWN: usize = u16::MAX as usize + 1;

/// What has been worked out for a meeting, and is not yet stored.
pub struct Labels {
    pub identities: Identities,
    /// The number and the speaker of each utterance that has another one than before.
    pub utterances: Vec<(i64, Option<SpeakerId>)>,
    /// Each row that has another speaker than before, or its parts if it is split.
    pub rows: Vec<Vec<Speech>>,
}

/// `utterances` are in order of start within each capture. `rows` are all that the meeting has ever
/// had, in order of number. This blocks, for longer as the meeting grows.
pub fn label_meeting(
    meeting: &Meeting,
    mut utterances: Vec<StoredUtterance>,
    rows: &[Speech],
    remembered: &[RememberedVoice],
) -> Labels {
    let started_at = |id| meeting.capture(id).map(|capture| capture.started_at).ok();
    utterances.sort_by_cached_key(|it| (started_at(it.capture), it.capture));
    let groups = group(&end_to_end(&utterances));
    let identities = meeting.identify(&utterances, &groups, remembered);

    let mut changed = Vec::new();
    for capture in meeting.captures() {
        let turns = turns_of(capture.id, &utterances, &identities, capture.lacks_voiceprints());
        let unheard = meeting.unheard(capture);
        let own = || rows.iter().filter(|row| row.capture == capture.id);
        let replaced = Vec::from_iter(own().filter(|row| row.assigned && row.text.is_empty()));
        let current =
            own().filter(|row| row.number > meeting.speech_discarded() && !row.gave_way());
        for row in current.filter(|row| !row.assigned) {
            let turns = if unheard.overlaps(&row.range) { &[][..] } else { &turns };
            let parts = label_row(meeting, row, turns, &replaced);
            changed.extend((parts[..] != *std::slice::from_ref(row)).then_some(parts));
        }
    }
    let moved = utterances.iter().zip(&identities.speakers).filter(|(it, now)| it.speaker != **now);
    let utterances = moved.map(|(it, now)| (it.number, *now)).collect();
    Labels { identities, utterances, rows: changed }
}

/// As if the captures were one recording, with a long pause between any two.
fn end_to_end(utterances: &[StoredUtterance]) -> Vec<Utterance> {
    let (mut all, mut offset) = (Vec::new(), Samples::ZERO);
    for own in utterances.chunk_by(|a, b| a.capture == b.capture) {
        all.extend(own.iter().map(|StoredUtterance { utterance, .. }| Utterance {
            range: offset + utterance.range.start..offset + utterance.range.end,
            hint: (offset + utterance.hint.0, utterance.hint.1),
            ..utterance.clone()
        }));
        offset = all.last().map_or(offset, |last| last.range.end) + Samples::seconds(60);
    }
    all
}

/// Their `speaker` is a [`SpeakerId`]'s number, or [`UNKNOWN`] and above.
fn turns_of(
    capture: CaptureId,
    utterances: &[StoredUtterance],
    identities: &Identities,
    lacks_voiceprints: bool,
) -> Vec<SpeakerTurn> {
    let own = utterances.iter().zip(&identities.speakers).filter(|(it, _)| it.capture == capture);
    let (own, speakers): (Vec<_>, Vec<_>) = own.map(|(it, id)| (it.utterance.clone(), *id)).unzip();
    let known = speakers.iter().map(|id| identities.resolve((*id)?).map(|id| usize::from(id.0)));
    let unknown = without_model(&own).into_iter();
    let unknown = unknown.map(|voice| lacks_voiceprints.then_some(UNKNOWN + voice));
    turns(&own, &Vec::from_iter(known.zip(unknown).map(|(known, unknown)| known.or(unknown))))
}

/// `replaced` are the rows that a person gave to somebody, and that have since lost their words,
/// as to a new transcript. Their time stays that speaker's.
fn label_row(
    meeting: &Meeting,
    row: &Speech,
    turns: &[SpeakerTurn],
    replaced: &[&Speech],
) -> Vec<Speech> {
    let mut overruled = None;
    for old in replaced.iter().filter(|old| shares_time(&old.range, &row.range)) {
        let all = overruled.unwrap_or_else(|| match turns {
            [] => vec![SpeakerTurn { range: row.range.clone(), speaker: UNKNOWN }],
            turns => turns.to_vec(),
        });
        let id = old.speaker.and_then(|id| meeting.resolve_speaker(id));
        let speaker = id.map_or(UNKNOWN, |id| id.0.into());
        overruled = Some(overrule(all, SpeakerTurn { range: old.range.clone(), speaker }));
    }

    let (start, end, text) = (row.range.start, row.range.end, row.text.clone());
    let segment = Segment { start, end, text, sure: true };
    let parts = attribute(vec![segment], overruled.as_deref().unwrap_or(turns));
    let part = |(segment, speaker): (Segment, Option<usize>)| Speech {
        range: segment.start..segment.end,
        text: segment.text,
        speaker: speaker.and_then(|number| number.try_into().ok()).map(SpeakerId),
        ..row.clone()
    };
    let parts = Vec::from_iter(parts.into_iter().map(part));
    if meeting.may_split(row) {
        return parts;
    }
    let longest = parts.iter().max_by_key(|part| part.range.end - part.range.start);
    vec![Speech { speaker: longest.and_then(|part| part.speaker), ..row.clone() }]
}

/// The `turns` with nobody but the `chosen` speaker in its time.
fn overrule(turns: Vec<SpeakerTurn>, chosen: SpeakerTurn) -> Vec<SpeakerTurn> {
    let outside = |SpeakerTurn { range, speaker }| {
        let before = range.start..range.end.min(chosen.range.start);
        let after = range.start.max(chosen.range.end)..range.end;
        [before, after].map(|range| SpeakerTurn { range, speaker })
    };
    let mut turns = Vec::from_iter(turns.into_iter().flat_map(outside));
    turns.retain(|turn| !turn.range.is_empty());
    turns.push(chosen);
    turns.sort_by_key(|turn| turn.range.start);
    turns
}
