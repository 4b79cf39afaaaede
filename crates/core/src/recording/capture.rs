//! A capture: one stretch in which one recorder holds the microphone.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    CaptureId, Durations, Millis, PauseCause, Refusal, Samples, Timestamp, Track, UnrecordedCause,
};

/// One stretch in which one recorder holds the microphone. A recorder is a browser tab or the
/// desktop app; each Record, Resume or takeover opens a new capture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capture {
    pub id: CaptureId,
    /// A name for people to read.
    pub device: String,
    /// The real time of its first sample.
    pub started_at: Timestamp,
    /// Opened only to upload audio that was recorded earlier. It is closed from the start.
    pub backlog: bool,
    /// When its last chunk or poll came while it was open. The lease counts from then.
    pub signalled_at: Timestamp,
    /// When its last chunk arrived.
    pub chunk_at: Timestamp,
    pub closed: Option<Closed>,
    /// Why its recorder closed it. The first reason that was given stands.
    pub reason: Option<CloseReason>,
    /// How long its recorder says that it is. The first length that was given stands.
    pub declared: DeclaredLength,
    pub track: Track,
    /// Transcription has read up to here without finding a pause, and waits for more audio.
    pub listened_to: Samples,
}

/// When and why a capture was closed.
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

/// Why a recorder closed its own capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum CloseReason {
    Paused,
    Left,
    Sleep,
    Interrupted,
}

/// How long a capture is, as its recorder declares when it closes it. That tells the server which
/// audio has yet to arrive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DeclaredLength {
    pub end: Option<Samples>,
    pub chunks: Option<u32>,
}

impl Capture {
    /// Whether it has not been closed. Its lease may still have run out.
    pub fn is_open(&self) -> bool {
        self.closed.is_none()
    }

    /// Why it was closed, if it was.
    pub fn stop(&self) -> Option<Stop> {
        self.closed.map(|closed| closed.stop)
    }

    /// Whether some of the chunks that its recorder declared have yet to arrive.
    pub fn owes_chunks(&self) -> bool {
        self.declared.chunks.is_some_and(|count| !self.track.has_first(count))
    }

    /// The real time at which its acknowledged audio ends.
    pub fn heard_until(&self) -> Timestamp {
        self.started_at + self.track.end().millis()
    }

    /// Its length on the timeline: up to its last chunk or, as far as that is believable, to the
    /// end that its recorder declared.
    pub(crate) fn length(&self, ended_at: Option<Timestamp>, durations: &Durations) -> Millis {
        if let Some(file) = &self.track.from_file {
            return file.length;
        }
        let heard = self.track.end().millis();
        let mut end = self.declared.end.unwrap_or_default().millis();
        if let Some(ended_at) = ended_at {
            end = end.min(ended_at - self.started_at);
        }
        if !self.owes_chunks() {
            end = end.min(heard + durations.interrupt_after_ms);
        }
        heard.max(end)
    }

    /// Why there is no audio between its last chunk and its declared end.
    pub(crate) fn tail_cause(&self) -> UnrecordedCause {
        match self.reason {
            _ if self.owes_chunks() => UnrecordedCause::NotUploaded,
            Some(CloseReason::Sleep) => UnrecordedCause::Sleep,
            _ => UnrecordedCause::Microphone,
        }
    }

    /// Whether the time after it was a pause that somebody asked for, or an interruption.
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
