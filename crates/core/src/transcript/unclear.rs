//! Unclear stretches: voice without words. Their audio outlives the rest, for the owner to hear.

use crate::{
    AudioState, CaptureId, Failure, Meeting, Pass, Refusal, RowId, RowKind, Samples, Source,
    Speech, Step, Unclear,
};

/// With this much voice and no row at all, the engine is at fault, even if each utterance was
/// short.
const VOICE_THAT_NEEDS_A_ROW: Samples = Samples::seconds(3);

impl Meeting {
    /// Every unclear stretch, with its capture.
    pub fn unclear(&self) -> impl Iterator<Item = (CaptureId, &Unclear)> {
        let captures = self.facts.captures.iter();
        captures.flat_map(|it| it.track.text.unclear.iter().map(|stretch| (it.id, stretch)))
    }

    /// The audio to play for an unclear row.
    pub fn unclear_source(&self, id: &RowId) -> Result<Source, Refusal> {
        let (capture, stretch) = self.unclear_row(id).ok_or(Refusal::UnknownRow)?;
        let source = Source { capture, range: stretch.range.clone(), at: Samples::ZERO };
        if stretch.deleted { Err(Refusal::AudioDeleted) } else { Ok(source) }
    }

    fn unclear_row(&self, id: &RowId) -> Option<(CaptureId, &Unclear)> {
        self.unclear().find(|(_, stretch)| stretch.id() == *id)
    }

    /// The owner has typed in what was said or, with no text, has dismissed the stretch. Either way
    /// it becomes a row of theirs, which a new transcript leaves as it is, and its audio may go.
    pub fn settle_unclear(&mut self, id: &RowId, text: &str) -> Result<Speech, Refusal> {
        let (capture, stretch) = self.unclear_row(id).ok_or(Refusal::UnknownRow)?;
        let range = stretch.range.clone();
        self.capture_mut(capture)?.track.text.unclear.retain(|stretch| stretch.id() != *id);
        self.delete_audio_again();
        if !text.is_empty() {
            self.set_minutes_step(Step::Due);
        }
        let speech = self.number_speech(Pass::First, capture, [(range, text.to_owned())]).remove(0);
        Ok(self.count_correction(speech))
    }

    /// A stretch may have a row with a few of its words, which a [`Meeting::retry`] would write a
    /// second time. Returns those of `rows`, emptied.
    pub fn clear_for_retry(&self, mut rows: Vec<Speech>) -> Vec<Speech> {
        let is_read_anew = |row: &Speech| {
            self.unclear().any(|(capture, Unclear { range, until, .. })| {
                let is_inside = range.start <= row.range.start && row.range.end <= range.end;
                capture == row.capture && until.is_none() && is_inside
            })
        };
        let has_no_words = self.failure() == Some(Failure::NoWords);
        rows.retain(|row| has_no_words && !row.corrected && is_read_anew(row));
        rows.iter_mut().for_each(|row| row.text.clear());
        rows
    }

    pub(crate) fn unclear_kind(&self, stretch: &Unclear) -> RowKind {
        if stretch.deleted {
            return RowKind::unclear(Some(AudioState::Deleted), None);
        }
        let with_the_rest = self.facts.ending.and_then(|ending| ending.keep_until);
        let until = stretch.until.and_then(|until| with_the_rest.max(Some(until)));
        RowKind::unclear(Some(AudioState::Kept), until)
    }

    /// Whether most of the voice has no words, which is the engine's fault and not the speakers'.
    /// Stretches whose audio has a date to go were accepted before, and do not count.
    pub(crate) fn is_mostly_unclear(&self, pass: Pass) -> bool {
        let texts = || self.tracks().map(|track| track.progress(pass));
        let undated = texts().flat_map(|text| &text.unclear).filter(|it| it.until.is_none());
        let unclear: Samples = undated.map(|stretch| stretch.voice).sum();
        unclear + unclear > texts().map(|text| text.voice).sum()
    }

    pub(crate) fn has_no_rows(&self) -> bool {
        self.facts.speech_count == self.facts.speech_discarded
    }

    /// Whether the engine has failed to write down what the witness heard.
    pub(crate) fn lacks_words(&self) -> bool {
        let voice: Samples = self.tracks().map(|track| track.text.voice).sum();
        let is_blank = self.has_no_rows() && voice >= VOICE_THAT_NEEDS_A_ROW;
        !self.is_unchecked() && (is_blank || self.is_mostly_unclear(Pass::First))
    }
}
