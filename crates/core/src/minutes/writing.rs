//! The step that writes the minutes.

use crate::{Meeting, Minutes, MinutesSource, Refusal, Step, Template};

impl Meeting {
    /// The template stays the meeting's, also for the minutes that late audio brings. With none,
    /// the meeting follows its workspace.
    pub fn regenerate_minutes(&mut self, template: Option<Template>) -> Result<(), Refusal> {
        self.ending.ok_or(Refusal::NotFinished)?;
        (self.template, self.regenerate) = (template, true);
        self.set_minutes_step(Step::Due);
        Ok(())
    }

    /// A person has removed a row that the minutes cite, and its words must not live on in them.
    pub fn cited_row_removed(&mut self) {
        self.set_minutes_step(Step::Due);
    }

    pub fn minutes_written(&mut self) {
        self.regenerate = false;
        self.set_minutes_step(Step::Done);
    }

    pub fn minutes_failed(&mut self) {
        self.set_minutes_step(Step::Failed);
    }

    /// Whether minutes that a job wrote may take the place of the `current` ones. What a person
    /// edited or ticked off gives way only to what a person asked for, and a model's minutes give way to
    /// the stand-in for a model only if that has late audio to tell of.
    pub fn may_replace(&self, current: (&Minutes, MinutesSource), new: MinutesSource) -> bool {
        let (minutes, source) = current;
        let touched = source == MinutesSource::Edited || minutes.items().any(|item| item.done);
        match new {
            MinutesSource::Fallback if self.regenerate => {
                !touched && source != MinutesSource::Model
            }
            _ => !touched || self.regenerate,
        }
    }

    pub(crate) fn set_minutes_step(&mut self, step: Step) {
        if let Some(ending) = &mut self.ending {
            ending.minutes = step;
        }
    }
}
