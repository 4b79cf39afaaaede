//! From samples to a row for each frame: three convolutions, each pooled and normalised.

use multiversion::multiversion;

use super::onnx::Tensors;
use crate::{
    NetworkError,
    kernels::{Linear, Matrix, math},
};

/// The values in a row that comes out.
pub const WIDTH: usize = 60;
/// The first convolution's filters, their length, and the samples from one place to the next.
const FILTERS: usize = 80;
const FILTER: usize = 251;
const HOP: usize = 10;
/// The rows that the later convolutions see at once.
const TAPS: usize = 5;
const POOL: usize = 3;
/// Places are taken in groups whose results stay in the cache.
const GROUP: usize = 16 * POOL;

pub struct SincNet {
    norm: Norm,
    layers: [Layer; 3],
}

struct Layer {
    /// Its input is several rows on end.
    matrix: Matrix<i16>,
    /// The values from one place's input to the next one's.
    stride: usize,
    norm: Norm,
}

/// Normalises each channel over the whole audio.
struct Norm {
    gains: Vec<f32>,
    biases: Vec<f32>,
}

impl SincNet {
    pub fn load(tensors: &mut Tensors) -> Result<Self, NetworkError> {
        let norm = Norm::load(tensors, 1)?;
        let matrix = convolution(tensors, [FILTERS, 1, FILTER])?;
        let first = Layer { matrix, stride: HOP, norm: Norm::load(tensors, FILTERS)? };
        let mut later = |channels| {
            let matrix = convolution(tensors, [WIDTH, channels, TAPS])?;
            let matrix = matrix.with_bias(&tensors.next(&[WIDTH])?);
            Ok(Layer { matrix, stride: channels, norm: Norm::load(tensors, WIDTH)? })
        };
        Ok(Self { norm, layers: [first, later(FILTERS)?, later(WIDTH)?] })
    }

    pub fn apply(&self, samples: Vec<f32>) -> Vec<f32> {
        let layers = self.layers.iter().enumerate();
        layers.fold(self.norm.apply(samples), |rows, (index, layer)| {
            leaky_relu(layer.norm.apply(convolve(layer, &rows, index == 0)))
        })
    }
}

fn convolution(tensors: &mut Tensors, shape: [usize; 3]) -> Result<Matrix<i16>, NetworkError> {
    let ([outputs, channels, taps], stored) = (shape, tensors.next(&shape)?);
    Ok(Matrix::new(outputs, channels * taps, |output, weights| {
        for (at, &weight) in stored[output * weights.len()..][..weights.len()].iter().enumerate() {
            weights[at % taps * channels + at / taps] = weight;
        }
    }))
}

/// Keeps the largest of every three results, or their largest magnitude if they are `rectified`.
#[multiversion(targets("x86_64+avx2"))]
fn convolve(Layer { matrix, stride, .. }: &Layer, rows: &[f32], rectified: bool) -> Vec<f32> {
    let (width, mut pooled) = (matrix.outputs, Vec::new());
    for places in Vec::from_iter(rows.windows(matrix.inputs).step_by(*stride)).chunks(GROUP) {
        let mut results = matrix.apply_to(places.iter().copied());
        if rectified {
            results.iter_mut().for_each(|value| *value = value.abs());
        }
        for near in results.chunks_exact(POOL * width) {
            let near = near.iter().zip(&near[width..]).zip(&near[2 * width..]);
            pooled.extend(near.map(|((a, b), c)| a.max(*b).max(*c)));
        }
    }
    pooled
}

impl Norm {
    fn load(tensors: &mut Tensors, channels: usize) -> Result<Self, NetworkError> {
        Ok(Self { gains: tensors.next(&[channels])?, biases: tensors.next(&[channels])? })
    }

    fn apply(&self, mut rows: Vec<f32>) -> Vec<f32> {
        let (width, share) = (self.gains.len(), self.gains.len() as f32 / rows.len() as f32);
        // Several rows are taken as one, since the samples' rows are too short for vectors.
        let wide = width * (256 / width);
        let means = |rows: &[f32]| {
            let mut sums = vec![0.0; wide];
            rows.chunks(wide).for_each(|row| math::add(&mut sums, row, share));
            Vec::from_iter(
                (0..wide).map(|at| sums[at % width..].iter().step_by(width).sum::<f32>()),
            )
        };
        let centres = means(&rows);
        rows.chunks_mut(wide).for_each(|row| math::add(row, &centres, -1.0));
        let variances = means(&Vec::from_iter(rows.iter().map(|value| value * value)));
        let factors = variances.iter().zip(self.gains.iter().cycle());
        let factors =
            Vec::from_iter(factors.map(|(variance, gain)| gain / (variance + 1e-5).sqrt()));
        let biases = self.biases.repeat(wide / width);
        for row in rows.chunks_mut(wide) {
            for ((value, factor), bias) in row.iter_mut().zip(&factors).zip(&biases) {
                *value = *value * factor + bias;
            }
        }
        rows
    }
}

pub fn leaky_relu(mut values: Vec<f32>) -> Vec<f32> {
    values.iter_mut().for_each(|value| *value *= if *value < 0.0 { 0.01 } else { 1.0 });
    values
}
