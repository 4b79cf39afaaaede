//! Stored text on the timeline, and whose text shows where two captures heard the same time.

use std::{collections::HashMap, ops::Range};

use rangemap::RangeSet;

use super::{Layout, coverage::located};
use crate::{CaptureId, Millis, Row, RowId, RowKind, Samples, slack};

/// What was said in a stretch of a capture's track.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Speech {
    /// Counts from 1 within the meeting, in the order of commit.
    pub number: i64,
    pub capture: CaptureId,
    pub range: Range<Samples>,
    pub text: String,
}

/// What one capture made of its audio, on the timeline.
struct Heard {
    transcribed: RangeSet<Millis>,
    speech: RangeSet<Millis>,
}

impl Layout<'_> {
    /// Returns the rows to show, and the ids of those left out because a later capture has them.
    pub(super) fn speech_rows(&self, speech: Vec<Speech>) -> (Vec<Row>, Vec<RowId>) {
        let mut by_capture: HashMap<CaptureId, Vec<Speech>> = HashMap::new();
        for speech in speech {
            by_capture.entry(speech.capture).or_default().push(speech);
        }

        let (mut shown, mut left_out) = (Vec::new(), Vec::new());
        let mut later: Vec<Heard> = Vec::new();
        for place in self.places.iter().rev() {
            let own = by_capture.remove(&place.capture.id).unwrap_or_default();
            let heard = Heard {
                transcribed: located(place, place.capture.track.transcribed().clone()).collect(),
                speech: located(place, own.iter().map(|speech| speech.range.clone())).collect(),
            };
            for Speech { number, range, text, .. } in own {
                let (id, at) = (RowId::speech(number), place.locate(&range));
                if later.iter().any(|heard| heard.has(&at, &range)) {
                    left_out.push(id);
                } else {
                    let kind = RowKind::Speech { text };
                    shown.push(Row { id, start_ms: at.start, end_ms: at.end, kind });
                }
            }
            later.push(heard);
        }
        (shown, left_out)
    }

    /// The transcribed audio that lies where captures overlap. While this stays the same, no row
    /// is newly left out.
    pub(super) fn contested(&self) -> Vec<Range<Millis>> {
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
        let transcribed = self.places.iter().flat_map(|place| {
            let own: RangeSet<_> =
                located(place, place.capture.track.transcribed().clone()).collect();
            &own & &overlaps
        });
        transcribed.collect()
    }
}

impl Heard {
    /// Two devices' clocks may be off by the slack. A row is only left out if this capture heard
    /// all the time that it could be in, so a sentence may show twice but never goes missing.
    fn has(&self, row: &Range<Millis>, position: &Range<Samples>) -> bool {
        let around = row.start - slack(position.start)..row.end + slack(position.end);
        self.speech.overlaps(row) && self.transcribed.gaps(&around).next().is_none()
    }
}
