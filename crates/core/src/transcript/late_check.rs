//! Checking text that was written while no witness could be had. People have read it by then, and
//! may have corrected it.

use std::ops::Range;

use super::carry_over::shares_time;
use crate::{CaptureId, Findings, Meeting, Pass, Refusal, Samples, Speech, Step, Wordless};

impl Meeting {
    /// Whether all of `range` still waits for its check.
    pub fn awaits_check(&self, capture: CaptureId, range: &Range<Samples>) -> bool {
        self.capture(capture).is_ok_and(|it| it.track.text.unchecked.gaps(range).next().is_none())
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
        let mut changed = Vec::new();
        for row in old.iter().filter(|row| !row.corrected && !row.text.is_empty()) {
            let is_same = |(at, text): &(Range<Samples>, String)| {
                *text == row.text && at.start < row.range.end && row.range.start < at.end
            };
            let same = spoken.iter().position(is_same).map(|index| spoken.remove(index).0);
            let is_inside = range.start <= row.range.start && row.range.end <= range.end;
            changed.extend(match same {
                _ if !is_inside => None,
                Some(range) => (range != row.range).then(|| Speech { range, ..row.clone() }),
                None => Some(Speech { text: String::new(), ..row.clone() }),
            });
        }
        let is_settled = |range: &Range<Samples>| {
            old.iter().any(|row| row.corrected && shares_time(&row.range, range))
        };
        spoken.retain(|(range, _)| !is_settled(range));
        findings.wordless.retain(|wordless| !is_settled(&wordless.range));
        self.checked(Pass::First, capture, range, findings)?;

        if !spoken.is_empty() || changed.iter().any(|row| row.text.is_empty()) {
            self.set_minutes_step(Step::Due);
        }
        changed.extend(self.number_speech(Pass::First, capture, spoken));
        self.edition += i64::from(!changed.is_empty());
        Ok(changed)
    }

    /// The witness cannot get through this audio, so the owner has to listen to it instead.
    pub fn check_failed(
        &mut self,
        capture: CaptureId,
        range: Range<Samples>,
    ) -> Result<(), Refusal> {
        let wordless = vec![Wordless { range: range.clone(), voice: Samples::ZERO }];
        self.checked(Pass::First, capture, range, Findings { voice: Samples::ZERO, wordless })
    }
}
