//! The step that deletes the audio: when it may, and what it has to leave.

use std::ops::Range;

use crate::{
    AudioState, CaptureId, Durations, Ending, Failure, Generation, Meeting, MeetingState, Millis,
    Refusal, Samples, Step, Timestamp, Track,
};

/// The longest that audio can be kept, which is ten years.
pub const MAX_KEEP_AUDIO_DAYS: u32 = 3650;

/// The plan for deleting a meeting's audio.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deletion {
    /// The meeting's next generation. Every object of an older one goes, named by a chunk or not.
    pub generation: Generation,
    /// The unclear stretches, which are copied into that generation first.
    pub keep: Vec<(CaptureId, Range<Samples>)>,
}

impl Meeting {
    /// Whether any of its audio is still stored, or may be.
    pub fn audio(&self) -> AudioState {
        let done = self.facts.ending.is_some_and(|ending| ending.deletion == Step::Done);
        if self.is_text_only() || (done && self.facts.stored_samples == Samples::ZERO) {
            AudioState::Deleted
        } else {
            AudioState::Kept
        }
    }

    /// When a finished meeting's audio will be deleted, if that lies in the future.
    pub fn audio_until(&self, clock: Timestamp) -> Option<Timestamp> {
        self.facts
            .ending?
            .keep_until
            .filter(|&until| clock < until && self.facts.stored_samples > Samples::ZERO)
    }

    /// Whether the store still holds all that was recorded.
    pub fn has_all_audio(&self) -> bool {
        self.facts.stored_samples > Samples::ZERO
            && self.facts.stored_samples == self.tracks().map(Track::length).sum()
    }

    /// Keeps this meeting's audio for `days` after its end, whatever its workspace chooses. It
    /// holds for what audio is left.
    pub fn keep_audio(&mut self, days: u32) -> Result<(), Refusal> {
        if let Some(ending) =
            self.facts.ending.as_mut().filter(|ending| ending.keep_until.is_some())
        {
            if days > 0 && self.facts.stored_samples == Samples::ZERO {
                return Err(Refusal::AudioDeleted);
            }
            ending.keep_until = Some(ending.at + Millis::days(days));
        }
        self.facts.keep_audio_days = Some(days);
        Ok(())
    }

    /// Applies the number of days that came with a request to end. Such a request may come late,
    /// from an outbox or as a retry, so after the end it can only keep the audio longer.
    pub fn keep_audio_at_end(&mut self, days: u32) -> Result<(), Refusal> {
        let is_longer = |ending: Ending| {
            days > self.facts.keep_audio_days.unwrap_or(0)
                && ending.keep_until.is_none_or(|until| until < ending.at + Millis::days(days))
        };
        if self.facts.ending.is_none_or(is_longer) { self.keep_audio(days) } else { Ok(()) }
    }

    /// Whether the transcript is complete and some audio has no date yet for its deletion; see
    /// [`Meeting::settle_retention`].
    pub fn awaits_retention(&self) -> bool {
        let undated = self.facts.ending.is_some_and(|ending| ending.keep_until.is_none())
            || (!self.is_unchecked() && self.unclear().any(|(_, stretch)| stretch.until.is_none()));
        undated && self.is_transcript_complete()
    }

    /// Sets the dates on which the audio goes. Each is set once, so that new minutes neither
    /// lengthen it nor undo the owner's deletion.
    pub fn settle_retention(
        &mut self,
        workspace_days: u32,
        clock: Timestamp,
        durations: &Durations,
    ) {
        let keep = Millis::days(self.facts.keep_audio_days.unwrap_or(workspace_days));
        if let Some(ending) = &mut self.facts.ending {
            // The end may be dated ahead of the clock, which is no reason to wait.
            let until = if keep == Millis::ZERO { clock } else { ending.at + keep };
            ending.keep_until.get_or_insert(until);
        }
        // Whether the fault is the engine's is judged once all of the voice is known.
        if self.is_unchecked() {
            return;
        }
        for stretch in self.tracks_mut().flat_map(|track| &mut track.text.unclear) {
            stretch.until.get_or_insert(clock + durations.paused_retention_ms);
        }
    }

