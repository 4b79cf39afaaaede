//! The final pass: a slower and better model writes the transcript that is kept.
//!
//! Where people read along, it follows the live text as a second transcript, which takes the live
//! one's place after the end. Where nobody does, as in an import, it is the only one. Whenever it is
//! given up, the live model's text stands, or the live model does what is left.

use std::{collections::BTreeSet, ops::Range};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Capture, Durations, Meeting, Millis, Pass, RetranscriptionFailure, Samples, Stretch, Timestamp,
};

/// A step waits for this much audio, unless no more is expected.
pub const FINAL_STEP: Samples = Samples::seconds(28);
/// While a meeting goes on, a model that could not be had is tried again after this.
const TRY_MODEL_AGAIN: Millis = Millis::seconds(5 * 60);

/// What is stored about a meeting's final pass, as JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FinalPass {
    #[default]
    Off,
    On {
        scope: Scope,
        /// How long it may keep the meeting waiting.
        wait: Millis,
        /// The wait counts from no earlier than this.
        waits_since: Timestamp,
        /// While the meeting goes on, it takes no step until then.
        rests_until: Timestamp,
    },
    GivenUp(FinalPassFailure),
}

/// What the final model writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// A second transcript, of audio that has its live text.
    BehindLiveText,
    /// The new transcript that the owner has asked for. If it `replaces_final` text, the live model
    /// must not finish it.
    Retranscription { replaces_final: bool },
    /// The text of all audio that has none: an import's, or what arrives after the rest is final.
    NewAudio,
}

/// Why a final pass was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FinalPassFailure {
    /// Its model could not be fetched or loaded.
    Model,
    /// The server has too little memory for its model.
    Memory,
    /// It took longer than the server allows.
    Wait,
    /// Its model failed on some of the audio, or had no words for most of it.
    Engine,
    /// The owner chose to keep the live text.
    Cancelled,
}

impl Meeting {
    /// Whether a worker that has a final model should [`Meeting::begin_final_pass`].
    pub fn wants_final_pass(&self) -> bool {
        self.wanted_scope().is_some()
    }

    /// Has the final model take part. It is given up once it has kept the meeting for `wait`.
    pub fn begin_final_pass(&mut self, wait: Millis, clock: Timestamp) {
        let Some(scope) = self.wanted_scope() else { return };
        if scope == Scope::BehindLiveText {
            self.start_retranscription(None, None, clock);
        }
        self.facts.final_pass =
            FinalPass::On { scope, wait, waits_since: clock, rests_until: clock };
    }

    /// The transcript whose steps are the final model's, if any.
    pub fn final_model_writes(&self) -> Option<Pass> {
        match self.final_scope()? {
            Scope::BehindLiveText | Scope::Retranscription { .. } => Some(Pass::Again),
            Scope::NewAudio => (!self.is_read_along()).then_some(Pass::First),
        }
    }

    /// Whether its text is live text, which the final pass is going to replace.
    pub fn awaits_final_text(&self) -> bool {
        self.final_scope() == Some(Scope::BehindLiveText)
    }

    /// Why the live model's text stands, if the final pass was given up.
    pub fn final_pass_failure(&self) -> Option<FinalPassFailure> {
        match self.facts.final_pass {
            FinalPass::GivenUp(failure) => Some(failure),
            _ => None,
        }
    }

    /// The audio for a capture's next step with the final model, if it is time for one.
    pub fn next_final_stretch(
        &self,
        capture: &Capture,
        clock: Timestamp,
        durations: &Durations,
    ) -> Option<Stretch> {
        if capture.awaits_overtaken_chunk(clock, durations) {
            return None;
        }
        let (range, is_rest) = self.ready_for_final_model(capture)?;
        let ends =
            is_rest && (range.end < capture.track.end() || clock >= capture.flush_at(durations));
        (ends || range.end - range.start >= FINAL_STEP)
            .then(|| Stretch::start_of(range, FINAL_STEP, ends))
    }

    /// Records that the final model has got further.
    pub fn final_step_taken(&mut self, clock: Timestamp) {
        if !self.awaits_final_text() {
            self.restart_final_wait(clock);
        }
    }

    /// Gives it its whole wait again, after a time in which it could not have got further.
    pub fn restart_final_wait(&mut self, clock: Timestamp) {
        if let FinalPass::On { waits_since, .. } = &mut self.facts.final_pass {
            *waits_since = clock;
        }
    }

    /// The final model cannot be had now. That is waited out only while it keeps nobody waiting.
    pub fn final_model_missing(&mut self, clock: Timestamp) {
        let can_wait = self.awaits_final_text() && self.facts.ending.is_none();
        match &mut self.facts.final_pass {
            FinalPass::On { rests_until, .. } if can_wait => *rests_until = clock + TRY_MODEL_AGAIN,
            _ => self.give_up_final_pass(FinalPassFailure::Model),
        }
    }

