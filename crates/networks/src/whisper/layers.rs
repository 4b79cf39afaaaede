//! The parts that the encoder and the decoder are made of. Rows lie one after another.

use multiversion::multiversion;

use super::source::TensorSource;
use crate::kernels::{Linear, math};

/// Rows go through a feed-forward step in groups, so that what lies between stays in the cache.
const GROUP_ROWS: usize = 288;

pub struct Norm {
    gains: Vec<f32>,
    biases: Vec<f32>,
}

pub struct FeedForward<L> {
    norm: Norm,
    widen: L,
    narrow: L,
}

/// Reads `name.weight`, and `name.bias` if `biased`.
pub fn matrix<L: Linear, S: TensorSource>(
    source: &S,
    name: &str,
    [outputs, inputs]: [usize; 2],
    biased: bool,
) -> Result<L, S::Error> {
    let tensor = source.tensor(&format!("{name}.weight"), outputs * inputs)?;
    let matrix = L::new(
        outputs,
        inputs,
        #[inline(always)]
        |output, row| tensor.read(output * inputs, row),
    );
    Ok(if biased {
        matrix.with_bias(&source.floats(&format!("{name}.bias"), outputs)?)
    } else {
        matrix
    })
}

impl Norm {
    pub fn new(gains: Vec<f32>, biases: Vec<f32>) -> Self {
        Self { gains, biases }
    }

    pub fn load<S: TensorSource>(source: &S, name: &str) -> Result<Self, S::Error> {
        let floats = |part| source.floats(&format!("{name}.{part}"), source.sizes().width);
        Ok(Self { gains: floats("weight")?, biases: floats("bias")? })
    }

    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        normalise(self, rows.to_vec())
    }
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn normalise(Norm { gains, biases }: &Norm, mut rows: Vec<f32>) -> Vec<f32> {
    for row in rows.chunks_exact_mut(gains.len()) {
        let mean = math::sum(row, |value| value) / row.len() as f32;
        let variance = math::sum(row, |value| (value - mean) * (value - mean)) / row.len() as f32;
        let factor = 1.0 / (variance + 1e-5).sqrt();
        for ((value, gain), bias) in row.iter_mut().zip(gains).zip(biases) {
            *value = (*value - mean) * factor * gain + bias;
        }
    }
    rows
}

impl<L: Linear> FeedForward<L> {
    pub fn load<S: TensorSource>(source: &S, block: &str) -> Result<Self, S::Error> {
        let width = source.sizes().width;
        Ok(Self {
            norm: Norm::load(source, &format!("{block}.mlp_ln"))?,
            widen: matrix(source, &format!("{block}.mlp.0"), [4 * width, width], true)?,
            narrow: matrix(source, &format!("{block}.mlp.2"), [width, 4 * width], true)?,
        })
    }

    pub fn add_to(&self, rows: &mut [f32]) {
        for rows in rows.chunks_mut(GROUP_ROWS * self.norm.gains.len()) {
            let wide = gelu(self.widen.apply(&self.norm.apply(rows)));
            math::add(rows, &self.narrow.apply(&wide), 1.0);
        }
    }
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
pub fn gelu(mut values: Vec<f32>) -> Vec<f32> {
    for value in &mut values {
        *value = math::gelu(*value);
    }
    values
}
