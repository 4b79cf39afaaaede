//! An action's owner as one of the meeting's speakers, so that it follows what people do to those.

use super::labels::labelled;
use crate::{Meeting, Minutes, MinutesItem, RowId, Speaker, SpeakerId, Speech};

impl Meeting {
    /// Gives each owner who is a speaker the name and the member that they have now, and puts names
    /// for labels in the wording. Returns whether that changed anything.
    pub fn name_owners(&self, minutes: &mut Minutes) -> bool {
        let before = minutes.actions.clone();
        for action in &mut minutes.actions {
            let speaker = action.owner_speaker.and_then(|id| self.speaker(id));
            action.owner_speaker = speaker.map(|speaker| speaker.id);
            action.owner_id = speaker.and_then(|speaker| speaker.user_id);
            if let Some(speaker) = speaker {
                action.owner.clone_from(&speaker.name);
            }
        }
        self.name_labels(minutes) || minutes.actions != before
    }

    /// Finds the speakers for owners that a person has typed. The typed name decides: it stays
    /// with the speaker who has it, and otherwise goes to the only one who does. A label
    /// such as "Speaker 2" will do for a name.
    pub fn link_owners(&self, minutes: &mut Minutes) {
        for action in &mut minutes.actions {
            let Some(typed) = action.owner.as_deref().map(str::to_lowercase) else { continue };
            let has_it =
                |it: &&Speaker| it.name.as_ref().is_some_and(|it| it.to_lowercase() == typed);
            let linked = action.owner_speaker.and_then(|id| self.speaker(id)).filter(has_it);
            let mut namesakes = self.speakers().filter(has_it);
            let only = namesakes.next().filter(|_| namesakes.next().is_none());
            let labelled = || labelled(&typed).and_then(|id| self.speaker(id));
            action.owner_speaker = linked.or(only).or_else(labelled).map(|speaker| speaker.id);
        }
    }

    /// Passes on the actions that somebody took on in rows which a person has `moved` to another
    /// speaker. `before` is the transcript as it was. Returns whether any action passed on.
    pub fn pass_on_actions(
        &self,
        minutes: &mut Minutes,
        before: &[Speech],
        moved: &[Speech],
    ) -> bool {
        let mut passed = false;
        for action in &mut minutes.actions {
            // With no owner, it may have lost them when its row was given to nobody.
            let is_theirs = |row: &Speech| match (action.owner_speaker, &action.owner) {
                (None, typed) => typed.is_none() && row.assigned && row.speaker.is_none(),
                (owner, _) => row.speaker == owner,
            };
            // A request comes before the row that accepts it.
            let mut cited = action.rows.iter().rev().filter_map(RowId::speech_number);
            let taken_on =
                cited.find(|&it| before.iter().any(|row| row.number == it && is_theirs(row)));
            if let Some(row) = moved.iter().find(|row| Some(row.number) == taken_on) {
                (action.owner, action.owner_speaker, passed) = (None, row.speaker, true);
            }
        }
        self.name_owners(minutes) || passed
    }

    pub(super) fn speaker(&self, id: SpeakerId) -> Option<&Speaker> {
        let id = self.resolve_speaker(id)?;
        self.speakers().find(|speaker| speaker.id == id)
    }
}

impl MinutesItem {
    /// The owner as a reader sees them: a name, or else a speaker's number.
    pub(super) fn shown_owner(&self) -> Option<(Option<&str>, Option<SpeakerId>)> {
        match &self.owner {
            Some(name) => Some((Some(name), None)),
            None => self.owner_speaker.map(|id| (None, Some(id))),
        }
    }
}
