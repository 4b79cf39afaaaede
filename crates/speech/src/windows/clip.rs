//! A window as the witness has heard it, which is what the engine is given to read.

use std::ops::Range;

use super::cut::first_cut;
use crate::{
    Context, Input, MAX_STEP, Segment, SpeechError, Turn, Window, Witness,
    check::{MIN_VOICE, is_thin},
    time::ms,
    voice::{Voice, remove_hum, remove_tones},
};

/// If the witness hears voice all through a pause of this length, the window's own detector is deaf
/// to that speaker, as under music. It has bridged a shorter pause.
const MISSED_PAUSE: usize = ms(750);
/// Then the witness looks for a pause itself, in this much audio and then in more.
const LOOKS: [usize; 3] = [ms(10_000), ms(20_000), MAX_STEP.0 as usize];
/// A turn is read by itself if it has this much voice. Less is read better with its neighbour.
const OWN_READING: usize = ms(1000);
/// A change of speaker without such a pause is cross-talk, where a cut would split a word.
const CLEAN_CHANGE: usize = ms(100);
/// Such a pause would have ended the window in a quiet room. A recogniser skips what comes before it.
const LONG_PAUSE: usize = ms(1500);
/// A reading is taken apart at pauses of this length, into pieces with this much voice.
const BREATH: usize = ms(200);
const SMALLER_READING: usize = ms(1500);
/// Kept around voice that is read more closely.
const PADDING: usize = ms(400);

/// The start of some audio, up to a pause. Positions count from that start.
#[derive(Clone, Debug)]
pub struct Clip {
    pub(crate) audio: Vec<i16>,
    /// What to read first, if anybody seems to speak.
    pub(crate) speech: Option<Range<usize>>,
    /// None without a witness.
    pub(crate) turns: Option<Vec<Turn>>,
}

impl Clip {
    /// `None` means that more audio is needed, as for [`next_window`](crate::next_window). This blocks.
    pub fn cut(
        audio: &[i16],
        input: Input,
        context: Context,
        witness: Option<&dyn Witness>,
    ) -> Result<Option<Self>, SpeechError> {
        let mut audio = audio[..audio.len().min(MAX_STEP.0 as usize)].to_vec();
        remove_hum(&mut audio);
        remove_tones(&mut audio);
        let Some((window, decided_at)) = first_cut(&audio, input, context) else { return Ok(None) };
        let Some(witness) = witness else { return Ok(Some(Self::new(audio, window, None))) };

        let turns = witness.turns(&audio[..decided_at])?;
        let pause = decided_at.saturating_sub(MISSED_PAUSE).min(window.consumed)..decided_at;
        let is_whole = decided_at == audio.len() && window.consumed == decided_at;
        if is_whole
            || decided_at < window.consumed + MISSED_PAUSE / 2
            || voice(&turns).amount(pause.clone()) < pause.len()
        {
            return Ok(Some(Self::new(audio, window, Some(turns))));
        }
        for look in LOOKS.into_iter().filter(|&look| look > decided_at || look == LOOKS[2]) {
            if audio.len() < look && input == Input::Continues {
                return Ok(None);
            }
            let length = look.min(audio.len());
            let turns = witness.turns(&audio[..length])?;
            let last_pause = voice(&turns).pauses(window.consumed..length).last();
            let end = match last_pause {
                _ if length < look => Some(length),
                Some(pause) => Some(pause.start.midpoint(pause.end)),
                None => (look == LOOKS[2]).then_some(length),
            };
            if let Some(consumed) = end {
                let speech = window.speech.map(|speech| speech.start..consumed);
                return Ok(Some(Self::new(audio, Window { speech, consumed }, Some(turns))));
            }
        }
        unreachable!("the last look always cuts")
    }

    /// In samples. The next clip starts here.
    pub fn length(&self) -> usize {
        self.audio.len()
    }

    /// The speech, cut where one person hands over to another: the language may change there, and a
    /// recogniser that is given two languages at once drops or translates one of them.
    pub(crate) fn readings(&self) -> Vec<Range<usize>> {
        let Some(speech) = self.speech.clone() else { return Vec::new() };
        let turns = self.turns.as_deref().unwrap_or_default();
        let voice = voice(turns);
        let mut borders = vec![speech.start];
        for [before, after] in turns.array_windows() {
            let (border, start) =
                (before.range.end.midpoint(after.range.start), borders[borders.len() - 1]);
            let pause = if before.speaker == after.speaker { LONG_PAUSE } else { CLEAN_CHANGE };
            if after.range.start >= before.range.end + pause
                && voice.amount(start..border) >= OWN_READING
                && voice.amount(border..speech.end) >= OWN_READING
            {
                borders.push(border);
            }
        }
        borders.push(speech.end);
        borders.array_windows().map(|&[start, end]| start..end).collect()
    }

    /// Noise before or after the voice throws an engine's times off. So where a reading has put
    /// text in it, this is the part to read instead.
    pub(crate) fn closer_reading(
        &self,
        read: &Range<usize>,
        segments: &[Segment],
    ) -> Option<Range<usize>> {
        let voice = voice(self.turns.as_deref()?);
        let voiced = voice.trim(read.clone())?;
        let closer = voiced.start.saturating_sub(PADDING).max(read.start)
            ..(voiced.end + PADDING).min(read.end);
        let is_astray =
            |segment: &Segment| !segment.sure && voice.amount(segment.range()) < MIN_VOICE;
        (closer.len() + OWN_READING < read.len() && segments.iter().any(is_astray))
            .then_some(closer)
    }

    /// Where a reading has brought few words for its voice, these are the pieces to read one by one.
    pub(crate) fn smaller_readings(
        &self,
        read: &Range<usize>,
        segments: &[Segment],
    ) -> Option<Vec<Range<usize>>> {
        let voice = voice(self.turns.as_deref()?);
        if segments.is_empty() || !is_thin(voice.amount(read.clone()), segments) {
            return None;
        }
        // The witness bridges a breath, which the window's own detector does not.
        let pieces = Voice::detect(&self.audio).pieces(read.clone(), BREATH, SMALLER_READING);
        (pieces.len() > 1).then_some(pieces)
    }

    fn new(mut audio: Vec<i16>, window: Window, mut turns: Option<Vec<Turn>>) -> Self {
        audio.truncate(window.consumed);
        if let Some(turns) = &mut turns {
            turns.iter_mut().for_each(|turn| turn.range.end = turn.range.end.min(window.consumed));
            turns.retain(|turn| !turn.range.is_empty());
        }
        Self { audio, speech: window.speech, turns }
    }
}

pub(crate) fn voice(turns: &[Turn]) -> Voice {
    turns.iter().map(|turn| turn.range.clone()).collect()
}
