//! One stretch in which one window holds the microphone.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    CaptureId, Durations, Millis, PauseCause, Refusal, Samples, Timestamp, Track, UnrecordedCause,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capture {
    pub id: CaptureId,
    /// A name for people to read.
    pub device: String,
    /// The real time of its first sample.
    pub started_at: Timestamp,
    /// Born closed, to bring in audio whose own capture was refused or is over.
    pub backlog: bool,
    /// The last chunk or poll while it was open.
    pub signalled_at: Timestamp,
    /// When its last chunk arrived.
    pub chunk_at: Timestamp,
    pub closed: Option<Closed>,
    /// The first reason that its own window gave.
    pub reason: Option<CloseReason>,
    /// The first figures that its own window gave.
    pub figures: Figures,
    pub track: Track,
    /// Transcription has listened up to here and found no pause to cut at.
    pub listened_to: Samples,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Closed {
    pub at: Timestamp,
    pub stop: Stop,
}

/// Why a capture is no longer open. The first cause stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    TakenOver,
    MeetingEnded,
    CaptureClosed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum CloseReason {
    Paused,
    Left,
    Sleep,
    Interrupted,
}

/// What a window announces as it closes its capture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    pub end: Option<Samples>,
    pub chunks: Option<u32>,
}

impl Capture {
    pub fn is_open(&self) -> bool {
        self.closed.is_none()
    }

    pub fn stop(&self) -> Option<Stop> {
        self.closed.map(|closed| closed.stop)
    }

    /// Whether announced chunks have yet to arrive.
    pub fn owes_chunks(&self) -> bool {
        self.figures.chunks.is_some_and(|count| !self.track.has_first(count))
    }

    /// The real time at which its acknowledged audio ends.
    pub fn heard_until(&self) -> Timestamp {
        self.started_at + self.track.end().millis()
    }

    /// The end of its last chunk or, as far as that is believable, the end that it declared.
    pub(crate) fn length(&self, ended_at: Option<Timestamp>, durations: &Durations) -> Millis {
        let heard = self.track.end().millis();
        let mut declared = self.figures.end.unwrap_or_default().millis();
        if let Some(ended_at) = ended_at {
            declared = declared.min(ended_at - self.started_at);
        }
        if !self.owes_chunks() {
            declared = declared.min(heard + durations.interrupt_after_ms);
        }
        heard.max(declared)
    }

    /// Why there is no audio between its last chunk and its declared end.
    pub(crate) fn tail_cause(&self) -> UnrecordedCause {
        match self.reason {
            _ if self.owes_chunks() => UnrecordedCause::NotUploaded,
            Some(CloseReason::Sleep) => UnrecordedCause::Sleep,
            _ => UnrecordedCause::Microphone,
        }
    }

    /// What the time after it was.
    pub(crate) fn pause_cause(&self) -> PauseCause {
        match self.reason {
            Some(CloseReason::Paused | CloseReason::Left) => PauseCause::Paused,
            _ => PauseCause::Interrupted,
        }
    }

    pub(crate) fn close(&mut self, stop: Stop, at: Timestamp) {
        self.closed.get_or_insert(Closed { at, stop });
    }
}

impl From<Stop> for Refusal {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::TakenOver => Self::TakenOver,
            Stop::MeetingEnded => Self::MeetingEnded,
            Stop::CaptureClosed => Self::CaptureClosed,
        }
    }
}
