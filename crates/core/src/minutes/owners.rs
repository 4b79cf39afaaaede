//! An action's owner as one of the meeting's speakers, so that it follows what people do to those.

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
    /// with the speaker who has it, and otherwise goes to the only one who does.
    pub fn link_owners(&self, minutes: &mut Minutes) {
        for action in &mut minutes.actions {
            let Some(typed) = action.owner.as_deref().map(str::to_lowercase) else { continue };
            let has_it =
                |it: &&Speaker| it.name.as_ref().is_some_and(|it| it.to_lowercase() == typed);
            let linked = action.owner_speaker.and_then(|id| self.speaker(id)).filter(has_it);
            let mut namesakes = self.speakers().filter(has_it);
            let only = namesakes.next().filter(|_| namesakes.next().is_none());
            action.owner_speaker = linked.or(only).map(|speaker| speaker.id);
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
        for action in minutes.actions.iter_mut().filter(|action| !action.by_person) {
            let Some(owner) = action.owner_speaker else { continue };
            let cited = Vec::from_iter(action.rows.iter().filter_map(RowId::speech_number));
            let is_theirs =
                |row: &&Speech| row.speaker == Some(owner) && cited.contains(&row.number);
            let now = |row: &Speech| Some(moved.iter().find(|it| it.number == row.number)?.speaker);
            let speakers: Option<Vec<_>> = before.iter().filter(is_theirs).map(now).collect();
            if let Some(&[to, ..]) = speakers.as_deref() {
                (action.owner, action.owner_speaker, passed) = (None, to, true);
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
