//! Checking text that was written while no witness could be had. People have read it by then, and
//! may have corrected it.

use std::ops::Range;

use super::speech::shares_time;
use crate::{CaptureId, Findings, Meeting, Pass, Refusal, Samples, Speech, Step, Wordless};

impl Meeting {
    /// Whether all of `range` still waits for its check.
    pub fn awaits_check(&self, capture: CaptureId, range: &Range<Samples>) -> bool {
        self.capture(capture).is_ok_and(|it| it.track.text.unchecked.gaps(range).next().is_none())
    }

    /// Records that the engine was not sure of the text in `range`, for a late check to go by.
    pub fn doubted(
        &mut self,
        pass: Pass,
        capture: CaptureId,
        range: Range<Samples>,
    ) -> Result<(), Refusal> {
        if !range.is_empty() {
            self.capture_mut(capture)?.track.progress_mut(pass).unsure.insert(range);
        }
        Ok(())
    }

    /// Whether the engine was not sure of an unchecked row. Such a row is removed if the check
    /// finds no voice under it.
    pub fn is_doubted(&self, row: &Speech) -> bool {
        self.capture(row.capture).is_ok_and(|it| it.track.text.unsure.overlaps(&row.range))
    }

    /// The check has made `spoken` of the rows that reach into `range`, which are `old`. Returns the
    /// rows that are new or changed. What a person wrote or removed stays as it is.
    pub fn checked_late(
        &mut self,
        capture: CaptureId,
        range: Range<Samples>,
        old: &[Speech],
        mut spoken: Vec<(Range<Samples>, String)>,
        mut findings: Findings,
    ) -> Result<Vec<Speech>, Refusal> {
        let (mut changed, mut unconfirmed) = (Vec::new(), Vec::new());
        for row in old.iter().filter(|row| !row.corrected && !row.text.is_empty()) {
            let is_same = |(at, text): &(Range<Samples>, String)| {
                *text == row.text && at.start < row.range.end && row.range.start < at.end
            };
            match spoken.iter().position(is_same).map(|index| spoken.remove(index).0) {
                // A row that reaches out of the range is left what lies outside, to be judged there.
                None if range.start <= row.range.start && range.end < row.range.end => {
                    changed.push(Speech { range: range.end..row.range.end, ..row.clone() });
                }
                _ if row.range.start < range.start || range.end < row.range.end => {}
                Some(at) if at == row.range => {}
                Some(range) => changed.push(Speech { range, ..row.clone() }),
                None => unconfirmed.push(row),
            }
        }

        // New words that run across a person's row cannot be cut, so what they add is left unclear.
        let theirs = || old.iter().filter(|row| row.corrected);
        let crossing =
            spoken.extract_if(.., |(at, _)| theirs().any(|row| shares_time(&row.range, at)));
        let crossing =
            Vec::from_iter(crossing.map(|(range, _)| Wordless { voice: Samples::ZERO, range }));
        // An old row stays there, unless some of its words are among the new ones.
        unconfirmed.retain(|row| {
            !crossing.iter().any(|it| shares_time(&it.range, &row.range))
                || spoken.iter().any(|(at, _)| shares_time(at, &row.range))
        });
        let standing = || old.iter().filter(|row| !unconfirmed.contains(row));
        let wordless = findings.wordless.iter().flat_map(|it| it.outside(theirs()));
        findings.wordless =
            wordless.chain(crossing.iter().flat_map(|it| it.outside(standing()))).collect();

        self.capture_mut(capture)?.track.text.amended |=
            !spoken.is_empty() || !unconfirmed.is_empty();
        self.finish_check(capture, range, findings)?;
        changed.extend(
            unconfirmed.into_iter().map(|row| Speech { text: String::new(), ..row.clone() }),
        );
        changed.extend(self.number_speech(Pass::First, capture, spoken));
        self.facts.edition += i64::from(!changed.is_empty());
        Ok(changed)
    }

    /// Records that `range` cannot be checked. It becomes an unclear stretch, so that the owner
    /// listens to it instead.
    pub fn check_failed(
        &mut self,
        capture: CaptureId,
        range: Range<Samples>,
    ) -> Result<(), Refusal> {
        let wordless = vec![Wordless { range: range.clone(), voice: Samples::ZERO }];
        self.finish_check(capture, range, Findings { voice: Samples::ZERO, wordless })
    }

    fn finish_check(
        &mut self,
        capture: CaptureId,
        range: Range<Samples>,
        findings: Findings,
    ) -> Result<(), Refusal> {
        self.checked(Pass::First, capture, range, findings)?;
        if !self.is_unchecked() && self.tracks().any(|track| track.text.amended) {
            self.tracks_mut().for_each(|track| track.text.amended = false);
            self.set_minutes_step(Step::Due);
        }
        Ok(())
    }
}
