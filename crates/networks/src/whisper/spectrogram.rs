//! The log-mel spectrogram that Whisper hears.

use std::f64::consts::TAU;

use multiversion::multiversion;

use super::sizes::BINS;
use crate::{kernels::math, mel};

/// Samples in a frame, and from one frame to the next.
const FRAME: usize = 400;
const HOP: usize = 160;
/// Frames are taken in groups that stay in the cache while the waves pass by.
const GROUP: usize = 32;

pub struct Spectrogram {
    /// For each frequency, a cosine and a sine under a Hann window.
    waves: Vec<[[f32; FRAME]; 2]>,
    /// For each band, its first frequency and its weights from there on.
    filters: Vec<(usize, Vec<f32>)>,
}

impl Spectrogram {
    pub fn new(bands: usize) -> Self {
        let wave = |bin: usize, of: fn(f64) -> f64| {
            std::array::from_fn(|at| {
                let angle = TAU * at as f64 / FRAME as f64;
                (of(angle * bin as f64) * (0.5 - 0.5 * angle.cos())) as f32
            })
        };
        let filter = |weights: &[f32]| {
            let first = weights.iter().position(|&weight| weight > 0.0).unwrap_or(0);
            (first, weights[first..].iter().copied().take_while(|&weight| weight > 0.0).collect())
        };
        Self {
            waves: (0..BINS).map(|bin| [wave(bin, f64::cos), wave(bin, f64::sin)]).collect(),
            filters: mel::filters(bands, BINS).chunks_exact(BINS).map(filter).collect(),
        }
    }

    /// The bands of `frames` frames, with silence after `audio`.
    pub fn of(&self, audio: &[f32], frames: usize) -> Vec<f32> {
        // Frames are centred, and the first ones see the start in a mirror.
        let mirrored = (1..=FRAME / 2).rev().map(|at| audio.get(at).copied().unwrap_or(0.0));
        let mut padded = Vec::from_iter(mirrored.chain(audio.iter().copied()));
        let heard = padded.len().div_ceil(HOP).min(frames);
        padded.resize(heard * HOP + FRAME - HOP, 0.0);

        let mut levels = Vec::with_capacity(frames * self.filters.len());
        for group in Vec::from_iter(padded.windows(FRAME).step_by(HOP)).chunks(GROUP) {
            for powers in powers(&self.waves, group) {
                levels.extend(self.filters.iter().map(|(first, weights)| {
                    let band: f32 = weights.iter().zip(&powers[*first..]).map(|(a, b)| a * b).sum();
                    band.max(1e-10).log10()
                }));
            }
        }
        levels.resize(frames * self.filters.len(), -10.0);
        let floor = math::max(&levels, |level| level) - 8.0;
        levels.into_iter().map(|level| (level.max(floor) + 4.0) / 4.0).collect()
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn powers(waves: &[[[f32; FRAME]; 2]], frames: &[&[f32]]) -> Vec<[f32; BINS]> {
    let mut powers = vec![[0.0; BINS]; frames.len()];
    for (bin, [cosine, sine]) in waves.iter().enumerate() {
        for (powers, frame) in powers.iter_mut().zip(frames) {
            powers[bin] = math::dot(frame, cosine).powi(2) + math::dot(frame, sine).powi(2);
        }
    }
    powers
}
