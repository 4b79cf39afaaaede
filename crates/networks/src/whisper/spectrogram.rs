//! The log-mel spectrogram that Whisper hears.

use std::f64::consts::TAU;

use multiversion::multiversion;

use super::sizes::BINS;
use crate::{kernels::math, mel};

/// Samples in a frame, and from one frame to the next.
const FRAME: usize = 400;
const HOP: usize = 160;
/// A frame is taken as this many strands, of every so many samples.
const STRANDS: usize = FRAME.isqrt();
/// So many frames are worked on side by side.
const GROUP: usize = 32;

/// A value for each frame of a group.
type Lanes = [f32; GROUP];

pub struct Spectrogram {
    /// The cosine and sine at each sample of a frame that is one turn long.
    circle: [[f32; 2]; FRAME],
    /// For each band, its first frequency and its weights from there on.
    filters: Vec<(usize, Vec<f32>)>,
}

impl Spectrogram {
    pub fn new(bands: usize) -> Self {
        let filter = |weights: &[f32]| {
            let first = weights.iter().position(|&weight| weight > 0.0).unwrap_or(0);
            (first, weights[first..].iter().copied().take_while(|&weight| weight > 0.0).collect())
        };
        Self {
            circle: std::array::from_fn(|at| {
                let angle = TAU * at as f64 / FRAME as f64;
                [angle.cos() as f32, angle.sin() as f32]
            }),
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
            let powers = powers(&self.circle, group);
            let bands = Vec::from_iter(self.filters.iter().map(|(first, weights)| {
                let mut band: Lanes = [0.0; GROUP];
                weights
                    .iter()
                    .zip(&powers[*first..])
                    .for_each(|(&weight, powers)| math::add(&mut band, powers, weight));
                band
            }));
            for lane in 0..group.len() {
                levels.extend(bands.iter().map(|band| band[lane].max(1e-10).log10()));
            }
        }
        levels.resize(frames * self.filters.len(), -10.0);
        let floor = math::max(&levels, |level| level) - 8.0;
        levels.into_iter().map(|level| (level.max(floor) + 4.0) / 4.0).collect()
    }
}

/// A Fourier transform in two stages. First each of the frame's strands gets its own, and then every
/// frequency is put together from theirs.
#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn powers(circle: &[[f32; 2]; FRAME], frames: &[&[f32]]) -> Vec<Lanes> {
    let mut samples = vec![[0.0; GROUP]; FRAME];
    for (lane, frame) in frames.iter().enumerate() {
        for ((samples, sample), [cosine, _]) in samples.iter_mut().zip(*frame).zip(circle) {
            samples[lane] = sample * (0.5 - 0.5 * cosine);
        }
    }
    let mut strands = vec![[[0.0; GROUP]; 2]; FRAME];
    for (at, sums) in strands.iter_mut().enumerate() {
        let (bin, strand, [mut real, mut imaginary]) = (at / STRANDS, at % STRANDS, *sums);
        for start in (0..FRAME).step_by(STRANDS) {
            let [cosine, sine] = circle[start * bin % FRAME];
            math::add(&mut real, &samples[start + strand], cosine);
            math::add(&mut imaginary, &samples[start + strand], sine);
        }
        *sums = [real, imaginary];
    }
    let mut powers = vec![[0.0; GROUP]; BINS];
    for (bin, powers) in powers.iter_mut().enumerate() {
        let [mut real, mut imaginary] = [[0.0; GROUP]; 2];
        for (strand, [x, y]) in strands[bin % STRANDS * STRANDS..].iter().take(STRANDS).enumerate()
        {
            let [cosine, sine] = circle[strand * bin % FRAME];
            for lane in 0..GROUP {
                real[lane] += x[lane] * cosine - y[lane] * sine;
                imaginary[lane] += x[lane] * sine + y[lane] * cosine;
            }
        }
        for lane in 0..GROUP {
            powers[lane] = real[lane] * real[lane] + imaginary[lane] * imaginary[lane];
        }
    }
    powers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_powers_are_those_of_a_plain_transform_under_a_hann_window() {
        let frame = Vec::from_iter((0..FRAME).map(|at| ((at * at) as f32).sin()));
        let powers = powers(&Spectrogram::new(80).circle, &[&[0.0; FRAME], &frame]);
        for (bin, powers) in powers.into_iter().enumerate() {
            let part = |wave: fn(f64) -> f64| -> f64 {
                let angles = (0..FRAME).map(|at| TAU * at as f64 / FRAME as f64);
                let term = |(angle, &sample): (f64, &f32)| {
                    f64::from(sample) * (0.5 - 0.5 * angle.cos()) * wave(angle * bin as f64)
                };
                angles.zip(&frame).map(term).sum()
            };
            let exact = part(f64::cos).powi(2) + part(f64::sin).powi(2);
            assert!(powers[0] == 0.0 && (f64::from(powers[1]) - exact).abs() < 1e-3, "{bin}");
        }
    }
}
