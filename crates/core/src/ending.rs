//! How a meeting ends: by a person or the retention limit, then minutes, then deletion.

use serde::{Deserialize, Serialize};

use crate::{
    Durations, Generation, ImportStage, Meeting, MeetingState, Millis, Refusal, Samples, Stop,
    Timestamp, Track, slack,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub at: Timestamp,
    /// The minutes wait for announced chunks until then.
    pub wait_until: Timestamp,
    pub stage: Stage,
    /// Deletion waits until then.
    pub keep_until: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// The rest of the transcript, then the minutes. Late audio leads back here.
    Writing,
    MinutesFailed,
    /// Every stored chunk has its text, and the minutes are written.
    DeletingAudio,
    Finished,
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

    /// Tries again whatever failed for good.
    pub fn retry(&mut self) {
        self.captures.iter_mut().for_each(|capture| capture.track.retry_failed());
        self.retry_import();
        self.advance(Stage::MinutesFailed, Stage::Writing);
    }

    /// The owner has the audio deleted now. Where work has failed, that gives it up, and minutes are
    /// written from the rest.
    pub fn give_up_audio(&mut self, clock: Timestamp) -> Result<(), Refusal> {
        let tracks = self.captures.iter().map(|capture| &capture.track);
        let gave_up = tracks.flat_map(Track::failed_or_abandoned).next().is_some();
        match self.state() {
            _ if self.import_stage() == Some(ImportStage::Failed) => {
                return Err(Refusal::ImportConflict);
            }
            MeetingState::Failed | MeetingState::Done => {}
            MeetingState::Processing if gave_up => return Ok(()),
            _ => return Err(Refusal::NotFailed),
        }
        self.captures.iter_mut().for_each(|capture| capture.track.abandon_failed());
        self.advance(Stage::MinutesFailed, Stage::DeletingAudio);
        if let Some(ending) = &mut self.ending {
            ending.keep_until = Some(ending.keep_until.map_or(clock, |until| until.min(clock)));
        }
        Ok(())
    }

    /// Forgets everything but the id. The audio follows by the usual deletion.
    pub fn delete(&mut self, clock: Timestamp) {
        self.deleted = true;
        self.title.clear();
        self.captures.clear();
        (self.import, self.regenerate, self.unannounced) = (None, None, None);
        let stage = Stage::DeletingAudio;
        self.ending = Some(Ending { at: clock, wait_until: clock, stage, keep_until: None });
    }

    /// The audio stays for `keep` after the end. That is settled once, so new minutes neither
    /// lengthen it nor undo the owner's deletion.
    pub fn minutes_written(&mut self, keep: Millis) {
        self.regenerate = None;
        if let Some(ending) = &mut self.ending {
            let kept = keep > Millis::ZERO && self.stored > Samples::ZERO;
            ending.keep_until = ending.keep_until.or(kept.then_some(ending.at + keep));
        }
        self.advance(Stage::Writing, Stage::DeletingAudio);
    }

    pub fn minutes_failed(&mut self) {
        self.advance(Stage::Writing, Stage::MinutesFailed);
    }

    /// Starts deleting audio, if it is time to: every object of the returned generation or an
    /// older one may go, whether or not a chunk names it.
    ///
    /// Each chunk admitted so far has its text. An upload that is under way finds, as it commits,
    /// that its generation is retired and writes its object again, so deletion cannot race it.
    pub fn retire_generation(&mut self, clock: Timestamp) -> Option<Generation> {
        let deleting = matches!(self.stage(), Some(Stage::DeletingAudio | Stage::Finished));
        if !deleting || self.audio_until(clock).is_some() {
            return None;
        }
        let retired = self.generation;
        self.generation.0 += 1;
        Some(retired)
    }

    /// `left` is the audio that arrived after deletion `began`.
    pub fn audio_deleted(&mut self, began: Timestamp, left: Samples) {
        self.uploads_until.take_if(|until| *until <= began);
        self.stored = left;
        if left == Samples::ZERO {
            self.advance(Stage::DeletingAudio, Stage::Finished);
        }
    }

    pub(crate) fn reopen_processing(&mut self, clock: Timestamp, durations: &Durations) {
        if let Some(ending) = &mut self.ending {
            ending.stage = Stage::Writing;
            ending.wait_until = clock + durations.end_wait_ms;
        }
    }

    pub(crate) fn end_at(&mut self, at: Timestamp, clock: Timestamp, durations: &Durations) {
        self.close_open_capture(Stop::MeetingEnded, clock);
        let wait_until = clock + durations.end_wait_ms;
        self.ending = Some(Ending { at, wait_until, stage: Stage::Writing, keep_until: None });
    }

    /// An End that waited in an outbox must not stop a newer recording.
    fn resumed_since(&self, at: Timestamp) -> bool {
        let (newest, open) = (self.newest_capture(), self.open_capture());
        newest.is_some_and(|newest| at + slack(Samples::ZERO) < newest.started_at)
            || open.is_some_and(|open| at + slack(open.track.end()) < open.heard_until())
    }

    fn advance(&mut self, from: Stage, to: Stage) {
        if let Some(ending) = self.ending.as_mut().filter(|ending| ending.stage == from) {
            ending.stage = to;
        }
    }
}
