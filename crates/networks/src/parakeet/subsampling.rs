//! From frames of 10 ms to rows of 80 ms: three convolutions, each halving time and frequency.
//!
//! A moment holds its frequencies one after another, each with all its channels.

use multiversion::multiversion;

use super::{
    sizes::{BANDS, WIDTH},
    source::{Source, transposed},
};
use crate::kernels::{Linear, Matrix};

const CHANNELS: usize = 256;
/// Three moments by three frequencies.
const TAPS: usize = 9;

pub struct Subsampling {
    first: Matrix<i16>,
    second: Separable,
    third: Separable,
    out: Matrix<i16>,
}

/// A convolution of each channel by itself, and then a mix of the channels.
struct Separable {
    taps: Vec<f32>,
    biases: Vec<f32>,
    mix: Matrix<i16>,
}

impl Subsampling {
    pub fn load<E>(source: &Source<E>) -> Result<Self, E> {
        let layer = |index: usize| format!("encoder.subsampling.layers.{index}");
        let separable = |index| {
            Ok(Separable {
                taps: source.taps(&format!("{}.weight", layer(index)), CHANNELS, TAPS)?,
                biases: source.floats(&format!("{}.bias", layer(index)), CHANNELS)?,
                mix: source.biased(&layer(index + 1), [CHANNELS; 2])?,
            })
        };
        Ok(Self {
            first: source.biased(&layer(0), [CHANNELS, TAPS])?,
            second: separable(2)?,
            third: separable(5)?,
            out: source.biased("encoder.subsampling.linear", [WIDTH, CHANNELS * BANDS / 8])?,
        })
    }

    pub fn apply(&self, frames: &[[f32; BANDS]]) -> Vec<f32> {
        // Moment by moment, since the first layer's output for 30 s would take 100 MB.
        let moments = halved(frames.iter().map(|frame| frame.to_vec()), |near| self.first(near));
        let moments = halved(moments, |near| separable(&self.second, near));
        let moments = halved(moments, |near| separable(&self.third, near));
        self.out.apply(&Vec::from_iter(moments.flat_map(|moment| transposed(&moment, CHANNELS))))
    }

    fn first(&self, near: [&[f32]; 3]) -> Vec<f32> {
        let patches = (0..BANDS / 2).flat_map(|band| {
            (0..TAPS).map(move |tap| {
                let level = (2 * band + tap % 3).checked_sub(1).map(|at| near[tap / 3][at]);
                level.unwrap_or(0.0)
            })
        });
        relu(self.first.apply(&Vec::from_iter(patches)))
    }
}

/// What `combine` makes of every other moment and its two neighbours, with zeros beyond the ends.
fn halved(
    mut moments: impl Iterator<Item = Vec<f32>>,
    combine: impl Fn([&[f32]; 3]) -> Vec<f32>,
) -> impl Iterator<Item = Vec<f32>> {
    let mut last = None;
    std::iter::from_fn(move || {
        let middle = moments.next()?;
        let zeros = || vec![0.0; middle.len()];
        let before = last.take().unwrap_or_else(zeros);
        let after = last.insert(moments.next().unwrap_or_else(zeros));
        Some(combine([&before, &middle, after]))
    })
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn separable(layer: &Separable, near: [&[f32]; 3]) -> Vec<f32> {
    let mut sums = layer.biases.repeat(near[1].len() / CHANNELS / 2);
    for (band, sums) in sums.chunks_exact_mut(CHANNELS).enumerate() {
        for (tap, weights) in layer.taps.chunks_exact(CHANNELS).enumerate() {
            let Some(at) = (2 * band + tap % 3).checked_sub(1) else { continue };
            let values = &near[tap / 3][at * CHANNELS..];
            for ((sum, weight), value) in sums.iter_mut().zip(weights).zip(values) {
                *sum += weight * value;
            }
        }
    }
    relu(layer.mix.apply(&sums))
}

#[inline(always)]
pub fn relu(mut values: Vec<f32>) -> Vec<f32> {
    // Unlike `max`, this keeps a value that is not a number, which shows that the model is damaged.
    values.iter_mut().for_each(|value| *value = if *value < 0.0 { 0.0 } else { *value });
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halving_centres_on_the_even_moments_and_pads_with_zeros() {
        let halve = |count: u8| {
            let moments = (1..=count).map(|moment| vec![f32::from(moment)]);
            Vec::from_iter(halved(moments, |near| near.concat()))
        };
        assert_eq!(halve(4), [[0.0, 1.0, 2.0], [2.0, 3.0, 4.0]]);
        assert_eq!(halve(3), [[0.0, 1.0, 2.0], [2.0, 3.0, 0.0]]);
        assert!(halve(0).is_empty());
    }
}
