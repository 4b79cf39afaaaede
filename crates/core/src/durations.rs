//! The durations that the rules depend on.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Millis, Samples};

/// The server owns these and hands them to the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Durations {
    /// How much audio a recorder puts in one chunk.
    pub chunk_ms: Millis,
    /// How long a capture's lease stays live without a chunk or a poll.
    pub lease_ms: Millis,
    /// How often the recording page polls.
    pub poll_ms: Millis,
    /// How long a capture may be silent before the sweep closes it.
    pub interrupt_after_ms: Millis,
    /// The longest timeline.
    pub max_recording_ms: Millis,
    /// How long before `max_recording_ms` the page warns.
    pub limit_warning_ms: Millis,
    /// A longer gap between arriving audio means that the device slept.
    pub sleep_after_ms: Millis,
    /// How long nothing may be acknowledged before the page warns.
    pub unsaved_warning_ms: Millis,
    /// How long a microphone may give exact zeros before the page warns.
    pub silent_input_ms: Millis,
    /// How long a meeting may stay paused before it is ended.
    pub paused_retention_ms: Millis,
    /// How long an ended meeting's minutes wait for announced chunks.
    pub end_wait_ms: Millis,
}

impl Default for Durations {
    fn default() -> Self {
        Self {
            chunk_ms: Millis::seconds(5),
            lease_ms: Millis::seconds(30),
            poll_ms: Millis(1500),
            interrupt_after_ms: Millis::seconds(10 * 60),
            max_recording_ms: Millis::seconds(4 * 3600),
            limit_warning_ms: Millis::seconds(5 * 60),
            sleep_after_ms: Millis::seconds(30),
            unsaved_warning_ms: Millis::seconds(60),
            silent_input_ms: Millis::seconds(10),
            paused_retention_ms: Millis::seconds(7 * 24 * 3600),
            end_wait_ms: Millis::seconds(60),
        }
    }
}

/// How far the real time of the sample at `position` may be off: 2 s for network delay, and 0.1%
/// for an audio clock that drifts.
pub fn slack(position: Samples) -> Millis {
    Millis::seconds(2) + Millis(position.millis().0 / 1000)
}
