//! Matrices of small whole numbers, and their product with rows of floats.
//!
//! A row is rounded to 16 bits for the product. That costs no more time than 8 bits would, and
//! Whisper's rows have outliers that 8 bits serve badly.

use bytemuck::zeroed_vec;
use multiversion::multiversion;

use super::{
    dot::{self, LANES, Pair, Step, Weight},
    math,
};

/// As many rows as the processor's registers hold sums for.
const TILE_ROWS: usize = 6;
/// This much of a matrix stays in the second-level cache while all rows pass by.
const BLOCK_BYTES: usize = 192 << 10;

/// Maps a row of `inputs` values to one of `outputs` values.
pub struct Matrix<W> {
    /// Panel after panel, each for [`LANES`] outputs.
    steps: Vec<Step<W>>,
    scales: Vec<[f32; LANES]>,
    biases: Vec<[f32; LANES]>,
    pub inputs: usize,
    pub outputs: usize,
}

impl<W: Weight> Matrix<W> {
    /// `fill` gives the weights of one output.
    pub fn new(outputs: usize, inputs: usize, fill: impl FnMut(usize, &mut [f32])) -> Self {
        let panels = outputs.div_ceil(LANES);
        let mut matrix = Self {
            steps: zeroed_vec(panels * inputs.div_ceil(2)),
            scales: vec![[0.0; LANES]; panels],
            biases: vec![[0.0; LANES]; panels],
            inputs,
            outputs,
        };
        pack(&mut matrix, fill);
        matrix
    }

    pub fn with_bias(mut self, bias: &[f32]) -> Self {
        self.biases.as_flattened_mut()[..self.outputs].copy_from_slice(bias);
        self
    }

    /// The weights of one output.
    pub fn weights(&self, output: usize) -> impl Iterator<Item = f32> {
        let scale = self.scales.as_flattened()[output];
        let pairs = self.panel(output / LANES).iter().flat_map(move |step| step[output % LANES]);
        pairs.take(self.inputs).map(move |weight| f32::from(weight.into()) * scale)
    }

