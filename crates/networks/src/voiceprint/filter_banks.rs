//! Kaldi's log-mel filter banks, with the settings that CAM++ was trained on.

use std::{array, f32::consts::TAU};

use microfft::real::rfft_512;

pub const BANDS: usize = 80;
/// Samples in a frame, from one frame to the next, and in the transform.
const FRAME: usize = 400;
const HOP: usize = 160;
const PADDED: usize = 512;
const PRE_EMPHASIS: f32 = 0.97;
const LOWEST_HZ: f32 = 20.0;
const NYQUIST_HZ: f32 = 8000.0;

pub struct FilterBanks {
    /// Povey's window.
    window: [f32; FRAME],
    /// For each band, the frequencies that it takes, with their weights.
    filters: [Vec<(usize, f32)>; BANDS],
}

impl FilterBanks {
    pub fn new() -> Self {
        let hann = |at: usize| 0.5 - 0.5 * (TAU * at as f32 / (FRAME - 1) as f32).cos();
        let mel = |hz: f32| 1127.0 * (1.0 + hz / 700.0).ln();
        let step = (mel(NYQUIST_HZ) - mel(LOWEST_HZ)) / (BANDS + 1) as f32;
        let triangle = |band: usize| {
            let peak = mel(LOWEST_HZ) + step * (band + 1) as f32;
            let hz = |bin: usize| 2.0 * NYQUIST_HZ * bin as f32 / PADDED as f32;
            let weights =
                (0..PADDED / 2).map(|bin| (bin, 1.0 - (mel(hz(bin)) - peak).abs() / step));
            weights.filter(|&(_, weight)| weight > 0.0).collect()
        };
        Self { window: array::from_fn(|at| hann(at).powf(0.85)), filters: array::from_fn(triangle) }
    }

    /// The bands of each whole frame, less their mean over all frames.
    pub fn of(&self, audio: &[i16]) -> Vec<[f32; BANDS]> {
        let mut frames = Vec::from_iter(audio.windows(FRAME).step_by(HOP).map(|it| self.bands(it)));
        for band in 0..BANDS {
            let mean = frames.iter().map(|frame| frame[band]).sum::<f32>() / frames.len() as f32;
            frames.iter_mut().for_each(|frame| frame[band] -= mean);
        }
        frames
    }

    fn bands(&self, frame: &[i16]) -> [f32; BANDS] {
        let offset = frame.iter().copied().map(f32::from).sum::<f32>() / FRAME as f32;
        let sample = |at: usize| (f32::from(frame[at]) - offset) / 32768.0;
        let mut padded = [0.0; PADDED];
        for (at, (value, weight)) in padded.iter_mut().zip(&self.window).enumerate() {
            *value = weight * (sample(at) - PRE_EMPHASIS * sample(at.saturating_sub(1)));
        }
        let spectrum = rfft_512(&mut padded);
        self.filters.each_ref().map(|filter| {
            let powers = filter.iter().map(|&(bin, weight)| weight * spectrum[bin].norm_sqr());
            powers.sum::<f32>().max(f32::EPSILON).ln()
        })
    }
}
