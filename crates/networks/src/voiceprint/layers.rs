//! The parts that CAM++ is made of. Values lie row after row, and a row holds its channels.

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::Matrix;

use super::checkpoint::Checkpoint;
use crate::NetworkError;

/// What PyTorch adds to a variance.
const EPSILON: f32 = 1e-5;

/// Rows with zeros before and after them, for a convolution to read past either end.
pub struct Padded {
    values: Vec<f32>,
    margin: usize,
    pub rows: usize,
}

/// Batch normalisation as it is after training: a factor and a shift for each channel.
pub struct Norm {
    factors: Vec<f32>,
    shifts: Vec<f32>,
}

/// A convolution, as one matrix product for each of its taps. A tap reads `depth` values that lie
/// side by side, so the input is never copied.
pub struct Conv {
    taps: Vec<PackedBMatrix<f32>>,
    bias: Vec<f32>,
    depth: usize,
}

impl Padded {
    /// `margin` is counted in rows.
    pub fn zeros(rows: usize, channels: usize, margin: usize) -> Self {
        Self { values: vec![0.0; (rows + 2 * margin) * channels], margin: margin * channels, rows }
    }

    /// All values, from this many before the first row.
    pub fn starting_before(&self, values: usize) -> &[f32] {
        &self.values[self.margin - values..]
    }

    pub fn inner(&self) -> &[f32] {
        &self.values[self.margin..self.values.len() - self.margin]
    }

    pub fn inner_mut(&mut self) -> &mut [f32] {
        let end = self.values.len() - self.margin;
        &mut self.values[self.margin..end]
    }
}

impl Norm {
    pub fn load(from: &Checkpoint, name: &str, channels: usize) -> Result<Self, NetworkError> {
        let part = |part| from.floats(&format!("{name}.{part}"), channels);
        let (mut factors, mut shifts) = if from.has(&format!("{name}.weight")) {
            (part("weight")?, part("bias")?)
        } else {
            (vec![1.0; channels], vec![0.0; channels])
        };
        let (means, variances) = (part("running_mean")?, part("running_var")?);
        for channel in 0..channels {
            factors[channel] /= (variances[channel] + EPSILON).sqrt();
            shifts[channel] -= factors[channel] * means[channel];
        }
        Ok(Self { factors, shifts })
    }

    /// Changes nothing but for adding a convolution's own bias.
    pub fn bias(from: &Checkpoint, name: &str, channels: usize) -> Result<Self, NetworkError> {
        let shifts = from.floats(&format!("{name}.bias"), channels)?;
        Ok(Self { shifts, ..Self::none(channels) })
    }

    pub fn none(channels: usize) -> Self {
        Self { factors: vec![1.0; channels], shifts: vec![0.0; channels] }
    }

    /// Normalises the first channels of each row of `width`, and cuts off what is negative.
    pub fn activate(&self, rows: &[f32], width: usize) -> Vec<f32> {
        let mut results = Vec::with_capacity(rows.len() / width * self.factors.len());
        for row in rows.chunks_exact(width) {
            let channels = row.iter().zip(&self.factors).zip(&self.shifts);
            results
                .extend(channels.map(|((value, factor), shift)| (value * factor + shift).max(0.0)));
        }
        results
    }
}

impl Conv {
    /// Folds the normalisation that comes `after` into the weights. `place` finds the weight for a
    /// tap and a depth among those of one output.
    pub fn load(
        from: &Checkpoint,
        name: &str,
        after: Norm,
        [taps, depth]: [usize; 2],
        place: impl Fn(usize, usize) -> usize,
    ) -> Result<Self, NetworkError> {
        let (outputs, stored) = (after.factors.len(), taps * depth);
        let weights = from.floats(&format!("{name}.weight"), outputs * stored)?;
        let tap = |tap| {
            let mut matrix = vec![0.0; depth * outputs];
            for (at, row) in matrix.chunks_exact_mut(outputs).enumerate() {
                let place = place(tap, at);
                for (output, weight) in row.iter_mut().enumerate() {
                    *weight = weights[output * stored + place] * after.factors[output];
                }
            }
            GemmExecutor::<f32>::new().prepack_b(Matrix::from_data([depth, outputs], &matrix[..]))
        };
        Ok(Self { taps: (0..taps).map(tap).collect(), bias: after.shifts, depth })
    }

    /// One that reads a single row.
    pub fn pointwise(
        from: &Checkpoint,
        name: &str,
        after: Norm,
        inputs: usize,
    ) -> Result<Self, NetworkError> {
        Self::load(from, name, after, [1, inputs], |_, input| input)
    }

    /// For a pointwise convolution, and rows that lie one after another.
    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let mut results = vec![0.0; rows.len() / self.depth * self.bias.len()];
        self.add_to(&mut results, rows, self.depth, 0);
        results
    }

    /// Adds to each row of `results`. The first row's first tap reads the start of `input`; the
    /// next row reads `row_step` values further on, and the next tap `tap_step` values.
    pub fn add_to(&self, results: &mut [f32], input: &[f32], row_step: usize, tap_step: usize) {
        let (gemm, rows) = (GemmExecutor::<f32>::new(), results.len() / self.bias.len());
        for (index, tap) in self.taps.iter().enumerate() {
            let read = &input[index * tap_step..];
            let read = Matrix::from_slice_with_strides([rows, self.depth], read, [row_step, 1]);
            let read = GemmInputA::Unpacked(read.expect("the margins cover every tap"));
            let bias = (index == 0).then_some(BiasVector::Row(&self.bias));
            let options = GemmOptions { beta: 1.0, bias, ..GemmOptions::default() };
            let added = gemm.gemm(results, read, GemmInputB::Packed(tap), options);
            added.expect("the sizes were checked at loading");
        }
    }
}

pub fn relu(values: &mut [f32]) {
    values.iter_mut().for_each(|value| *value = value.max(0.0));
}
