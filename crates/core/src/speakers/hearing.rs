//! The step that turns audio into utterances, and the one that deletes their voiceprints.

use std::ops::Range;

use rangemap::RangeSet;

use crate::{
    Capture, CaptureId, Durations, Meeting, Millis, Refusal, Samples, StoredUtterance, Stretch,
    Timestamp, Utterance,
};

/// How much audio is heard at a time. A step waits for this much, unless no more is expected.
pub const VOICE_WINDOW: Samples = Samples::seconds(10);
/// Audio can come when the time for its voiceprints is over. They stay this long at most, so that
/// its rows get their speakers.
const TIME_TO_LABEL: Millis = Millis::seconds(10 * 60);

impl Meeting {
    /// Has its speakers told apart. For a new meeting, or one that has all of its audio.
    pub fn start_hearing(&mut self) {
        self.facts.labelling.is_on = true;
        self.hear_again_with_model();
    }

    /// Has what was heard without the voiceprint model heard again, if the audio is still there.
    fn hear_again_with_model(&mut self) {
        let has_audio = self.has_all_audio();
        for track in self.tracks_mut().filter(|_| has_audio) {
            for range in std::mem::take(&mut track.heard_without_model) {
                track.heard.remove(range);
            }
        }
    }

    /// Hears no more of its audio, and has its voiceprints deleted now. Rows keep their speakers.
    pub fn stop_hearing(&mut self) {
        self.facts.labelling.is_on = false;
    }

    /// The audio of a capture whose speakers have yet to be told apart.
    pub fn unheard(&self, capture: &Capture) -> RangeSet<Samples> {
        let track = &capture.track;
        let mut unheard: RangeSet<_> =
            track.audio().filter(|_| self.facts.labelling.is_on).collect();
        for done in track.heard.iter().chain(track.damaged.iter()) {
            unheard.remove(done.clone());
        }
        unheard
    }

    /// The audio for a capture's next step, up to `most` of it, if there is enough.
    pub fn next_to_hear(
        &self,
        id: CaptureId,
        most: Samples,
        clock: Timestamp,
        durations: &Durations,
    ) -> Option<Stretch> {
        let capture = self.capture(id).ok()?;
        let first = self.unheard(capture).first()?.clone();
        let ends = first.end < capture.track.end() || clock >= capture.flush_at(durations);
        (ends || first.end - first.start >= VOICE_WINDOW)
            .then(|| Stretch::start_of(first, most, ends))
    }

    /// Whether all of `range` still waits to be heard.
    pub fn awaits_hearing(&self, id: CaptureId, range: &Range<Samples>) -> bool {
        self.capture(id).is_ok_and(|it| self.unheard(it).gaps(range).next().is_none())
    }

    /// Records that `range` has been heard, and numbers what was `found` in it.
    pub fn heard(
        &mut self,
        capture: CaptureId,
        range: Range<Samples>,
        found: Vec<Utterance>,
        had_model: bool,
        clock: Timestamp,
    ) -> Result<Vec<StoredUtterance>, Refusal> {
        let track = &mut self.capture_mut(capture)?.track;
        track.heard_without_model.extend((!had_model).then_some(range.clone()));
        track.heard.insert(range);
        if had_model {
            self.hear_again_with_model();
        }

        let labelling = &mut self.facts.labelling;
        labelling.hearing_count += 1;
        labelling.heard_at = clock;
        labelling.has_voiceprints |= found.iter().any(|it| it.voiceprint.is_some());
        let numbered = found.into_iter().map(|utterance| {
            labelling.utterance_count += 1;
            StoredUtterance { number: labelling.utterance_count, capture, utterance, speaker: None }
        });
        Ok(numbered.collect())
    }

    /// Records that its voiceprints are deleted. The guesses that were made from them go too.
    pub fn voiceprints_deleted(&mut self) {
        self.facts.labelling.has_voiceprints = false;
        self.facts.labelling.roster.0.iter_mut().for_each(|it| it.speaker.suggestion = None);
    }

    pub(crate) fn has_unheard_audio(&self) -> bool {
        self.facts.captures.iter().any(|capture| !self.unheard(capture).is_empty())
    }

    pub(crate) fn hearing_due_at(
        &self,
        capture: &Capture,
        clock: Timestamp,
        durations: &Durations,
    ) -> Option<Timestamp> {
        let first = self.unheard(capture).first()?.clone();
        let waits = first.end == capture.track.end() && first.end - first.start < VOICE_WINDOW;
        Some(if waits { capture.flush_at(durations) } else { clock })
    }

    /// Until then, late audio gets the same speakers, and a member can have their voice remembered.
    pub(crate) fn voiceprints_until(
        &self,
        clock: Timestamp,
        durations: &Durations,
    ) -> Option<Timestamp> {
        let labelling = Some(&self.facts.labelling).filter(|it| it.has_voiceprints)?;
        if !labelling.is_on {
            return Some(clock);
        }
        let until = self.ended_at()? + durations.paused_retention_ms;
        let in_use = self.is_labelling().then(|| labelling.heard_at + TIME_TO_LABEL);
        in_use.max(Some(until))
    }
}

impl Capture {
    /// Whether some of its audio was heard while the voiceprint model was missing.
    pub fn lacks_voiceprints(&self) -> bool {
        !self.track.heard_without_model.is_empty()
    }
}
