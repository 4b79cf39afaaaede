//! Voice detection: where in some audio a person is speaking.

use std::{array, collections::VecDeque, ops::Range};

use earshot::Detector;

/// Audio is judged in slices of 16 ms.
pub const SLICE: usize = 256;

/// Below the usual 0.5: a missed word is lost, while a false alarm meets further guards.
const MIN_SCORE: f32 = 0.4;
/// Anything shorter is a click.
const MIN_RUN_SLICES: usize = 4;
/// How far a voice rises above the quietest moment of the last two seconds: 3 dB.
const MIN_RISE: f32 = 2.0;
const FLOOR_SLICES: usize = 125;
const SMOOTHING_SLICES: usize = 4;
/// A sound that stays within [`MIN_RISE`] for this long, 350 ms, is a tone or a hum.
const HELD_SLICES: usize = 22;

/// The detector's input is turned up until its gain, peak or noise floor reaches one of these.
const MAX_GAIN: f32 = 200.0;
const MAX_PEAK: f32 = 24_000.0;
const MAX_FLOOR: f32 = 1000.0;
/// About 8 dB a second.
const PEAK_DECAY: f32 = 0.985;

#[derive(Clone, Copy, Debug)]
pub struct Slice {
    /// Whether this slice and the few before it sound like a voice.
    pub voiced: bool,
    /// Mean square in the band of speech, over the last 64 ms.
    pub power: f32,
}

/// Judges each whole slice from the audio up to it alone, so later audio changes no verdict.
///
/// The neural detector takes loud noise and hum for speech. Those are steady and speech is not, so
/// a voice must also rise above the recent floor. Only the ratio counts: a quiet speaker passes.
pub fn slices(audio: &[i16]) -> impl Iterator<Item = Slice> {
    let mut detector = Box::<Detector>::default();
    let mut meter = Meter::default();
    let (mut run, mut peak) = (0, 0.0);
    audio.chunks_exact(SLICE).map(move |slice| {
        let (power, floor) = meter.measure(slice);
        // The detector is deaf to quiet speech, even in a silent room.
        peak =
            slice.iter().map(|&sample| f32::from(sample).abs()).fold(peak * PEAK_DECAY, f32::max);
        let gain = (MAX_PEAK / peak).min(MAX_FLOOR / floor.sqrt()).clamp(1.0, MAX_GAIN);
        let louder: [i16; SLICE] = array::from_fn(|at| (f32::from(slice[at]) * gain) as i16);
        let score = detector.predict_i16(&louder);
        run = if score >= MIN_SCORE && power > floor * MIN_RISE { run + 1 } else { 0 };
        Slice { voiced: run >= MIN_RUN_SLICES, power }
    })
}

/// Whether some 64 ms of `audio` repeat at 60 to 400 Hz, as vowels do and wind or rustling does not.
pub fn has_pitch(audio: &[f32]) -> bool {
    const SPAN: usize = 4 * SLICE;
    const PERIODS: Range<usize> = 40..267;
    // Differences, since a rumble resembles itself at any short distance.
    let changes = Vec::from_iter(audio.windows(2).map(|pair| pair[1] - pair[0]));
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    changes.windows(SPAN + PERIODS.end).step_by(SPAN / 2).any(|part| {
        let now = &part[..SPAN];
        let energy = dot(now, now);
        let mut later = PERIODS.map(|period| &part[period..period + SPAN]);
        later.any(|later| dot(now, later) > 0.5 * (energy * dot(later, later)).sqrt())
    })
}

/// The stretches of a window in which someone speaks, in samples.
#[derive(Clone, Debug)]
pub struct Voice(Vec<Range<usize>>);

impl Voice {
    /// Finds the voice in a whole window. With all of it at hand, this also sees through the start of a steady sound, which
    /// rises above the floor as a voice does.
    pub fn detect(audio: &[i16]) -> Self {
        let slices = Vec::from_iter(slices(audio));
        let held = |index: usize| {
            slices.get(index..index + HELD_SLICES).is_some_and(|ahead| {
                let powers = || ahead.iter().map(|slice| slice.power);
                powers().fold(0.0, f32::max) < powers().fold(f32::MAX, f32::min) * MIN_RISE
            })
        };
        let voiced = (0..slices.len()).filter(|&index| slices[index].voiced && !held(index));
        voiced.map(|index| (index + 1 - MIN_RUN_SLICES) * SLICE..(index + 1) * SLICE).collect()
    }

