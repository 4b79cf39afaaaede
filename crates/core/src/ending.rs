//! How a meeting ends: by a person, or by the retention limit.

use crate::{Durations, Meeting, Millis, Refusal, Samples, Step, Stop, Timestamp, slack};

/// An ended meeting's time, and the state of the steps that follow its transcript.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub at: Timestamp,
    /// The minutes and the deletion wait for announced chunks until then.
    pub wait_until: Timestamp,
    pub minutes: Step,
    pub deletion: Step,
    /// Deletion waits until then. It is settled once the transcript is complete.
    pub keep_until: Option<Timestamp>,
}

impl Meeting {
    pub fn end(
        &mut self,
        ended_ago: Millis,
        clock: Timestamp,
        durations: &Durations,
    ) -> Result<(), Refusal> {
        if self.ending.is_some() {
            return Ok(());
        }
        if self.import.is_some() {
            return Err(Refusal::PartsMissing);
        }
        let at = self.now(clock) - ended_ago;
        if self.resumed_since(at) {
            return Err(Refusal::ResumedSince);
        }
        self.end_at(at, clock, durations);
        Ok(())
    }

    /// Closes a capture that has long been silent, which leaves the meeting paused, and ends a
    /// meeting that has been paused past the retention limit. Of a file that never arrived
    /// whole, nothing can be made, so its meeting goes.
    pub fn sweep(&mut self, clock: Timestamp, durations: &Durations) {
        let silent = self.open_capture().map(|capture| clock - capture.signalled_at);
        if silent.is_some_and(|silent| silent >= durations.interrupt_after_ms) {
            self.close_open_capture(Stop::CaptureClosed, clock);
        }
        if self.paused_since().is_some_and(|since| clock - since >= durations.paused_retention_ms) {
            match self.import {
                Some(_) => self.delete(clock),
                None => self.end_at(self.now(clock), clock, durations),
            }
        }
    }

    /// Its owner has left the workspace. Nobody could end it now, and it would keep them from
    /// starting another.
    pub fn owner_left(&mut self, clock: Timestamp, durations: &Durations) {
        if self.ending.is_none() && self.import.is_none() {
            self.end_at(self.now(clock), clock, durations);
        }
    }

    /// Forgets everything but the id. The audio follows by the usual deletion.
    pub fn delete(&mut self, clock: Timestamp) {
        self.deleted = true;
        self.title.clear();
        self.captures.clear();
        (self.import, self.retranscription, self.template) = (None, None, None);
        (self.regenerate, self.unannounced) = (false, None);
        self.ending = Some(Ending {
            at: clock,
            wait_until: clock,
            minutes: Step::Done,
            deletion: Step::Due,
            keep_until: Some(clock),
        });
    }

    /// Audio has come after the end, and goes through every step in its turn.
    pub(crate) fn reopen_processing(&mut self, clock: Timestamp, durations: &Durations) {
        if let Some(ending) = &mut self.ending {
            (ending.minutes, ending.deletion) = (Step::Due, Step::Due);
            ending.wait_until = clock + durations.end_wait_ms;
        }
    }

    pub(crate) fn end_at(&mut self, at: Timestamp, clock: Timestamp, durations: &Durations) {
        self.close_open_capture(Stop::MeetingEnded, clock);
        // The store may have lost sight of audio only for a while, so it gets one more look.
        self.tracks_mut().for_each(|track| track.damaged.clear());
        self.ending = Some(Ending {
            at,
            wait_until: clock + durations.end_wait_ms,
            minutes: Step::Due,
            deletion: Step::Due,
            keep_until: None,
        });
    }

    /// An End that waited in an outbox must not stop a newer recording.
    fn resumed_since(&self, at: Timestamp) -> bool {
        let (newest, open) = (self.newest_capture(), self.open_capture());
        newest.is_some_and(|newest| at + slack(Samples::ZERO) < newest.started_at)
            || open.is_some_and(|open| at + slack(open.track.end()) < open.heard_until())
    }
}
