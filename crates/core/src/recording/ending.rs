//! How a meeting ends: by a person, or by the retention limit.

use crate::{
    Capture, Durations, Ending, Event, FinalPass, Labelling, Meeting, MeetingState, Millis,
    PauseCause, Refusal, Samples, Step, Stop, Timestamp, slack,
};

impl Meeting {
    /// Ends the meeting as of `ended_ago`, when a person pressed End. Ending it again changes
    /// nothing.
    pub fn end(
        &mut self,
        ended_ago: Millis,
        clock: Timestamp,
        durations: &Durations,
    ) -> Result<(), Refusal> {
        if self.facts.ending.is_some() {
            return Ok(());
        }
        if self.facts.import.is_some() {
            return Err(Refusal::PartsMissing);
        }
        let at = self.now(clock) - ended_ago;
        if self.resumed_since(at) {
            return Err(Refusal::ResumedSince);
        }
        self.end_at(at, clock, durations);
        Ok(())
    }

    /// Whether it is paused although nobody asked for that.
    pub fn interrupted(&self) -> bool {
        // A recording that was over before the server heard of it arrives as backlog.
        let newest = self.newest_capture();
        let later = self.facts.captures.iter().filter(|capture| {
            capture.reason.is_some()
                && newest.is_none_or(|it| it.heard_until() < capture.started_at)
        });
        let cause = later.max_by_key(|it| it.started_at).or(newest).map(Capture::pause_cause);
        self.state() == MeetingState::Paused && cause == Some(PauseCause::Interrupted)
    }

    /// When its pause began, if it is paused. The sweep ends it some days after that.
    pub fn paused_since(&self) -> Option<Timestamp> {
        let live = self.facts.captures.iter().filter(|capture| !capture.backlog);
        let last_close = live.filter_map(|capture| capture.closed).map(|closed| closed.at).max();
        // A backlog meeting is dated when it was held, but its pause counts from its arrival.
        let arrived =
            self.facts.captures.first().map_or(self.facts.created_at, |first| first.signalled_at);
        (self.state() == MeetingState::Paused).then(|| last_close.unwrap_or(arrived))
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
            match self.facts.import {
                Some(_) => self.delete(clock),
                None => self.end_at(self.now(clock), clock, durations),
            }
        }
    }

    /// Deletes the meeting. Its id stays, and a job deletes its audio.
    pub fn delete(&mut self, clock: Timestamp) {
        self.cancel_retranscription();
        self.report(Event::Deleted);
        let facts = &mut self.facts;
        facts.deleted = true;
        facts.title.clear();
        facts.tags.clear();
        facts.captures.clear();
        facts.labelling = Labelling::default();
        (facts.indexing.due_since, facts.indexing.lacks_vectors) = (None, false);
        facts.final_pass = FinalPass::Off;
        facts.written_by.clear();
        (facts.event, facts.invitees) = (None, Vec::new());
        (facts.import, facts.template, facts.time_zone) = (None, None, None);
        (facts.regenerate, facts.unannounced, facts.held) = (false, None, None);
        facts.model_minutes = None;
        facts.ending = Some(Ending {
            at: clock,
            wait_until: clock,
            minutes: Step::Done,
            deletion: Step::Due,
            keep_until: Some(clock),
        });
    }

    /// Makes the minutes and the deletion due again, because audio has come after the end.
    pub(crate) fn reopen_processing(&mut self, clock: Timestamp, durations: &Durations) {
        if let Some(ending) = &mut self.facts.ending {
            (ending.minutes, ending.deletion) = (Step::Due, Step::Due);
            ending.wait_until = clock + durations.end_wait_ms;
        }
    }

    pub(crate) fn end_at(&mut self, at: Timestamp, clock: Timestamp, durations: &Durations) {
        self.close_open_capture(Stop::MeetingEnded, clock);
        // The store may have lost sight of audio only for a while, so it gets one more look.
        self.tracks_mut().for_each(|track| track.damaged.clear());
        self.tracks_mut().for_each(|track| track.provisional.clear());
        self.facts.ending = Some(Ending {
            at,
            wait_until: clock + durations.end_wait_ms,
            minutes: Step::Due,
            deletion: Step::Due,
            keep_until: None,
        });
    }

    /// Whether recording went on after `at`. An End that waited in an outbox must not stop that.
    fn resumed_since(&self, at: Timestamp) -> bool {
        let (newest, open) = (self.newest_capture(), self.open_capture());
        newest.is_some_and(|newest| at + slack(Samples::ZERO) < newest.started_at)
            || open.is_some_and(|open| at + slack(open.track.end()) < open.heard_until())
    }
}
