//! One block of the encoder. Rows lie one after another.

use multiversion::multiversion;

use super::{attention::Attention, sizes::WIDTH, source::Source};
use crate::{
    kernels::{Linear, Rotated, math},
    whisper::Norm,
};

/// The rows that the convolution sees at once.
const TAPS: usize = 9;

/// Each step has the norm that comes before it.
pub struct Block {
    first: (Norm, FeedForward),
    attention: (Norm, Attention),
    convolution: (Norm, Convolution),
    last: (Norm, FeedForward),
    norm: Norm,
}

struct FeedForward {
    widen: Rotated,
    narrow: Rotated,
}

struct Convolution {
    /// Gives a row's values, and then their gates.
    gated: Rotated,
    /// With the batch norm that follows them folded in.
    taps: Vec<f32>,
    biases: Vec<f32>,
    out: Rotated,
}

impl Block {
    pub fn load<E>(source: &Source<E>, name: &str, waves: &[f32]) -> Result<Self, E> {
        let norm = |part: &str| source.norm(&format!("{name}.norm_{part}"), WIDTH);
        let feed_forward =
            |part| Ok((norm(part)?, FeedForward::load(source, &format!("{name}.{part}"))?));
        let attention = Attention::load(source, &format!("{name}.self_attn"), waves)?;
        Ok(Self {
            first: feed_forward("feed_forward1")?,
            attention: (norm("self_att")?, attention),
            convolution: (norm("conv")?, Convolution::load(source, &format!("{name}.conv"))?),
            last: feed_forward("feed_forward2")?,
            norm: norm("out")?,
        })
    }

    pub fn apply(&self, mut rows: Vec<f32>) -> Vec<f32> {
        let mut add = |norm: &Norm, step: &dyn Fn(&[f32]) -> Vec<f32>, share| {
            let change = step(&norm.apply(&rows));
            math::add(&mut rows, &change, share);
        };
        add(&self.first.0, &|rows| feed_forward(&self.first.1, rows), 0.5);
        add(&self.attention.0, &|rows| self.attention.1.apply(rows), 1.0);
        add(&self.convolution.0, &|rows| convolve(&self.convolution.1, rows), 1.0);
        add(&self.last.0, &|rows| feed_forward(&self.last.1, rows), 0.5);
        self.norm.apply(&rows)
    }
}

impl FeedForward {
    fn load<E>(source: &Source<E>, name: &str) -> Result<Self, E> {
        Ok(Self {
            widen: source.matrix(&format!("{name}.linear1.weight"), [4 * WIDTH, WIDTH])?,
            narrow: source.matrix(&format!("{name}.linear2.weight"), [WIDTH, 4 * WIDTH])?,
        })
    }
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn feed_forward(layer: &FeedForward, rows: &[f32]) -> Vec<f32> {
    layer.narrow.apply(&silu(layer.widen.apply(rows)))
}

impl Convolution {
    fn load<E>(source: &Source<E>, name: &str) -> Result<Self, E> {
        let norm = |part| source.floats(&format!("{name}.norm.{part}"), WIDTH);
        let (gains, means, variances) =
            (norm("weight")?, norm("running_mean")?, norm("running_var")?);
        let mut taps = source.taps(&format!("{name}.depthwise_conv.weight"), WIDTH, TAPS)?;
        let mut biases = norm("bias")?;
        for channel in 0..WIDTH {
            let factor = gains[channel] / (variances[channel] + 1e-5).sqrt();
            taps[channel..].iter_mut().step_by(WIDTH).for_each(|tap| *tap *= factor);
            biases[channel] -= factor * means[channel];
        }
        Ok(Self {
            gated: source.matrix(&format!("{name}.pointwise_conv1.weight"), [2 * WIDTH, WIDTH])?,
            taps,
            biases,
            out: source.matrix(&format!("{name}.pointwise_conv2.weight"), [WIDTH; 2])?,
        })
    }
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn convolve(layer: &Convolution, rows: &[f32]) -> Vec<f32> {
    let mut padded = vec![0.0; rows.len() + (TAPS - 1) * WIDTH];
    let (gated, inner) = (layer.gated.apply(rows), &mut padded[TAPS / 2 * WIDTH..]);
    for (row, gated) in inner.chunks_exact_mut(WIDTH).zip(gated.chunks_exact(2 * WIDTH)) {
        for ((result, value), gate) in row.iter_mut().zip(gated).zip(&gated[WIDTH..]) {
            *result = value * math::sigmoid(*gate);
        }
    }
    let mut sums = layer.biases.repeat(rows.len() / WIDTH);
    for (row, sums) in sums.chunks_exact_mut(WIDTH).enumerate() {
        let near = padded[row * WIDTH..].chunks_exact(WIDTH);
        for (weights, values) in layer.taps.chunks_exact(WIDTH).zip(near) {
            for ((sum, weight), value) in sums.iter_mut().zip(weights).zip(values) {
                *sum += weight * value;
            }
        }
    }
    layer.out.apply(&silu(sums))
}

#[inline(always)]
fn silu(mut values: Vec<f32>) -> Vec<f32> {
    for value in &mut values {
        *value *= math::sigmoid(*value);
    }
    values
}
