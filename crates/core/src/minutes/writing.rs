//! The step that writes the minutes.

use crate::{Language, Meeting, Minutes, MinutesSource, Refusal, Step, Template};

impl Meeting {
    /// Asks for new minutes. The meeting keeps `template` and `language`, also for minutes that late
    /// audio brings later. With none, its workspace's template and its own language are used.
    pub fn regenerate_minutes(
        &mut self,
        template: Option<Template>,
        language: Option<Language>,
    ) -> Result<(), Refusal> {
        self.facts.ending.ok_or(Refusal::NotFinished)?;
        (self.facts.template, self.facts.regenerate) = (template, true);
        self.facts.minutes_language = language;
        self.set_minutes_step(Step::Due);
        Ok(())
    }

    /// The language that a model writes its minutes in.
    pub fn minutes_language(&self) -> Language {
        self.facts.minutes_language.or(self.language()).unwrap_or(Language::ENGLISH)
    }

    /// Has the minutes written anew, because a person removed a row that they cite and its words
    /// must not live on in them.
    pub fn cited_row_removed(&mut self) {
        self.set_minutes_step(Step::Due);
    }

    /// Whether a person has asked for new minutes, and they have not been written yet.
    pub fn is_regenerating(&self) -> bool {
        self.facts.regenerate
    }

    /// Whether minutes that were written from the `earlier` state of this meeting still fit it: it
    /// has the same text, and nobody has asked for other minutes since.
    pub fn calls_for_same_minutes(&self, earlier: &Self) -> bool {
        let (now, then) = (&self.facts, &earlier.facts);
        (now.speech_count, now.edition) == (then.speech_count, then.edition)
            && now.correction_count == then.correction_count
            && (now.regenerate, &now.template) == (then.regenerate, &then.template)
            && now.minutes_language == then.minutes_language
    }

    /// Records that the minutes are stored.
    pub fn minutes_written(&mut self) {
        self.facts.regenerate = false;
        self.set_minutes_step(Step::Done);
    }

    /// Records that no minutes could be written, which leaves the meeting failed.
    pub fn minutes_failed(&mut self) {
        self.set_minutes_step(Step::Failed);
    }

    /// Whether minutes that a job wrote may take the place of the `current` ones.
    ///
    /// Minutes that a person edited or ticked off are replaced only when a person asked for new
    /// ones. Even then, excerpts that only stand in for a model's minutes replace neither those nor
    /// a model's earlier ones.
    pub fn may_replace(&self, current: (&Minutes, MinutesSource), new: MinutesSource) -> bool {
        let (minutes, source) = current;
        let touched = source == MinutesSource::Edited || minutes.items().any(|item| item.done);
        let stands_in = new == MinutesSource::Fallback
            || (new == MinutesSource::Excerpts && self.expects_model_minutes());
        if stands_in && self.facts.regenerate {
            return !touched && source != MinutesSource::Model;
        }
        !touched || self.facts.regenerate
    }

    /// Whether `new` minutes are only excerpts, which would stand in the place of a model's `current`
    /// ones until it has written again.
    pub fn would_step_back(&self, current: MinutesSource, new: MinutesSource) -> bool {
        (current, new) == (MinutesSource::Model, MinutesSource::Excerpts)
            && self.expects_model_minutes()
    }

    pub(crate) fn set_minutes_step(&mut self, step: Step) {
        if let Some(ending) = &mut self.facts.ending {
            ending.minutes = step;
        }
    }
}
