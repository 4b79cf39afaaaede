//! Mixes any number of channels into one in which everybody is heard.
//!
//! An average makes a person on one channel of many quiet, a sum makes a sound on all of them too
//! loud, and both lose a sound that two channels carry with opposite signs. So the mixer follows how
//! alike the channels are. Those that carry the same sound share one weight and get the same sign,
//! and any other channel keeps its full level. Their names (left, bass) play no part.

use ieum_core::SAMPLE_RATE;

/// The frames that are mixed with one set of weights.
pub const STEP: usize = SAMPLE_RATE as usize / 4;
/// Weights change over this many frames, so that nothing clicks.
const FADE: usize = 160;
/// How much of what earlier steps showed is kept at each step. Half is gone in a second.
const MEMORY: f32 = 0.85;
/// One step with such a correlation settles a sign, as when the speaker changes.
const SURE: f32 = 0.7;
/// Below this, channels are unrelated and a sign stays as it was.
const RELATED: f32 = 0.15;
/// Far over full scale; it keeps the powers of a broken file's samples finite.
const LOUDEST: f32 = 1e6;
/// The share of its way back to full gain that the limiter goes in one sample.
const RELEASE: f32 = 1.0 / 4000.0;

#[derive(Debug)]
pub struct Mixer {
    channels: usize,
    /// The product of each pair of channels over recent steps, row by row.
    recent: Vec<f32>,
    /// Signed. Empty until the first step.
    weights: Vec<f32>,
}

/// Turns the sound down for a moment where it would clip.
#[derive(Debug, Default)]
pub struct Limiter {
    reduction: f32,
}

impl Mixer {
    pub fn new(channels: usize) -> Self {
        Self { channels, recent: vec![0.0; channels * channels], weights: Vec::new() }
    }

    /// Mixes one step of interleaved frames, or a shorter last one.
    pub fn mix(&mut self, mut frames: Vec<f32>) -> Vec<f32> {
        for sample in &mut frames {
            *sample = if sample.abs() < LOUDEST { *sample } else { 0.0 };
        }
        if self.channels == 1 {
            return frames;
        }
        let now = self.products(&frames);
        for (recent, now) in self.recent.iter_mut().zip(&now) {
            *recent = *recent * MEMORY + now;
        }
        let weights = self.weigh(&now);
        let before = if self.weights.is_empty() { &weights } else { &self.weights };
        let mixed = frames.chunks_exact(self.channels).enumerate().map(|(index, frame)| {
            let sample = dot(frame, &weights);
            if index >= FADE {
                return sample;
            }
            let old = dot(frame, before);
            old + (sample - old) * index as f32 / FADE as f32
        });
        let mixed = mixed.collect();
        self.weights = weights;
        mixed
    }

    /// Of each pair of channels, in the band of the voice: hum and hiss must not decide.
    fn products(&self, frames: &[f32]) -> Vec<f32> {
        let count = self.channels;
        let voice_band = |channel: usize| {
            let sums = frames.chunks_exact(4 * count);
            let sums: Vec<f32> =
                sums.map(|four| four[channel..].iter().step_by(count).sum()).collect();
            sums.windows(2).map(|pair| pair[1] - pair[0]).collect()
        };
        let bands: Vec<Vec<f32>> = (0..count).map(voice_band).collect();
        let mut products = vec![0.0; count * count];
        for (a, band) in bands.iter().enumerate() {
            for (b, other) in bands[..=a].iter().enumerate() {
                let product = dot(band, other);
                (products[a * count + b], products[b * count + a]) = (product, product);
            }
        }
        products
    }

    fn weigh(&self, now: &[f32]) -> Vec<f32> {
        let count = self.channels;
        let power = |products: &[f32], a: usize| products[a * count + a].max(f32::MIN_POSITIVE);
        let correlation = |products: &[f32], a: usize, b: usize| {
            products[a * count + b] / power(products, a).sqrt() / power(products, b).sqrt()
        };
        let mut weights: Vec<f32> = Vec::with_capacity(count);
        for a in 0..count {
            // Positive if it agrees with the earlier channel that it is most like, as that is mixed.
            let agreement = |products: &[f32]| {
                let each = (0..a).map(|b| correlation(products, a, b) * weights[b].signum());
                each.max_by(|x, y| x.abs().total_cmp(&y.abs())).unwrap_or(0.0)
            };
            let sign = match (agreement(now), agreement(&self.recent)) {
                (now, _) if now.abs() > SURE => now.signum(),
                (_, recent) if recent.abs() > RELATED => recent.signum(),
                _ => self.weights.get(a).map_or(1.0, |weight| weight.signum()),
            };
            // A faint copy, such as a neighbour's microphone picks up, counts for little.
            let copies = (0..count).filter(|&b| b != a).map(|b| {
                let louder = power(&self.recent, a).max(power(&self.recent, b));
                self.recent[a * count + b].abs() / louder
            });
            weights.push(sign / (1.0 + copies.sum::<f32>()));
        }
        weights
    }
}

impl Limiter {
    pub fn sample(&mut self, value: f32) -> i16 {
        self.reduction *= 1.0 - RELEASE;
        if value.abs() > 1.0 {
            self.reduction = self.reduction.max(1.0 - 1.0 / value.abs());
        } else if self.reduction < 1e-6 {
            self.reduction = 0.0;
        }
        (value * (1.0 - self.reduction) * 32768.0).round() as i16
    }
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
