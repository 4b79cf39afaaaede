//! The background work that a meeting calls for.
//!
//! It is worked out from the meeting's facts and queued in the transaction that changes them, so a
//! step cannot be committed without its successor.

use crate::{Capture, Durations, ImportStage, Meeting, Millis, Pass, Step, Task, Timestamp};

/// How long the deletion waits for the minutes. Excerpts are written within this time; a language
/// model takes longer, but needs no audio.
const MINUTES_HEAD_START: Millis = Millis::seconds(5);

/// A job that a meeting calls for, and when it should run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Work {
    pub task: Task,
    /// Never in the past: work that is due already has the time at which it was worked out.
    pub due_at: Timestamp,
}

impl Meeting {
    /// The jobs that the meeting calls for in its present state.
    pub fn work(&self, clock: Timestamp, durations: &Durations) -> Vec<Work> {
        let mut due = Vec::new();
        let by_live_model = |pass| self.final_model_writes() != Some(pass);
        for capture in &self.facts.captures {
            let Capture { id, ref track, .. } = *capture;
            let first = capture.transcription_due_at(clock, durations);
            let again = self.is_transcribing_again() && !track.pending(Pass::Again).is_empty();
            due.extend([
                (Task::Transcribe(id), first.filter(|_| by_live_model(Pass::First))),
                (Task::TranscribeAgain(id), (again && by_live_model(Pass::Again)).then_some(clock)),
                (Task::FinalPass(id), self.final_step_due_at(capture, clock, durations)),
                (Task::CheckWords(id), (!track.unchecked().is_empty()).then_some(clock)),
                (Task::HearVoices(id), self.hearing_due_at(capture, clock, durations)),
            ]);
        }

        let decoding = self.import_stage() == Some(ImportStage::Decoding);
        let ready_at = self.facts.ending.filter(|_| self.is_transcript_complete()).map(|ending| {
            let waits = self.facts.captures.iter().any(Capture::owes_chunks);
            if waits { ending.wait_until.max(clock) } else { clock }
        });
        let minutes = ready_at.filter(|_| self.minutes_step() == Some(Step::Due));
        let earliest_deletion = minutes.map(|at| at + MINUTES_HEAD_START).or(ready_at);
        // While text is unchecked the segmentation model is missing, and speakers may be long in coming.
        let awaits_speakers = self.is_labelling() && !self.is_unchecked();
        due.extend([
            (Task::DecodeImport, decoding.then_some(clock)),
            (Task::CompressAudio, self.is_compression_due(clock).then_some(clock)),
            (Task::GiveUpFinalPass, self.final_pass_deadline(durations)),
            (Task::LabelSpeakers, self.labelling_due_at(clock)),
            (Task::WriteMinutes, minutes.filter(|_| !awaits_speakers)),
            (Task::AskLocalModel, self.is_model_writing().then_some(clock)),
            (
                Task::DeleteAudio,
                self.deletion_due_at().and_then(|at| earliest_deletion.max(Some(at))),
            ),
            (Task::IndexPassages, self.indexing_due_at()),
            (Task::DeleteVoiceprints, self.voiceprints_until(clock, durations)),
            (Task::Announce, self.facts.unannounced.map(|_| clock)),
        ]);
        let work =
            |(task, at): (Task, Option<Timestamp>)| Some(Work { task, due_at: at?.max(clock) });
        due.into_iter().filter_map(work).collect()
    }

    /// Whether the meeting calls for this task now.
    pub fn is_due(&self, task: Task, clock: Timestamp, durations: &Durations) -> bool {
        self.work(clock, durations).contains(&Work { task, due_at: clock })
    }
}