    /// Leaves the transcript to the live model, unless that would undo a final one.
    pub fn give_up_final_pass(&mut self, failure: FinalPassFailure) {
        let Some(scope) = self.final_scope() else { return };
        if scope == (Scope::Retranscription { replaces_final: true }) {
            return self.retranscription_failed(match failure {
                FinalPassFailure::Model | FinalPassFailure::Memory => RetranscriptionFailure::Model,
                _ => RetranscriptionFailure::Engine,
            });
        }
        self.facts.final_pass = FinalPass::GivenUp(failure);
        if scope == Scope::BehindLiveText {
            self.cancel_retranscription();
        }
    }

    /// The models that wrote its transcript. Those of an earlier release's meeting are not known.
    pub fn written_by(&self) -> &BTreeSet<String> {
        &self.facts.written_by
    }

    /// Records that these models have written some of this pass.
    pub fn models_wrote(&mut self, pass: Pass, models: BTreeSet<String>) {
        match (pass, &mut self.facts.retranscription) {
            (Pass::Again, Some(again)) => again.written_by.extend(models),
            _ => self.facts.written_by.extend(models),
        }
    }

    pub(crate) fn final_step_due_at(
        &self,
        capture: &Capture,
        clock: Timestamp,
        durations: &Durations,
    ) -> Option<Timestamp> {
        let FinalPass::On { rests_until, .. } = self.facts.final_pass else { return None };
        let (_, is_rest) = self.ready_for_final_model(capture)?;
        let at = match self.next_final_stretch(capture, clock, durations) {
            Some(_) => clock,
            None if is_rest || capture.awaits_overtaken_chunk(clock, durations) => {
                capture.flush_at(durations)
            }
            None => return None,
        };
        Some(if self.facts.ending.is_none() { at.max(rests_until) } else { at })
    }

    /// Behind live text, the wait counts from the end. Otherwise there is no text to fall back on, so
    /// it is given up only for getting no further.
    pub(crate) fn final_pass_deadline(&self, durations: &Durations) -> Option<Timestamp> {
        let FinalPass::On { scope, wait, waits_since, .. } = self.facts.final_pass else {
            return None;
        };
        if scope == Scope::BehindLiveText {
            // This is when the server heard of the end, or last got audio after it.
            let closed_at = self.facts.ending?.wait_until - durations.end_wait_ms;
            return Some(closed_at.max(waits_since) + wait);
        }
        let audio_at = self.facts.captures.iter().map(|capture| capture.chunk_at).max()?;
        self.has_pending_audio(self.final_model_writes()?).then(|| waits_since.max(audio_at) + wait)
    }

    /// Only late audio is left for it.
    fn final_transcript_stands(&mut self) {
        if let FinalPass::On { scope, .. } = &mut self.facts.final_pass {
            *scope = Scope::NewAudio;
        }
    }

    /// A second transcript has replaced the first. It may be that of a model which the owner named.
    pub(super) fn transcript_replaced(&mut self) {
        match self.final_scope() {
            Some(Scope::NewAudio) => self.facts.final_pass = FinalPass::Off,
            _ => self.final_transcript_stands(),
        }
    }

    /// Its second transcript has been called off.
    pub(super) fn final_transcript_dropped(&mut self) {
        self.facts.final_pass = match self.final_scope() {
            Some(Scope::BehindLiveText) => FinalPass::GivenUp(FinalPassFailure::Cancelled),
            Some(Scope::Retranscription { replaces_final: false }) => FinalPass::Off,
            Some(Scope::Retranscription { .. }) => return self.final_transcript_stands(),
            _ => return,
        };
    }

    fn final_scope(&self) -> Option<Scope> {
        match self.facts.final_pass {
            FinalPass::On { scope, .. } => Some(scope),
            _ => None,
        }
    }

    fn wanted_scope(&self) -> Option<Scope> {
        if self.facts.deleted || self.final_pass_failure().is_some() || self.awaits_final_text() {
            return None;
        }
        let wanted = match self.retranscription().filter(|_| self.is_transcribing_again()) {
            Some(again) if again.model.is_some() => None,
            Some(_) if self.final_model_writes() == Some(Pass::Again) => None,
            Some(_) => {
                Some(Scope::Retranscription { replaces_final: self.final_scope().is_some() })
            }
            None if self.facts.model.is_some() => None,
            None if self.is_read_along() => Some(Scope::BehindLiveText),
            None => Some(Scope::NewAudio),
        };
        wanted.filter(|&scope| self.final_scope() != Some(scope))
    }

    /// Whether it is recorded live, and has yet to have a complete transcript.
    fn is_read_along(&self) -> bool {
        self.is_live() && self.facts.ending.is_none_or(|ending| ending.keep_until.is_none())
    }

    /// The first audio that the final model may read, and whether no audio that waits for its live
    /// text follows at once.
    fn ready_for_final_model(&self, capture: &Capture) -> Option<(Range<Samples>, bool)> {
        let pending = capture.track.pending(self.final_model_writes()?).first()?.clone();
        let live = capture.track.pending(Pass::First);
        let unread = live.overlapping(&pending).next().filter(|_| self.awaits_final_text());
        let end = unread.map_or(pending.end, |unread| unread.start);
        (pending.start < end).then_some((pending.start..end, unread.is_none()))
    }
}
