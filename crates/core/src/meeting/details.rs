//! What a meeting is called, and who sees it.

use crate::{Conflict, Event, Meeting, merge_value};

impl Meeting {
    /// Gives it the title that a person typed. `base` is the title as they read it, so that they
    /// do not overwrite a change that they never saw.
    pub fn rename(&mut self, base: Option<String>, title: String) -> Result<(), Conflict> {
        let mut merged = self.facts.title.clone();
        merge_value(base, &mut merged, title)?;
        self.set_title(merged);
        Ok(())
    }

    /// Gives it the title of its minutes, unless it has one other than that of the `excerpts` which
    /// they replace.
    pub fn suggest_title(&mut self, title: &str, excerpts: Option<&str>) {
        if self.facts.title.is_empty() || excerpts == Some(&self.facts.title) {
            self.set_title(title.to_owned());
        }
    }

    /// Hides it from everybody but its owner, or shows it to its workspace again.
    pub fn set_private(&mut self, private: bool) {
        self.facts.private = private;
    }

    pub(crate) fn set_title(&mut self, title: String) {
        if self.facts.title != title {
            self.facts.title = title;
            self.report(Event::Renamed);
        }
    }
}
