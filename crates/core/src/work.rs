//! The background work that a meeting calls for.
//!
//! It is worked out from the meeting's facts and queued in the transaction that changes them, so a
//! step cannot be committed without its successor.

use std::ops::Range;

use crate::{
    Capture, CaptureId, Durations, Figures, ImportStage, Meeting, MeetingState, Millis, Queue,
    Refusal, Samples, Speech, Stage, Timestamp,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// One window of a capture's audio. Short steps let meetings take turns.
    Transcribe(CaptureId),
    DecodeImport,
    WriteMinutes,
    DeleteAudio,
    /// Tell the workspace's webhook that the minutes are ready.
    Announce,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Work {
    pub task: Task,
    /// Never before the clock that it was worked out for.
    pub due_at: Timestamp,
}

/// The audio for a capture's next transcription step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stretch {
    pub range: Range<Samples>,
    /// No audio is expected right after it, so its last words need not wait for a pause.
    pub ends: bool,
}

impl Task {
    pub fn queue(self) -> Queue {
        match self {
            Self::Transcribe(_) => Queue::Speech,
            Self::Announce => Queue::Webhooks,
            Self::DecodeImport => Queue::Imports,
            Self::WriteMinutes => Queue::Minutes,
            Self::DeleteAudio => Queue::Housekeeping,
        }
    }
}

impl Meeting {
    pub fn work(&self, clock: Timestamp, durations: &Durations) -> Vec<Work> {
        let work = |task, due_at: Timestamp| Work { task, due_at: due_at.max(clock) };
        let transcribe = self.captures.iter().filter_map(|capture| {
            let pending = capture.track.pending().first()?.clone();
            let stuck = pending.end == capture.listened_to && pending.end == capture.track.end();
            let due_at = if stuck { capture.flush_at(durations) } else { clock };
            Some(work(Task::Transcribe(capture.id), due_at))
        });
        let finish = self.ending.and_then(|ending| match ending.stage {
            Stage::Writing if self.import_stage() == Some(ImportStage::Decoding) => {
                Some(work(Task::DecodeImport, clock))
            }
            Stage::Writing if self.state() == MeetingState::Failed || self.has_pending_audio() => {
                None
            }
            Stage::Writing if self.captures.iter().any(Capture::owes_chunks) => {
                Some(work(Task::WriteMinutes, ending.wait_until))
            }
            Stage::Writing => Some(work(Task::WriteMinutes, clock)),
            Stage::DeletingAudio => {
                Some(work(Task::DeleteAudio, ending.keep_until.unwrap_or(clock)))
            }
            Stage::Finished => self.uploads_until.map(|until| work(Task::DeleteAudio, until)),
            Stage::MinutesFailed => None,
        });
        let announce = self.unannounced.map(|_| work(Task::Announce, clock));
        transcribe.chain(finish).chain(announce).collect()
    }

    pub fn is_due(&self, task: Task, clock: Timestamp, durations: &Durations) -> bool {
        self.work(clock, durations).contains(&Work { task, due_at: clock })
    }

    /// Records that `range` has been transcribed, and numbers what was said in it. The spoken
    /// ranges count from the start of the capture.
    pub fn transcribed(
        &mut self,
        capture: CaptureId,
        range: Range<Samples>,
        spoken: impl IntoIterator<Item = (Range<Samples>, String)>,
    ) -> Result<Vec<Speech>, Refusal> {
        self.capture_mut(capture)?.track.mark_transcribed(range);
        let numbered = spoken.into_iter().map(|(range, text)| {
            self.speech_count += 1;
            Speech { number: self.speech_count, capture, range, text }
        });
        Ok(numbered.collect())
    }

    /// Records that the audio up to `end` stops in the middle of speech.
    pub fn listened(&mut self, capture: CaptureId, end: Samples) -> Result<(), Refusal> {
        self.capture_mut(capture)?.listened_to = end;
        Ok(())
    }

    /// Sets a range aside, so that the audio after it still gets its text.
    pub fn transcription_failed(
        &mut self,
        capture: CaptureId,
        range: Range<Samples>,
    ) -> Result<(), Refusal> {
        self.capture_mut(capture)?.track.mark_failed(range);
        Ok(())
    }
}

impl Capture {
    /// Its first audio without text, up to `most` of it.
    pub fn next_stretch(
        &self,
        most: Samples,
        clock: Timestamp,
        durations: &Durations,
    ) -> Option<Stretch> {
        let pending = self.track.pending().first()?.clone();
        if pending.end - pending.start > most {
            return Some(Stretch { range: pending.start..pending.start + most, ends: false });
        }
        let ends = pending.end < self.track.end() || clock >= self.flush_at(durations);
        Some(Stretch { range: pending, ends })
    }

    /// When to stop waiting for the rest of a sentence.
    fn flush_at(&self, durations: &Durations) -> Timestamp {
        let Durations { chunk_ms, poll_ms, .. } = *durations;
        match self.closed {
            // Its window has yet to learn of the stop and send its last chunk.
            Some(closed) if self.figures == Figures::default() => {
                closed.at.max(self.chunk_at) + poll_ms + poll_ms
            }
            Some(_) if !self.owes_chunks() => self.chunk_at,
            _ => self.chunk_at + chunk_ms + chunk_ms + Millis::seconds(5),
        }
    }
}
