//! The steps that take a transcript further: which audio is next, and what came of it.

use std::ops::Range;

use crate::{
    Capture, CaptureId, DeclaredLength, Durations, Findings, Language, Meeting, Millis, Pass,
    Refusal, RetranscriptionFailure, Samples, Speech, Timestamp,
};

/// The audio that one step of transcribing or checking starts from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stretch {
    pub range: Range<Samples>,
    /// No audio is expected right after it, so its last words need not wait for a pause.
    pub ends: bool,
}

impl Meeting {
    /// Whether all of `range` still waits for this pass. It may not after a step's slow part: the
    /// transcript may have been replaced meanwhile, or the meeting deleted.
    pub fn awaits_text(&self, pass: Pass, capture: CaptureId, range: &Range<Samples>) -> bool {
        let pending = self.capture(capture).map(|capture| capture.track.pending(pass));
        (pass == Pass::First || self.is_transcribing_again())
            && pending.is_ok_and(|pending| pending.gaps(range).next().is_none())
    }

    /// Records that `range` has been transcribed, and numbers what was said in it. The spoken
    /// ranges count from the start of the capture. The audio stays until it is [`Meeting::checked`].
    pub fn transcribed(
        &mut self,
        pass: Pass,
        capture: CaptureId,
        range: Range<Samples>,
        spoken: impl IntoIterator<Item = (Range<Samples>, String)>,
    ) -> Result<Vec<Speech>, Refusal> {
        let track = &mut self.capture_mut(capture)?.track;
        if pass == Pass::First {
            track.provisional.clear();
        }
        let progress = track.progress_mut(pass);
        progress.transcribed.insert(range.clone());
        progress.unchecked.insert(range);
        Ok(self.number_speech(pass, capture, spoken))
    }

    /// Records that the text of `range` has been checked against its voice.
    pub fn checked(
        &mut self,
        pass: Pass,
        capture: CaptureId,
        range: Range<Samples>,
        findings: Findings,
    ) -> Result<(), Refusal> {
        let mut count = self.facts.unclear_count;
        let progress = self.capture_mut(capture)?.track.progress_mut(pass);
        progress.unchecked.remove(range.clone());
        progress.unsure.remove(range);
        progress.voice += findings.voice;
        for wordless in findings.wordless {
            progress.add_unclear(wordless, &mut count);
        }
        self.facts.unclear_count = count;
        Ok(())
    }

    /// Takes the `detected` language, unless one was chosen or detected before.
    pub fn language_detected(&mut self, pass: Pass, detected: Option<Language>) {
        let language = match (pass, &mut self.facts.retranscription) {
            (Pass::Again, Some(again)) => &mut again.language,
            _ => &mut self.facts.language,
        };
        *language = language.or(detected);
    }

    /// Records that the audio up to `end` stops in the middle of speech, so that transcription
    /// waits for more.
    pub fn listened(&mut self, capture: CaptureId, end: Samples) -> Result<(), Refusal> {
        self.capture_mut(capture)?.listened_to = end;
        Ok(())
    }

    /// Sets aside a range that the engine failed on, so that the audio after it still gets its
    /// text. A second transcript with a hole in it would be no gain, so that one is given up.
    pub fn transcription_failed(
        &mut self,
        pass: Pass,
        capture: CaptureId,
        range: Range<Samples>,
    ) -> Result<(), Refusal> {
        match pass {
            Pass::First => self.capture_mut(capture)?.track.text.failed.insert(range),
            Pass::Again => self.retranscription_failed(RetranscriptionFailure::Engine),
        }
        Ok(())
    }

    pub(super) fn number_speech(
        &mut self,
        pass: Pass,
        capture: CaptureId,
        spoken: impl IntoIterator<Item = (Range<Samples>, String)>,
    ) -> Vec<Speech> {
        let count = match (pass, &mut self.facts.retranscription) {
            (Pass::Again, Some(again)) => &mut again.speech_count,
            _ => &mut self.facts.speech_count,
        };
        let numbered = spoken.into_iter().map(|(range, text)| {
            *count += 1;
            Speech::new(*count, capture, range, text)
        });
        numbered.collect()
    }
}

impl Capture {
    /// The first audio that this pass has yet to transcribe, up to `most` of it.
    pub fn next_stretch(
        &self,
        pass: Pass,
        most: Samples,
        clock: Timestamp,
        durations: &Durations,
    ) -> Option<Stretch> {
        if pass == Pass::First && self.awaits_overtaken_chunk(clock, durations) {
            return None;
        }
        let pending = self.track.pending(pass).first()?.clone();
        let ends = pass == Pass::Again
            || pending.end < self.track.end()
            || clock >= self.flush_at(durations);
        Some(Stretch::start_of(pending, most, ends))
    }

    /// Its first audio whose text has not been checked, up to `most` of it.
    pub fn next_unchecked(&self, most: Samples) -> Option<Stretch> {
        Some(Stretch::start_of(self.track.unchecked().first()?.clone(), most, true))
    }

    pub(crate) fn transcription_due_at(
        &self,
        clock: Timestamp,
        durations: &Durations,
    ) -> Option<Timestamp> {
        let pending = self.track.pending(Pass::First).first()?.clone();
        let stuck = pending.end == self.listened_to && pending.end == self.track.end();
        let waits = stuck || self.awaits_overtaken_chunk(clock, durations);
        Some(if waits { self.flush_at(durations) } else { clock })
    }

    /// Reading up to the edges of its hole would cut the words there in two.
    pub(super) fn awaits_overtaken_chunk(&self, clock: Timestamp, durations: &Durations) -> bool {
        clock < self.flush_at(durations) && self.track.has_overtaken_chunk()
    }

    /// When to stop waiting for the rest of a sentence.
    pub(crate) fn flush_at(&self, durations: &Durations) -> Timestamp {
        let Durations { chunk_ms, poll_ms, .. } = *durations;
        match self.closed {
            // Its recorder has yet to learn of the stop and send its last chunk.
            Some(closed) if self.declared == DeclaredLength::default() => {
                closed.at.max(self.chunk_at) + poll_ms + poll_ms
            }
            Some(_) if !self.owes_chunks() => self.chunk_at,
            _ => self.chunk_at + chunk_ms + chunk_ms + Millis::seconds(5),
        }
    }
}

impl Stretch {
    pub(crate) fn start_of(range: Range<Samples>, most: Samples, ends: bool) -> Self {
        let end = range.end.min(range.start + most);
        Self { range: range.start..end, ends: ends && end == range.end }
    }
}