    /// Has all of the audio deleted now, at the owner's wish. Failed work that needs the audio is
    /// given up, and minutes are written from the text that there is.
    pub fn give_up_audio(&mut self, clock: Timestamp) -> Result<(), Refusal> {
        let gave_up = self.tracks().any(|track| !track.text.abandoned.is_empty());
        match (self.state(), self.failure()) {
            (_, Some(Failure::Import)) => return Err(Refusal::ImportConflict),
            (_, Some(Failure::Minutes)) => self.set_minutes_step(Step::Done),
            (MeetingState::Failed | MeetingState::Done, _) => {}
            (MeetingState::Processing, _) if gave_up => return Ok(()),
            _ => return Err(Refusal::NotFailed),
        }
        let by_now = |until: Option<Timestamp>| Some(until.map_or(clock, |until| until.min(clock)));
        for track in self.tracks_mut() {
            track.heard = track.audio().collect();
            let text = &mut track.text;
            text.abandoned.extend(std::mem::take(&mut text.failed));
            text.unchecked.clear();
            text.unsure.clear();
            // The owner has accepted this text, so only later voice can fail the meeting.
            text.voice = Samples::ZERO;
            text.unclear.iter_mut().for_each(|stretch| stretch.until = by_now(stretch.until));
        }
        if let Some(ending) = &mut self.facts.ending {
            ending.keep_until = by_now(ending.keep_until);
        }
        Ok(())
    }

    /// The plan for deleting the audio, if it may be deleted now.
    pub fn plan_deletion(&self, clock: Timestamp) -> Option<Deletion> {
        if self.is_audio_needed() || clock < self.facts.ending?.keep_until? {
            return None;
        }
        let kept = self.unclear().filter(|(_, stretch)| stretch.is_kept_at(clock));
        let keep = Vec::from_iter(kept.map(|(capture, stretch)| (capture, stretch.range.clone())));
        // An attempt that died may have left copies in the next generation. With nothing to keep,
        // there may be no later deletion to find them, so that generation goes too.
        let generation = Generation(self.facts.generation.0 + if keep.is_empty() { 2 } else { 1 });
        Some(Deletion { generation, keep })
    }

    /// Moves the meeting to the plan's generation. Once that is committed, the older objects may be
    /// deleted.
    ///
    /// An upload that is under way finds, as it commits, that its generation is over and writes its
    /// object again, so deletion cannot race it.
    pub fn begin_deletion(&mut self, plan: &Deletion, clock: Timestamp) {
        let had_audio = self.facts.stored_samples > Samples::ZERO;
        if let Some(ending) =
            self.facts.ending.as_mut().filter(|it| had_audio || it.deletion == Step::Due)
        {
            ending.deletion = Step::Running;
        }
        self.facts.generation = plan.generation;
        self.facts.stored_samples =
            plan.keep.iter().map(|(_, range)| range.end - range.start).sum();
        for track in self.tracks_mut() {
            track.deleted = track.audio().collect();
            for stretch in &mut track.text.unclear {
                stretch.deleted = !stretch.is_kept_at(clock);
            }
        }
    }

    /// Records that the objects of older generations are gone. If audio came after the deletion
    /// `began`, another one stays due.
    pub fn audio_deleted(&mut self, began: Timestamp) {
        self.facts.uploads_until.take_if(|until| *until <= began);
        if let Some(ending) = self.facts.ending.as_mut().filter(|it| it.deletion == Step::Running) {
            ending.deletion = Step::Done;
        }
    }

    /// Makes the deletion due again, because audio that an earlier one left is no longer wanted.
    pub(crate) fn delete_audio_again(&mut self) {
        if let Some(ending) =
            self.facts.ending.as_mut().filter(|_| self.facts.stored_samples > Samples::ZERO)
        {
            ending.deletion = Step::Due;
        }
    }

    pub(crate) fn deletion_due_at(&self) -> Option<Timestamp> {
        let ending = self.facts.ending.filter(|_| !self.is_audio_needed())?;
        let keep_until = ending.keep_until?;
        if ending.deletion != Step::Done {
            return Some(keep_until);
        }
        let kept = self.unclear().filter(|(_, stretch)| !stretch.deleted);
        let dates = kept.filter_map(|(_, stretch)| stretch.until).chain(self.facts.uploads_until);
        dates.min().map(|date| date.max(keep_until))
    }

    /// Whether a step that listens to the audio has yet to finish. Those that read text do not count.
    pub(super) fn is_audio_needed(&self) -> bool {
        !self.is_transcript_complete() || self.is_unchecked() || self.has_unheard_audio()
    }
}
