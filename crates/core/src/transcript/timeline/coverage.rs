//! What each moment of the timeline has: text, audio, or nothing.

use std::ops::Range;

use rangemap::{RangeMap, RangeSet};

use super::{Layout, layout::Place};
use crate::{Millis, Pass, Row, RowId, RowKind, Samples, Totals, UnrecordedCause};

/// The kinds of row other than speech, as they are named in ids.
pub(super) const GAP_KINDS: [&str; 3] = ["unrecorded", "untranscribed", "pause"];

pub(super) struct Coverage {
    /// No capture has audio here. The cause is that of the capture which started last.
    unrecorded: RangeMap<Millis, UnrecordedCause>,
    /// Some capture's audio has no text; `true` where that failed.
    untranscribed: RangeMap<Millis, bool>,
    /// They have ids of their own, since people act on them one by one.
    pub unclear: Vec<Row>,
}

impl Layout<'_> {
    pub(super) fn coverage(&self) -> Coverage {
        let (mut unrecorded, mut untranscribed) = (RangeMap::new(), RangeMap::new());
        for place in &self.places {
            let track = &place.capture.track;
            // Such a capture is its meeting's only one, so its times are the timeline's.
            if let Some(file) = &track.from_file {
                unrecorded.extend(file.unrecorded.iter().cloned());
                untranscribed.extend(file.untranscribed.iter().map(|range| (range.clone(), true)));
                continue;
            }
            let tail = place.range.start + track.end().millis()..place.range.end;
            let holes = track.holes().map(|(hole, cause)| (place.locate(&hole), cause));
            let holes = holes.chain([(tail, place.capture.tail_cause())]);
            let lost = located(place, track.lost()).map(|lost| (lost, UnrecordedCause::Damaged));
            let holes = holes.chain(lost);
            unrecorded.extend(holes.filter(|(hole, _)| !hole.is_empty()));
            let pending = located(place, track.pending(Pass::First));
            untranscribed.extend(pending.map(|range| (range, false)));
        }
        let mut unclear = Vec::new();
        for place in &self.places {
            let track = &place.capture.track;
            let mut audio: RangeSet<_> = track.audio().collect();
            track.lost().for_each(|lost| audio.remove(lost));
            located(place, audio).for_each(|audio| unrecorded.remove(audio));
            let failed = located(place, track.text.failed.union(&track.text.abandoned));
            untranscribed.extend(failed.map(|range| (range, true)));
            unclear.extend(track.text.unclear.iter().map(|stretch| {
                let Range { start: start_ms, end: end_ms } = place.locate(&stretch.range);
                Row { id: stretch.id(), start_ms, end_ms, kind: self.meeting.unclear_kind(stretch) }
            }));
        }
        Coverage { unrecorded, untranscribed, unclear }
    }
}

impl Coverage {
    /// The rows of each of [`GAP_KINDS`], numbered in order.
    pub fn gap_rows(&self, layout: &Layout) -> [Vec<Row>; 3] {
        let unrecorded = self.unrecorded.iter();
        let untranscribed = self.untranscribed.iter();
        let pauses = layout.pauses.iter().map(|pause| {
            (pause.at..pause.at, RowKind::Pause { cause: pause.cause, duration_ms: pause.duration })
        });
        [
            number(0, unrecorded.map(|(at, &cause)| (at.clone(), RowKind::Unrecorded { cause }))),
            number(
                1,
                untranscribed.map(|(at, &failed)| (at.clone(), RowKind::untranscribed(failed))),
            ),
            number(2, pauses),
        ]
    }

    pub fn totals(&self, layout: &Layout, speech_rows: &[Row]) -> Totals {
        let speech = speech_rows.iter().map(|row| row.start_ms..row.end_ms);
        let speech: RangeSet<_> = speech.filter(|range| !range.is_empty()).collect();
        let length = |range: &Range<Millis>| range.end - range.start;
        let outside_speech = |range: &_| speech.gaps(range).map(|gap| length(&gap)).sum::<Millis>();

        let duration_ms = layout.duration();
        let speech_ms = speech.iter().map(length).sum();
        let unclear = self.unclear.iter().map(|row| row.start_ms..row.end_ms);
        let untranscribed = self.untranscribed.iter().map(|(at, _)| at.clone()).chain(unclear);
        let untranscribed: RangeSet<_> = untranscribed.filter(|at| !at.is_empty()).collect();
        let untranscribed_ms = untranscribed.iter().map(outside_speech).sum();
        let unrecorded_ms = self.unrecorded.iter().map(|(at, _)| outside_speech(at)).sum();
        Totals {
            duration_ms,
            speech_ms,
            untranscribed_ms,
            silence_ms: duration_ms - speech_ms - untranscribed_ms - unrecorded_ms,
            unrecorded_ms,
            paused_ms: layout.pauses.iter().map(|pause| pause.duration).sum(),
        }
    }
}

pub(super) fn gap_id(kind: usize, index: usize) -> RowId {
    RowId(format!("{}-{}", GAP_KINDS[kind], index + 1))
}

/// Ranges of a track on the timeline, less those too short to show in whole milliseconds.
pub(super) fn located(
    place: &Place,
    ranges: impl IntoIterator<Item = Range<Samples>>,
) -> impl Iterator<Item = Range<Millis>> {
    ranges.into_iter().map(|range| place.locate(&range)).filter(|range| !range.is_empty())
}

fn number(kind: usize, gaps: impl Iterator<Item = (Range<Millis>, RowKind)>) -> Vec<Row> {
    let row = |(index, (at, row_kind)): (usize, (Range<Millis>, RowKind))| Row {
        id: gap_id(kind, index),
        start_ms: at.start,
        end_ms: at.end,
        kind: row_kind,
    };
    gaps.enumerate().map(row).collect()
}
