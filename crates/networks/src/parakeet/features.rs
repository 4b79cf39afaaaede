//! The log-mel features that Parakeet hears, each band normalised over the whole audio.

use std::{array, f32::consts::TAU};

use microfft::real::rfft_512;

use super::sizes::BANDS;
use crate::{kernels::math, mel};

/// Samples in a frame, from one frame to the next, and in the transform.
const WINDOW: usize = 400;
const HOP: usize = 160;
const PADDED: usize = 512;
/// No band takes the highest frequency, so it is left out.
const BINS: usize = PADDED / 2;
const PRE_EMPHASIS: f32 = 0.97;
const LEAST_POWER: f32 = 1.0 / (1 << 24) as f32;

pub struct Features {
    window: [f32; WINDOW],
    filters: Vec<f32>,
}

impl Features {
    pub fn new() -> Self {
        let hann = |at: usize| 0.5 - 0.5 * (TAU * at as f32 / (WINDOW - 1) as f32).cos();
        Self { window: array::from_fn(hann), filters: mel::filters(BANDS, BINS + 1) }
    }

    /// One frame for every whole 10 ms, centred on their start.
    pub fn of(&self, audio: &[f32]) -> Vec<[f32; BANDS]> {
        let mut padded = vec![0.0; WINDOW / 2];
        padded.extend(audio.first());
        padded.extend(audio.array_windows().map(|[last, next]| next - PRE_EMPHASIS * last));
        padded.resize(audio.len() + WINDOW, 0.0);
        let frames = padded.windows(WINDOW).step_by(HOP).take(audio.len() / HOP);
        let mut frames = Vec::from_iter(frames.map(|frame| self.bands(frame)));

        let count = frames.len() as f64;
        for band in 0..BANDS {
            let levels = || frames.iter().map(|frame| f64::from(frame[band]));
            let mean = levels().sum::<f64>() / count;
            let squares: f64 = levels().map(|level| (level - mean).powi(2)).sum();
            let spread = (squares / (count - 1.0).max(1.0)).sqrt() as f32 + 1e-5;
            frames.iter_mut().for_each(|frame| frame[band] = (frame[band] - mean as f32) / spread);
        }
        frames
    }

    fn bands(&self, frame: &[f32]) -> [f32; BANDS] {
        let mut padded = [0.0; PADDED];
        for ((value, sample), weight) in padded.iter_mut().zip(frame).zip(&self.window) {
            *value = sample * weight;
        }
        let powers = rfft_512(&mut padded).map(|it| it.norm_sqr());
        array::from_fn(|band| {
            (math::dot(&self.filters[band * (BINS + 1)..][..BINS], &powers) + LEAST_POWER).ln()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_shows_in_its_band_while_it_lasts() {
        let tone = |hz: f32| (0..8000).map(move |at| 0.3 * (TAU * hz * at as f32 / 16e3).sin());
        let frames = Features::new().of(&Vec::from_iter(tone(500.0).chain(tone(4000.0))));
        assert_eq!(frames.len(), 100);
        // The bands around 500 Hz and 4 kHz.
        let [low, high] = [20, 99].map(|band| (frames[25][band], frames[75][band]));
        assert!(low.0 > 0.9 && low.1 < -0.9, "{low:?}");
        assert!(high.0 < -0.9 && high.1 > 0.9, "{high:?}");
    }

    #[test]
    fn silence_of_any_length_gives_zeros() {
        for samples in [0, 159, 160, 320, 16_000] {
            let frames = Features::new().of(&vec![0.0; samples]);
            assert_eq!(frames, vec![[0.0; BANDS]; samples / HOP]);
        }
    }
}
