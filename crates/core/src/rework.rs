//! Going over an ended meeting again: new minutes, or a new transcript from its kept audio.

use crate::{
    Language, Meeting, MeetingState, Minutes, MinutesSource, Refusal, Samples, Stage, Template,
    Timestamp,
};

impl Meeting {
    pub fn regenerate_minutes(&mut self, template: Template) -> Result<(), Refusal> {
        self.write_again()?;
        self.regenerate = Some(template);
        Ok(())
    }

    /// The speech rows so far are discarded. Their numbers are not used again, so an old citation
    /// never points at new text.
    pub fn transcribe_again(
        &mut self,
        language: Option<Language>,
        model: Option<String>,
        clock: Timestamp,
    ) -> Result<(), Refusal> {
        let recorded = self.captures.iter().flat_map(|capture| capture.track.audio());
        let whole = recorded.map(|run| run.end - run.start).sum::<Samples>() == self.stored;
        let going = self.state() == MeetingState::Done && self.audio_until(clock).is_none();
        if !whole || going {
            return Err(Refusal::AudioDeleted);
        }
        // A step that is under way would commit its text into the new transcript.
        if self.state() == MeetingState::Processing {
            return Err(Refusal::NotFinished);
        }
        self.write_again()?;
        for capture in &mut self.captures {
            capture.track.forget_text();
            capture.listened_to = Samples::ZERO;
        }
        (self.language, self.model) = (language, model);
        self.speech_discarded = self.speech_count;
        self.edition += 1;
        Ok(())
    }

    /// Whether minutes that a job wrote may take the place of the `current` ones. What a person
    /// edited or ticked off gives way only to what a person asked for, and a model's minutes give way to
    /// the stand-in for a model only if that has late audio to tell of.
    pub fn may_replace(&self, current: (&Minutes, MinutesSource), new: MinutesSource) -> bool {
        let (minutes, source) = current;
        let touched = source == MinutesSource::Edited || minutes.items().any(|item| item.done);
        match new {
            MinutesSource::Fallback if self.regenerate.is_some() => {
                !touched && source != MinutesSource::Model
            }
            _ => !touched || self.regenerate.is_some(),
        }
    }

    fn write_again(&mut self) -> Result<(), Refusal> {
        self.ending.as_mut().ok_or(Refusal::NotFinished)?.stage = Stage::Writing;
        Ok(())
    }
}