    /// How many samples of `range` are voice.
    pub fn amount(&self, range: Range<usize>) -> usize {
        self.within(range).map(|stretch| stretch.len()).sum()
    }

    /// The position after `amount` samples of the voice in `range`.
    pub fn position(&self, range: Range<usize>, mut amount: usize) -> Option<usize> {
        for stretch in self.within(range) {
            if amount <= stretch.len() {
                return Some(stretch.start + amount);
            }
            amount -= stretch.len();
        }
        None
    }

    /// `range` without the silence at its ends.
    pub fn trim(&self, range: Range<usize>) -> Option<Range<usize>> {
        self.within(range).reduce(|first, last| first.start..last.end)
    }

    /// The pauses between the stretches in `range`.
    pub fn pauses(
        &self,
        range: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = Range<usize>> + use<> {
        let stretches = Vec::from_iter(self.within(range));
        Vec::from_iter(stretches.array_windows().map(|[before, after]| before.end..after.start))
            .into_iter()
    }

    /// Cuts `range` in pauses of at least `pause`, into pieces with at least `amount` of voice. They
    /// leave no gap.
    pub fn pieces(&self, range: Range<usize>, pause: usize, amount: usize) -> Vec<Range<usize>> {
        let mut borders = vec![range.start];
        for pause in self.pauses(range.clone()).filter(|found| found.len() >= pause) {
            let (start, border) = (borders[borders.len() - 1], pause.start.midpoint(pause.end));
            if self.amount(start..border).min(self.amount(border..range.end)) >= amount {
                borders.push(border);
            }
        }
        borders.push(range.end);
        borders.array_windows().map(|&[start, end]| start..end).collect()
    }

    /// The stretches in `range`, joined across pauses shorter than `pause`.
    pub fn joined(&self, range: Range<usize>, pause: usize) -> Vec<Range<usize>> {
        let longer = Self::from_iter(self.within(range).map(|it| it.start..it.end + pause));
        longer.0.into_iter().map(|it| it.start..it.end - pause).collect()
    }

    /// The same, with `more` counted as voice too.
    pub fn with(&self, more: impl Iterator<Item = Range<usize>>) -> Self {
        let mut stretches = Vec::from_iter(self.0.iter().cloned().chain(more));
        stretches.sort_by_key(|stretch| stretch.start);
        stretches.into_iter().collect()
    }

    fn within(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let clipped = self.0.iter().map(move |s| s.start.max(range.start)..s.end.min(range.end));
        clipped.filter(|stretch| !stretch.is_empty())
    }
}

/// Joins ordered stretches that touch.
impl FromIterator<Range<usize>> for Voice {
    fn from_iter<I: IntoIterator<Item = Range<usize>>>(stretches: I) -> Self {
        let mut joined: Vec<Range<usize>> = Vec::new();
        for stretch in stretches {
            match joined.last_mut() {
                Some(last) if stretch.start <= last.end => last.end = last.end.max(stretch.end),
                _ => joined.push(stretch),
            }
        }
        Self(joined)
    }
}

/// Measures power between about 250 Hz and 2 kHz, where rumble and hiss are weak.
#[derive(Default)]
struct Meter {
    rumble: [f32; 2],
    band: f32,
    recent: VecDeque<f32>,
    smoothed: VecDeque<f32>,
}

impl Meter {
    /// The smoothed power, and its recent minimum.
    fn measure(&mut self, slice: &[i16]) -> (f32, f32) {
        let energy: f32 = slice.iter().map(|&sample| self.filter(sample.into()).powi(2)).sum();
        remember(&mut self.recent, energy / SLICE as f32, SMOOTHING_SLICES);
        let power = self.recent.iter().sum::<f32>() / self.recent.len() as f32;
        if self.recent.len() == SMOOTHING_SLICES {
            remember(&mut self.smoothed, power, FLOOR_SLICES);
        }
        (power, self.smoothed.iter().copied().fold(power, f32::min))
    }

    fn filter(&mut self, mut sample: f32) -> f32 {
        // The offset keeps digital silence from decaying into subnormal numbers, which are slow.
        sample += 0.01;
        for rumble in &mut self.rumble {
            *rumble += 0.08 * (sample - *rumble);
            sample += 0.01 - *rumble;
        }
        self.band += 0.5 * (sample - self.band);
        self.band
    }
}

fn remember(history: &mut VecDeque<f32>, value: f32, limit: usize) {
    if history.len() == limit {
        history.pop_front();
    }
    history.push_back(value);
}
