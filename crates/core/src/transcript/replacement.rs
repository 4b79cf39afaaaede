//! Transcribing a meeting again. The new transcript is written beside the old one, which readers
//! keep until the new one is complete.

use std::{collections::BTreeSet, mem::take};

use super::{
    carry_over::{carry_over, is_missed, is_written_again},
    speech::shares_time,
};
use crate::{
    Event, FinalPass, FinalPassFailure, Language, Meeting, MeetingState, Pass, Progress, Refusal,
    Retranscription, RetranscriptionFailure, Samples, Speech, Step, Timestamp, Track, Unclear,
};

impl Meeting {
    /// Starts a new transcript of a finished meeting that still has all of its audio.
    pub fn transcribe_again(
        &mut self,
        language: Option<Language>,
        model: Option<String>,
        clock: Timestamp,
    ) -> Result<(), Refusal> {
        match self.state() {
            MeetingState::Done | MeetingState::Failed if self.has_all_audio() => {}
            MeetingState::Done | MeetingState::Failed => return Err(Refusal::AudioDeleted),
            _ => return Err(Refusal::NotFinished),
        }
        self.start_retranscription(language, model, clock);
        if self.final_pass_failure().is_some() {
            self.facts.final_pass = FinalPass::Off;
        }
        Ok(())
    }

    /// Whether a new transcript is under way.
    pub fn is_transcribing_again(&self) -> bool {
        self.facts.retranscription.as_ref().is_some_and(|again| again.failure.is_none())
    }

    /// How much of the audio the new transcript has been through.
    pub fn retranscribed_percent(&self) -> u8 {
        let pending = self.tracks().flat_map(|track| track.pending(Pass::Again));
        let left: Samples = pending.map(|range| range.end - range.start).sum();
        let all: Samples = self.tracks().map(Track::length).sum();
        (100 * (all - left).0 / all.0.max(1)) as u8
    }

    /// Drops a new transcript that is under way, or the record that one failed.
    pub fn cancel_retranscription(&mut self) {
        self.take_retranscription();
        self.final_transcript_dropped();
        self.tracks_mut().for_each(|track| track.next_text = Progress::default());
    }

    /// Gives the new transcript up, and keeps the reason to show to the owner.
    pub fn retranscription_failed(&mut self, failure: RetranscriptionFailure) {
        if self.awaits_final_text() {
            return self.give_up_final_pass(FinalPassFailure::Engine);
        }
        let failure = Some(failure);
        let failed = self.take_retranscription().map(|again| Retranscription { failure, ..again });
        self.cancel_retranscription();
        self.facts.retranscription = failed;
    }

    /// Whether the new transcript has been through all of the audio, and can replace the old one.
    pub fn is_retranscription_complete(&self) -> bool {
        let goes_on = self.facts.ending.is_none() || self.has_pending_audio(Pass::First);
        self.is_transcribing_again()
            && !self.has_pending_audio(Pass::Again)
            && !(self.awaits_final_text() && goes_on)
    }

    /// Puts the `new` rows in the place of the `old`, and returns the transcript. With none, the new
    /// one was no good and the old one stands.
    ///
    /// Every row gets a new number, so an old citation never points at other words.
    pub fn replace_transcript(
        &mut self,
        old: Vec<Speech>,
        new: Vec<Speech>,
    ) -> Option<Vec<Speech>> {
        let had_words = old.iter().any(|speech| !speech.text.is_empty());
        if self.is_mostly_unclear(Pass::Again) || (had_words && new.is_empty()) {
            self.retranscription_failed(RetranscriptionFailure::NoWords);
            return None;
        }
        let (again, is_final) = (self.take_retranscription()?, self.awaits_final_text());
        let live_language = self.facts.language.filter(|_| is_final);
        (self.facts.language, self.facts.model) = (live_language.or(again.language), again.model);
        self.transcript_replaced();

        let (mut rows, mut old_text_stays) = (Vec::new(), false);
        for capture in &mut self.facts.captures {
            let own = |rows: &[Speech]| {
                Vec::from_iter(rows.iter().filter(|it| it.capture == capture.id).cloned())
            };
            let (old, new, track) = (own(&old), own(&new), &mut capture.track);
            let mut text = take(&mut track.next_text);
            let unclear = take(&mut text.unclear);
            // The time of an unchecked row says little of its words, so any new row outdoes it.
            let is_outdone = |row: &Speech| {
                let is_unchecked = track.text.unchecked.overlaps(&row.range);
                is_written_again(row, &new)
                    || (is_unchecked && new.iter().any(|it| shares_time(&it.range, &row.range)))
            };
            // Old text stays where a person wrote it, its audio is lost, or it is now unclear. Nobody
            // has asked for a final transcript, so that must not lose even a "yes".
            let stays = |row: &Speech| {
                row.corrected
                    || (is_final && track.text.vouches_for(row) && is_missed(row, &new))
                    || track.damaged.overlaps(&row.range)
                    || (unclear.iter().any(|stretch| shares_time(&stretch.range, &row.range))
                        && !is_outdone(row))
            };
            // Words that a person has taken out must not come back unasked, as part of a longer row.
            let is_firm = |row: &Speech| is_final && row.corrected;
            let (merged, unwritten) = carry_over(old, new.clone(), &track.text, stays, is_firm);
            old_text_stays |= merged
                .iter()
                .any(|row| !row.corrected && !row.text.is_empty() && !new.contains(row));

            text.transcribed.extend(track.text.transcribed.intersection(&track.damaged));
            let unheard = |stretch: &mut Unclear| track.damaged.overlaps(&stretch.range);
            text.unclear.extend(track.text.unclear.extract_if(.., unheard));
            let vouched = || merged.iter().filter(|row| track.text.vouches_for(row));
            let wordless = unclear.iter().map(Unclear::wordless).chain(unwritten);
            let mut wordless = Vec::from_iter(wordless.flat_map(|it| it.outside(vouched())));
            wordless.sort_by_key(|it| it.range.start);
            for wordless in wordless {
                text.add_unclear(wordless, &mut self.facts.unclear_count);
            }
            track.text = text;
            rows.extend(merged);
        }

        self.facts.written_by.retain(|_| old_text_stays);
        self.facts.written_by.extend(again.written_by);
        self.facts.speech_discarded = self.facts.speech_count;
        for row in &mut rows {
            self.facts.speech_count += 1;
            row.number = self.facts.speech_count;
        }
        self.facts.edition += 1;
        self.set_minutes_step(Step::Due);
        self.delete_audio_again();
        Some(rows)
    }

    /// Whether some of its rows may have given way to others, so that citations of them must move.
    pub fn may_have_replaced_rows(&self) -> bool {
        self.facts.edition > 0 || self.facts.labelling.has_sources()
    }

    pub(super) fn start_retranscription(
        &mut self,
        language: Option<Language>,
        model: Option<String>,
        clock: Timestamp,
    ) {
        self.cancel_retranscription();
        self.facts.retranscription = Some(Retranscription {
            started_at: clock,
            language,
            model,
            speech_count: 0,
            written_by: BTreeSet::new(),
            failure: None,
        });
    }

    fn take_retranscription(&mut self) -> Option<Retranscription> {
        if self.is_transcribing_again() {
            self.report(Event::RetranscriptionEnded);
        }
        self.facts.retranscription.take()
    }
}
