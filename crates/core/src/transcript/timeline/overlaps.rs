//! Stored text on the timeline, and whose text shows where two captures heard the same time.

use std::{collections::HashMap, ops::Range};

use rangemap::RangeSet;

use super::{Layout, coverage::located};
use crate::{CaptureId, Millis, Row, RowId, RowKind, Speech, has_words, slack};

/// One capture's stretch of the timeline, and its rows in order.
struct CaptureRows {
    range: Range<Millis>,
    rows: Vec<Row>,
}

impl Layout<'_> {
    /// Returns the rows to show, and the ids of those left out: a person has removed them, or a
    /// later capture has the same words.
    pub(super) fn speech_rows(&self, speech: Vec<Speech>) -> (Vec<Row>, Vec<RowId>) {
        let mut by_capture: HashMap<CaptureId, Vec<Speech>> = HashMap::new();
        for speech in speech {
            by_capture.entry(speech.capture).or_default().push(speech);
        }

        let (mut later, mut left_out) = (Vec::<CaptureRows>::new(), Vec::new());
        for place in self.places.iter().rev() {
            let mut own = by_capture.remove(&place.capture.id).unwrap_or_default();
            own.sort_by_key(|speech| speech.range.start);
            let mut rows = Vec::new();
            // Those that start after its last row cannot have its words, and they are most.
            let end = own.iter().map(|speech| place.locate(&speech.range).end).max();
            let beside =
                &later[later.partition_point(|it| end.is_none_or(|end| end <= it.range.start))..];
            for Speech { number, range, text, speaker, .. } in own {
                let (id, at) = (RowId::speech(number), place.locate(&range));
                let slack = slack(range.start);
                if text.is_empty() || beside.iter().any(|it| it.has(&text, &at, slack)) {
                    left_out.push(id);
                } else {
                    let kind = RowKind::Speech { text, speaker };
                    rows.push(Row { id, start_ms: at.start, end_ms: at.end, kind });
                }
            }
            later.push(CaptureRows { range: place.range.clone(), rows });
        }
        (later.into_iter().flat_map(|it| it.rows).collect(), left_out)
    }

    /// The transcribed audio that lies where captures overlap. While this stays the same, no row
    /// is newly left out.
    pub(super) fn transcribed_overlaps(&self) -> Vec<Range<Millis>> {
        let overlaps = self.overlaps();
        let transcribed = self.places.iter().flat_map(|place| {
            let own: RangeSet<_> =
                located(place, place.capture.track.text.transcribed.clone()).collect();
            &own & &overlaps
        });
        transcribed.collect()
    }

    /// Whether one of these rows lies where captures overlap. Its words may then hide another row,
    /// or be hidden by one, which cannot be judged from these rows alone.
    pub(super) fn any_in_overlap(&self, rows: &[Speech]) -> bool {
        let overlaps = self.overlaps();
        let is_in_overlap = |row: &Speech| {
            self.locate(row).is_some_and(|at| {
                overlaps.iter().any(|overlap| overlap.start <= at.end && at.start <= overlap.end)
            })
        };
        !overlaps.is_empty() && rows.iter().any(is_in_overlap)
    }

    /// Where more than one capture was recording, and as far beyond as their clocks may differ.
    fn overlaps(&self) -> RangeSet<Millis> {
        let mut overlaps = RangeSet::new();
        let (mut reach, mut margin) = (Millis::ZERO, Millis::ZERO);
        for place in &self.places {
            let overlap = place.range.start..place.range.end.min(reach);
            if !overlap.is_empty() {
                overlaps.insert(overlap.start..overlap.end + margin);
            }
            reach = reach.max(place.range.end);
            margin = margin.max(slack(place.capture.track.end()));
        }
        overlaps
    }
}

impl CaptureRows {
    /// Whether it was recording at `at`, and has these very words there. Two devices' clocks may
    /// be off by the `slack`.
    fn has(&self, text: &str, at: &Range<Millis>, slack: Millis) -> bool {
        if at.end <= self.range.start || self.range.end <= at.start {
            return false;
        }
        let near = |row: &&Row| row.start_ms < at.end + slack && at.start - slack < row.end_ms;
        has_words(self.rows.iter().filter(near).filter_map(Row::text), text)
    }
}
