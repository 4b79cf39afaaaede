//! Where each capture lies on the timeline.

use std::ops::Range;

use crate::{
    Capture, CaptureId, Durations, Meeting, Millis, PauseCause, Samples, Speech, Timestamp,
};

/// Shorter time between captures, as in a handover, is not worth a row.
const SHORTEST_PAUSE: Millis = Millis::seconds(3);

/// Where each of a meeting's captures lies on its timeline. Every read of the timeline starts by
/// working this out.
pub struct Layout<'a> {
    pub(super) meeting: &'a Meeting,
    /// In order of start.
    pub(super) places: Vec<Place<'a>>,
    pub(super) pauses: Vec<Pause>,
    duration: Millis,
}

pub(super) struct Place<'a> {
    pub capture: &'a Capture,
    pub range: Range<Millis>,
}

pub(super) struct Pause {
    pub at: Millis,
    pub cause: PauseCause,
    pub duration: Millis,
}

impl<'a> Layout<'a> {
    /// Lays the captures out in order of start, with the time between them taken out.
    pub fn of(meeting: &'a Meeting, durations: &Durations) -> Self {
        let mut captures: Vec<_> = meeting.facts.captures.iter().collect();
        captures.sort_by_key(|capture| capture.started_at);

        let (mut places, mut pauses, mut duration) = (Vec::new(), Vec::new(), Millis::ZERO);
        // The real time that is covered so far, and the capture that reaches it.
        let mut frontier: Option<(Timestamp, &Capture)> = None;
        for capture in captures {
            let length = capture.length(meeting.ended_at(), durations);
            let gap = frontier.map_or(Millis::ZERO, |(until, _)| capture.started_at - until);
            let offset = duration + gap.min(Millis::ZERO);
            places.push(Place { capture, range: offset..offset + length });
            // A capture that came to nothing does not split a pause in two.
            if length == Millis::ZERO && !capture.is_open() {
                continue;
            }
            if let Some((_, last)) = frontier.filter(|_| gap >= SHORTEST_PAUSE) {
                pauses.push(Pause { at: duration, cause: last.pause_cause(), duration: gap });
            }
            if offset + length >= duration {
                duration = offset + length;
                frontier = Some((capture.started_at + length, capture));
            }
        }
        let in_files =
            meeting.tracks().flat_map(|track| &track.from_file).flat_map(|it| &it.pauses);
        pauses.extend(in_files.map(|&(at, cause, duration)| Pause { at, cause, duration }));
        pauses.extend(Pause::before_the_end(meeting, &places, duration));
        Self { meeting, places, pauses, duration }
    }

    /// The length of the timeline.
    pub fn duration(&self) -> Millis {
        self.duration
    }

    /// Each capture and its stretch of the timeline, in order of start.
    pub fn captures(&self) -> impl Iterator<Item = (&Capture, Range<Millis>)> {
        self.places.iter().map(|place| (place.capture, place.range.clone()))
    }

    /// Where a moment of real time lies. One between two captures lies where they meet.
    pub fn position(&self, moment: Timestamp) -> Millis {
        let begun = self.places.iter().filter(|place| place.capture.started_at <= moment);
        let within = |Place { capture, range }: &Place| {
            let at = range.start + (moment - capture.started_at);
            // An open capture's newest audio is still on its way.
            if capture.is_open() { at } else { at.min(range.end) }
        };
        begun.map(within).max().unwrap_or_default()
    }

    /// Where a speech row lies on the timeline.
    pub(super) fn locate(&self, row: &Speech) -> Option<Range<Millis>> {
        let place = self.places.iter().find(|place| place.capture.id == row.capture)?;
        Some(place.locate(&row.range))
    }

    /// Where a capture starts on the timeline.
    pub(crate) fn offset(&self, id: CaptureId) -> Millis {
        let place = self.places.iter().find(|place| place.capture.id == id);
        place.map_or(self.duration, |place| place.range.start)
    }
}

impl Pause {
    /// The pause at the end of a meeting whose recording was cut off and never resumed.
    fn before_the_end(meeting: &Meeting, places: &[Place], at: Millis) -> Option<Self> {
        // An imported file has no place in real time.
        let ended_at = meeting.ended_at().filter(|_| meeting.facts.import.is_none())?;
        let until =
            |place: &Place| place.capture.started_at + (place.range.end - place.range.start);
        let last = places.iter().max_by_key(|place| until(place))?;
        let (cause, duration) = (last.capture.pause_cause(), ended_at - until(last));
        let was_cut_off = cause == PauseCause::Interrupted && duration >= SHORTEST_PAUSE;
        was_cut_off.then_some(Self { at, cause, duration })
    }
}

impl Place<'_> {
    pub fn locate(&self, range: &Range<Samples>) -> Range<Millis> {
        self.range.start + range.start.millis()..self.range.start + range.end.millis()
    }
}
