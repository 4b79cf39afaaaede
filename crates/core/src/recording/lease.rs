//! Who may record: opening, renewing and closing captures.

use crate::{
    Capture, CaptureId, CloseReason, Closed, DeclaredLength, Durations, Meeting, Millis, Refusal,
    Samples, Stop, Timestamp, Track,
};

const MAX_CAPTURES: usize = 1_000;

/// A request to open a capture.
#[derive(Clone, Debug)]
pub struct Open {
    pub id: CaptureId,
    pub device: String,
    pub started_ago: Millis,
    pub mode: OpenMode,
}

/// How a new capture treats the one that is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenMode {
    /// Record or Resume. It is refused while another capture's lease is live.
    Plain,
    /// A takeover, or going on after sleep. It names the capture that it stops, so that a stale
    /// request cannot stop one that its sender never saw.
    Replaces(CaptureId),
    /// For audio that was recorded earlier. It is closed from the start, takes no lease and stops
    /// no other capture.
    Backlog,
}

/// Whether a request that may be repeated wrote something new.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    Created,
    Repeated,
}

impl Meeting {
    /// The capture that holds the lease: the open one, if it has been heard from lately.
    pub fn lease(&self, clock: Timestamp, durations: &Durations) -> Option<&Capture> {
        self.open_capture().filter(|capture| clock - capture.signalled_at < durations.lease_ms)
    }

    /// The present in this meeting: `clock`, or the end of its audio if that is later.
    ///
    /// Audio clocks drift, so audio may run ahead of the database's clock. A new capture must not
    /// start before audio that is already in.
    pub fn now(&self, clock: Timestamp) -> Timestamp {
        let heard =
            self.facts.captures.iter().filter(|capture| capture.track.end() > Samples::ZERO);
        heard.map(Capture::heard_until).fold(clock, Timestamp::max)
    }

    /// Whether its audio comes as it is spoken. In a backlog meeting that is so only once somebody
    /// records in it.
    pub fn is_live(&self) -> bool {
        !self.facts.backlog || self.newest_capture().is_some()
    }

    /// Opens a capture, and closes the one that it replaces. Repeating it changes nothing.
    pub fn open(
        &mut self,
        open: Open,
        clock: Timestamp,
        durations: &Durations,
    ) -> Result<Written, Refusal> {
        if self.capture(open.id).is_ok() {
            return Ok(Written::Repeated);
        }
        if self.facts.import.is_some() {
            return Err(Refusal::ImportConflict);
        }
        let id = open.id;
        self.add_capture(open, clock, durations)?;
        // A meeting that was recorded offline is dated when it was held, not when it arrived.
        self.facts.created_at = self.facts.created_at.min(self.capture(id)?.started_at);
        Ok(Written::Created)
    }

    pub(crate) fn add_capture(
        &mut self,
        open: Open,
        clock: Timestamp,
        durations: &Durations,
    ) -> Result<(), Refusal> {
        let started_at = self.now(clock) - open.started_ago;
        let started_at = self.check_open(open.mode, started_at, clock, durations)?;
        if self.facts.captures.len() >= MAX_CAPTURES {
            return Err(Refusal::TooManyPieces);
        }

        let backlog = open.mode == OpenMode::Backlog;
        if !backlog {
            self.close_open_capture(Stop::TakenOver, clock);
        }
        self.facts.captures.push(Capture {
            id: open.id,
            device: open.device,
            started_at,
            backlog,
            signalled_at: clock,
            chunk_at: clock,
            closed: backlog.then_some(Closed { at: clock, stop: Stop::CaptureClosed }),
            reason: None,
            declared: DeclaredLength::default(),
            track: Track::default(),
            listened_to: Samples::ZERO,
        });
        Ok(())
    }

    /// Renews an open capture's lease, even if it ran out. The recording page's poll does that.
    pub fn renew(&mut self, id: CaptureId, clock: Timestamp) -> Result<(), Refusal> {
        let capture = self.capture_mut(id)?;
        if let Some(stop) = capture.stop() {
            return Err(stop.into());
        }
        capture.signalled_at = clock;
        Ok(())
    }

    /// Closes a capture at its recorder's request. If something else closed it first, this still
    /// records the reason and the declared length.
    pub fn close(
        &mut self,
        id: CaptureId,
        reason: CloseReason,
        declared: DeclaredLength,
        clock: Timestamp,
    ) -> Result<(), Refusal> {
        let now = self.now(clock);
        let capture = self.capture_mut(id)?;
        capture.close(Stop::CaptureClosed, clock);
        capture.reason.get_or_insert(reason);
        if capture.declared == DeclaredLength::default() {
            let elapsed = (now - capture.started_at).max(Millis::ZERO).samples();
            capture.declared =
                DeclaredLength { end: declared.end.map(|end| end.min(elapsed)), ..declared };
        }
        Ok(())
    }

    pub(crate) fn close_open_capture(&mut self, stop: Stop, clock: Timestamp) {
        for capture in &mut self.facts.captures {
            capture.close(stop, clock);
        }
    }

    /// Checks that a capture may be opened, and returns when it starts.
    fn check_open(
        &self,
        mode: OpenMode,
        started_at: Timestamp,
        clock: Timestamp,
        durations: &Durations,
    ) -> Result<Timestamp, Refusal> {
        if self.ended_at().is_some_and(|end| mode != OpenMode::Backlog || started_at > end) {
            return Err(Refusal::MeetingEnded);
        }
        let newest = self.newest_capture();
        match mode {
            OpenMode::Backlog => Ok(started_at),
            OpenMode::Replaces(id) => {
                let replaced = newest.filter(|newest| newest.id == id).ok_or(Refusal::TakenOver)?;
                // A delayed request dates its capture too late. Its replacement must still be the
                // newest, or nothing could replace that in turn.
                Ok(started_at.max(replaced.started_at))
            }
            OpenMode::Plain => {
                if let Some(holder) = self.lease(clock, durations) {
                    let device = holder.device.clone();
                    return Err(Refusal::LeaseHeld { capture: holder.id, device });
                }
                if newest.is_some_and(|newest| newest.started_at > started_at) {
                    return Err(Refusal::TakenOver);
                }
                Ok(started_at)
            }
        }
    }
}
