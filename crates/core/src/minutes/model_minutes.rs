//! The minutes that a local language model writes, after the excerpts of a meeting that is done.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Meeting, MeetingState, Minutes};

/// How far a local model's minutes have come. Once they are stored, a meeting has none of this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ModelMinutes {
    Writing {
        percent: u8,
        /// Goes up whenever they are called for anew, which outdates a request that is under way.
        round: u32,
        /// The minutes that a person asked to have written again.
        replaces: Option<MinutesMark>,
    },
    Failed(ModelMinutesFailure),
}

/// Why a local model wrote no minutes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ModelMinutesFailure {
    /// `llama-server` is not installed.
    NoProgram,
    /// The machine has too little memory for the default model.
    Memory,
    /// The model's file could not be downloaded or found.
    Model,
    /// The program kept stopping, or gave no answer in time.
    Crashed,
    /// The model's replies were not minutes of this meeting.
    BadReply,
}

/// Tells whether anybody has edited the minutes, or ticked an action, since it was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MinutesMark {
    revision: i32,
    ticks: u64,
}

impl MinutesMark {
    /// Of this revision as it is now.
    pub fn of(revision: i32, minutes: &Minutes) -> Self {
        Self { revision, ticks: minutes.actions.iter().map(|it| u64::from(it.tick_count)).sum() }
    }
}

impl Meeting {
    /// How far a local model's minutes have come, or why there are none. While the meeting's text
    /// or excerpts are on their way, there is nothing to say.
    pub fn model_minutes(&self) -> Option<ModelMinutes> {
        self.facts.model_minutes.filter(|_| self.state() == MeetingState::Done)
    }

    /// Has a local model's minutes follow the excerpts that are about to be stored. `current` marks
    /// the minutes that the meeting has so far.
    pub fn expect_model_minutes(&mut self, current: Option<MinutesMark>) {
        let (round, asked_earlier) = match self.facts.model_minutes {
            Some(ModelMinutes::Writing { round, replaces, .. }) => (round + 1, replaces),
            _ => (0, None),
        };
        let replaces = if self.facts.regenerate { current } else { asked_earlier };
        self.facts.model_minutes = Some(ModelMinutes::Writing { percent: 0, round, replaces });
    }

    /// Records how much of its work the model has done.
    pub fn model_minutes_advanced(&mut self, to: u8) {
        if let Some(ModelMinutes::Writing { percent, .. }) = &mut self.facts.model_minutes {
            *percent = to;
        }
    }

    /// Records that no more is to come from a local model and, if it gave no minutes, why.
    pub fn end_model_minutes(&mut self, failure: Option<ModelMinutesFailure>) {
        self.facts.model_minutes = failure.map(ModelMinutes::Failed);
    }

    /// Whether what a local model made of the `earlier` state of this meeting is still wanted.
    pub fn calls_for_same_model_minutes(&self, earlier: &Self) -> bool {
        self.is_model_writing()
            && self.facts.model_minutes == earlier.facts.model_minutes
            && self.calls_for_same_minutes(earlier)
    }

    /// Whether a person asked the local model for minutes in the place of these very ones. What
    /// anybody did to them after that is not theirs to give up.
    pub fn has_asked_to_replace(&self, current: MinutesMark) -> bool {
        let Some(ModelMinutes::Writing { replaces, .. }) = self.model_minutes() else {
            return false;
        };
        replaces == Some(current)
    }

    /// Whether a local model's minutes are yet to follow the excerpts.
    pub fn expects_model_minutes(&self) -> bool {
        matches!(self.facts.model_minutes, Some(ModelMinutes::Writing { .. }))
    }

    pub(crate) fn is_model_writing(&self) -> bool {
        self.expects_model_minutes() && self.state() == MeetingState::Done
    }
}
