//! Moving a meeting to another workspace, and handing it to another owner.

use crate::{
    Durations, Event, ImportStage, Meeting, Millis, Preferences, Refusal, Stop, Timestamp, UserId,
    WorkspaceId,
};

/// After this, an outbox sets its audio aside, to be downloaded or imported.
const DELIVERY_AFTER_HAND_OVER: Millis = Millis::seconds(7 * 24 * 3600);

/// What a meeting's owner and its recorder are called.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Credits {
    pub owner: String,
    pub recorder: String,
}

impl Meeting {
    /// The person who recorded or imported it, whoever owns it now.
    pub fn recorder(&self) -> UserId {
        self.facts.first_owner.unwrap_or(self.facts.owner)
    }

    /// Whether it has ever changed owners.
    pub fn was_handed_over(&self) -> bool {
        self.facts.first_owner.is_some()
    }

    /// The workspace that it was made in.
    pub fn first_workspace(&self) -> WorkspaceId {
        self.facts.first_workspace.unwrap_or(self.facts.workspace)
    }

    /// Moves it from a workspace with the preferences `from` to one with `to` and these `members`.
    /// A recording goes on, and the audio is kept at least as long and as exactly as it would have been.
    pub fn move_to(
        &mut self,
        workspace: WorkspaceId,
        [from, to]: [&Preferences; 2],
        members: &[UserId],
    ) {
        let is_dated = self.facts.ending.is_some_and(|ending| ending.keep_until.is_some());
        if !is_dated && to.keep_audio_days < from.keep_audio_days {
            self.facts.keep_audio_days.get_or_insert(from.keep_audio_days);
        }
        self.facts.stays_lossless |= !is_dated && from.lossless_audio;
        self.unlink_speakers_but(members);
        self.facts.first_workspace = Some(self.first_workspace());
        self.facts.workspace = workspace;
        self.report(Event::Moved);
    }

    /// Makes another member its owner. A recorder that is out of reach is taken over, and can still
    /// deliver what it has.
    pub fn hand_over(
        &mut self,
        owner: UserId,
        clock: Timestamp,
        durations: &Durations,
    ) -> Result<(), Refusal> {
        let is_uploading = self.import_stage() == Some(ImportStage::Uploading);
        if is_uploading || self.lease(clock, durations).is_some() {
            return Err(Refusal::StillArriving);
        }
        self.close_open_capture(Stop::TakenOver, clock);
        self.set_owner(owner, clock);
        Ok(())
    }

    /// Its owner has left the workspace. It ends, or it would keep its owner from starting another.
    /// It passes to the `heir` unless it is private: then it waits, unread, for its owner's return.
    pub fn owner_left(&mut self, heir: UserId, clock: Timestamp, durations: &Durations) {
        if self.facts.ending.is_none() && self.facts.import.is_none() {
            self.end_at(self.now(clock), clock, durations);
        }
        if !self.facts.private {
            self.set_owner(heir, clock);
        }
    }

    /// Whether it is the one meeting that its owner may have started and not ended.
    pub fn is_in_progress(&self) -> bool {
        self.facts.ending.is_none() && !self.facts.backlog
    }

    /// Whether the person who recorded it and handed it over may still deliver what they had.
    pub fn awaits_recorders_outbox(&self, clock: Timestamp) -> bool {
        self.facts.handed_over_at.is_some_and(|at| clock < at + DELIVERY_AFTER_HAND_OVER)
    }

    fn set_owner(&mut self, owner: UserId, clock: Timestamp) {
        self.facts.handed_over_at = Some(clock);
        self.facts.first_owner = Some(self.recorder());
        self.facts.owner = owner;
    }
}