    /// For rows that lie one after another.
    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        self.apply_to(rows.chunks_exact(self.inputs))
    }

    /// A row's result does not depend on the other rows.
    pub fn apply_to<'a>(&self, rows: impl Iterator<Item = &'a [f32]>) -> Vec<f32> {
        let rows = Vec::from_iter(rows);
        let mut results = vec![0.0; rows.len() * self.outputs];
        match rows.len() {
            1 => multiply::<W, 1>(self, &rows, &mut results),
            2 => multiply::<W, 2>(self, &rows, &mut results),
            3 => multiply::<W, 3>(self, &rows, &mut results),
            _ => multiply::<W, TILE_ROWS>(self, &rows, &mut results),
        }
        results
    }

    fn panel(&self, index: usize) -> &[Step<W>] {
        let steps = self.inputs.div_ceil(2);
        &self.steps[index * steps..][..steps]
    }
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn pack<W: Weight, F: FnMut(usize, &mut [f32])>(matrix: &mut Matrix<W>, mut fill: F) {
    let steps = matrix.inputs.div_ceil(2);
    let (mut weights, mut pairs) = (vec![0.0; matrix.inputs], zeroed_vec::<[W; 2]>(steps));
    for output in 0..matrix.outputs {
        fill(output, &mut weights);
        let scale = math::max(&weights, f32::abs) / W::LIMIT + f32::MIN_POSITIVE;
        // A weight that is not a number spoils its scale, and so every result.
        matrix.scales.as_flattened_mut()[output] = scale + math::sum(&weights, |it| it * 0.0);
        let factor = 1.0 / scale;
        for (rounded, weight) in pairs.as_flattened_mut().iter_mut().zip(&weights) {
            *rounded = W::narrow(math::round(weight * factor));
        }
        for (step, &pair) in matrix.steps[output / LANES * steps..].iter_mut().zip(&pairs) {
            step[output % LANES] = pair;
        }
    }
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn multiply<W: Weight, const R: usize>(matrix: &Matrix<W>, rows: &[&[f32]], results: &mut [f32]) {
    let steps = matrix.inputs.div_ceil(2);
    let mut tiles = zeroed_vec::<[Pair; R]>(rows.len().div_ceil(R) * steps);
    let (mut scales, mut pairs) = (Vec::with_capacity(rows.len()), zeroed_vec::<Pair>(steps));
    for (index, row) in rows.iter().enumerate() {
        // Each value has to fit in 16 bits, and any sum of products in 32.
        let scale = math::max(row, f32::abs) / f32::from(i16::MAX)
            + math::sum(row, f32::abs) * (W::LIMIT / 2e9)
            + f32::MIN_POSITIVE;
        scales.push(scale);
        let factor = 1.0 / scale;
        for (rounded, value) in pairs.as_flattened_mut().iter_mut().zip(*row) {
            *rounded = math::round(value * factor);
        }
        for (step, &pair) in tiles[index / R * steps..].iter_mut().zip(&pairs) {
            step[index % R] = pair;
        }
    }

    let (kernel, panels, outputs) = (dot::fastest(), matrix.scales.len(), matrix.outputs);
    let block = BLOCK_BYTES.div_ceil(size_of_val(matrix.panel(0)));
    for first in (0..panels).step_by(block) {
        let tiles = tiles.chunks_exact(steps).zip(scales.chunks(R));
        for ((tile, scales), results) in tiles.zip(results.chunks_mut(R * outputs)) {
            for panel in first..panels.min(first + block) {
                let sums = kernel(tile, matrix.panel(panel));
                let (factors, biases) = (&matrix.scales[panel], &matrix.biases[panel]);
                for (row, (sums, scale)) in sums.iter().zip(scales).enumerate() {
                    let mut values = [0.0; LANES];
                    for lane in 0..LANES {
                        values[lane] = sums[lane] as f32 * scale * factors[lane] + biases[lane];
                    }
                    let place = &mut results[row * outputs + panel * LANES..(row + 1) * outputs];
                    match place.first_chunk_mut() {
                        Some(whole) => *whole = values,
                        None => copy_last(place, values),
                    }
                }
            }
        }
    }
}

/// Out of line, or the compiler makes a call of every whole panel's copy too.
#[cold]
#[inline(never)]
fn copy_last(place: &mut [f32], values: [f32; LANES]) {
    place.copy_from_slice(&values[..place.len()]);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wave(at: usize) -> f32 {
        (at as f32 * 1.7).sin()
    }

    #[test]
    fn a_product_of_any_shape_is_close_to_the_exact_one() {
        for (rows, inputs, outputs) in [(1, 1, 1), (2, 64, 16), (3, 7, 33), (13, 1501, 150)] {
            let weight = |output, input| wave(output * inputs + input);
            let matrix = Matrix::<i16>::new(outputs, inputs, |output, weights| {
                weights.iter_mut().zip(0..).for_each(|(it, input)| *it = weight(output, input));
            });
            let values = Vec::from_iter((0..rows * inputs).map(|at| wave(3 * at + 1)));
            let results = matrix.with_bias(&vec![2.0; outputs]).apply(&values);
            assert_eq!(results.len(), rows * outputs);
            for (at, result) in results.into_iter().enumerate() {
                let row = values[at / outputs * inputs..][..inputs].iter().zip(0..);
                let exact: f32 =
                    row.map(|(value, input)| value * weight(at % outputs, input)).sum();
                assert!((result - 2.0 - exact).abs() < 0.1, "{result} for {exact}");
            }
        }
    }

    #[test]
    fn the_largest_sum_does_not_overflow() {
        let ones = |_, weights: &mut [f32]| weights.fill(1.0);
        let bytes = Matrix::<i8>::new(1, 5120, ones).apply(&[1.0; 5120]);
        let words = Matrix::<i16>::new(1, 5120, ones).apply(&[1.0; 5120]);
        assert!((bytes[0] - 5120.0).abs() < 20.0 && (words[0] - 5120.0).abs() < 20.0);
    }
}
