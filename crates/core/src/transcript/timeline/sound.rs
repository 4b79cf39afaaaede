//! Whose audio is heard at each moment of the timeline.

use std::ops::Range;

use rangemap::RangeMap;

use super::Layout;
use crate::{Capture, CaptureId, Samples};

/// A stretch of one capture's audio, and the position `at` which it is played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub capture: CaptureId,
    pub range: Range<Samples>,
    pub at: Samples,
}

impl Layout<'_> {
    /// The audio of the whole timeline, in order. Where captures overlap, only the one that started
    /// later is heard.
    pub fn sources(&self) -> Vec<Source> {
        let mut heard = RangeMap::new();
        for (capture, place) in self.captures() {
            let offset = place.start.samples();
            let runs = capture.track.audio().map(|run| offset + run.start..offset + run.end);
            heard.extend(runs.map(|at| (at, (capture.id, offset))));
        }
        let source = |(at, (capture, offset)): (Range<Samples>, _)| Source {
            capture,
            range: at.start - offset..at.end - offset,
            at: at.start,
        };
        heard.into_iter().map(source).collect()
    }
}

impl Capture {
    /// The audio of this capture alone, in order.
    pub fn sources(&self) -> Vec<Source> {
        let source = |range: Range<Samples>| Source { capture: self.id, at: range.start, range };
        self.track.audio().map(source).collect()
    }
}
