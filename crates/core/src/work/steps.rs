//! The steps between a recording and its minutes, and the meeting's state that follows from theirs.
//!
//! Each step has its own state. Decoding has it in the import; transcribing, checking and hearing
//! voices have it in each track, range by range; the minutes and the deletion have a [`Step`] in the
//! ending.

use serde::Serialize;
use utoipa::ToSchema;

use crate::{Capture, FinalPassFailure, ImportStage, Meeting, Pass, Samples, Step, Track};

/// Where a meeting stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum MeetingState {
    /// A capture is open.
    Recording,
    Paused,
    /// Ended; its text or minutes are on their way.
    Processing,
    Done,
    /// Ended; some work failed for good. Audio that it needs is kept.
    Failed,
}

/// Why a meeting is `failed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    /// The file could not be decoded; the import names the cause.
    Import,
    /// The speech engine failed on some of the audio.
    Transcription,
    /// The speech engine answered, but had no words for most of the voice.
    NoWords,
    /// The store has lost most of the audio, or is not the one that it was written to.
    Damaged,
    /// The transcript is complete, and no minutes could be made of it.
    Minutes,
}

impl Meeting {
    /// Where the meeting stands, which follows from the state of each step.
    pub fn state(&self) -> MeetingState {
        match self.minutes_step() {
            None if self.open_capture().is_some() => MeetingState::Recording,
            None => MeetingState::Paused,
            Some(_) if self.failure().is_some() => MeetingState::Failed,
            Some(Step::Done) if !self.is_transcribing() => MeetingState::Done,
            Some(_) => MeetingState::Processing,
        }
    }

    /// What has failed for good, once no other text is on its way.
    pub fn failure(&self) -> Option<Failure> {
        let ending = self.facts.ending?;
        if self.import_stage() == Some(ImportStage::Failed) {
            Some(Failure::Import)
        } else if self.is_transcribing() {
            None
        } else if self.tracks().any(|track| !track.text.failed.is_empty()) {
            Some(Failure::Transcription)
        } else if self.lacks_words() {
            Some(Failure::NoWords)
        } else if ending.keep_until.is_none() && self.is_mostly_lost() {
            Some(Failure::Damaged)
        } else {
            (ending.minutes == Step::Failed).then_some(Failure::Minutes)
        }
    }

    /// Tries again whatever failed for good.
    pub fn retry(&mut self) {
        let (failure, has_no_rows) = (self.failure(), self.has_no_rows());
        for track in self.tracks_mut() {
            track.text.failed.clear();
            match failure {
                Some(Failure::NoWords) if has_no_rows => track.text.forget_all_but(&track.deleted),
                Some(Failure::NoWords) => track.text.forget_undated_unclear(),
                Some(Failure::Damaged) => track.damaged.clear(),
                _ => {}
            }
        }
        // Text will come for audio that readers know as transcribed, perhaps where captures overlap.
        self.facts.edition += i64::from(failure == Some(Failure::NoWords));
        if failure == Some(Failure::NoWords) {
            self.give_up_final_pass(FinalPassFailure::Engine);
        }
        self.retry_import();
        if failure.is_some() {
            self.set_minutes_step(Step::Due);
        }
    }

    /// Whether some of its text has yet to be checked against the voice. Its audio is kept until
    /// then.
    pub fn is_unchecked(&self) -> bool {
        self.tracks().any(|track| !track.unchecked().is_empty())
    }

    /// Whether all of its audio was transcribed and checked, and nobody spoke.
    pub fn nothing_heard(&self) -> bool {
        let all_heard =
            self.tracks().all(|track| track.text.is_clean() && track.damaged.is_empty());
        let all_in = !self.facts.captures.iter().any(Capture::owes_chunks);
        self.has_no_rows()
            && !self.lacks_words()
            && all_in
            && all_heard
            && !self.has_pending_audio(Pass::First)
    }

    /// Whether the meeting has ended, and all the audio that has arrived is transcribed or marked
    /// as lost.
    pub(crate) fn is_transcript_complete(&self) -> bool {
        let sound = matches!(self.failure(), None | Some(Failure::Minutes));
        self.facts.ending.is_some() && !self.is_transcribing() && sound
    }

    pub(crate) fn has_pending_audio(&self, pass: Pass) -> bool {
        self.tracks().any(|track| !track.pending(pass).is_empty())
    }

    pub(crate) fn minutes_step(&self) -> Option<Step> {
        self.facts.ending.map(|ending| ending.minutes)
    }

    pub(crate) fn is_transcribing(&self) -> bool {
        self.import_stage() == Some(ImportStage::Decoding)
            || self.is_transcribing_again()
            || self.has_pending_audio(Pass::First)
    }

    fn is_mostly_lost(&self) -> bool {
        let lost: Samples = self.tracks().flat_map(Track::lost).map(|it| it.end - it.start).sum();
        lost + lost > self.tracks().map(Track::length).sum()
    }
}
