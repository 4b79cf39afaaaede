//! Matrices of small whole numbers, whose rows of inputs are rounded to 16 bits.
//!
//! That is precise whatever outliers a row has, and costs nothing where few rows wait for memory.

use std::ops::Range;

use multiversion::multiversion;

use super::{
    dot::{BLOCK, LANES, PANELS, Weight},
    linear::{Linear, Order},
    math,
    packed::Packed,
    rows::Rows,
};

pub struct Matrix<W> {
    packed: Packed<[W; 2]>,
    pub inputs: usize,
    pub outputs: usize,
}

impl<W: Weight> Linear for Matrix<W> {
    fn new(outputs: usize, inputs: usize, fill: impl FnMut(usize, &mut [f32])) -> Self {
        Self { packed: Packed::new(outputs, inputs, fill), inputs, outputs }
    }

    fn with_bias(mut self, bias: &[f32]) -> Self {
        self.packed.set_bias(bias);
        self
    }

    fn apply_in(&self, order: Order, rows: &[f32]) -> Vec<f32> {
        self.packed
            .apply(order, &round(&Vec::from_iter(rows.chunks_exact(self.inputs)), self.inputs))
    }
}

impl<W: Weight> Matrix<W> {
    /// The matrix that adds up these `rows`, each times one input. Their length is a multiple of 64.
    pub fn mixing<'a>(rows: impl Iterator<Item = &'a [f32]>) -> Self {
        let rows = Vec::from_iter(rows);
        let (outputs, inputs) = (rows[0].len(), rows.len());
        let mut packed = Packed::zeroed(outputs, inputs);
        pack_columns(&mut packed, &rows);
        Self { packed, inputs, outputs }
    }

    /// The weights of one output.
    pub fn weights(&self, output: usize) -> impl Iterator<Item = f32> {
        self.packed.weights(output).take(self.inputs)
    }

    /// For rows that lie anywhere.
    pub fn apply_to<'a>(&self, rows: impl Iterator<Item = &'a [f32]>) -> Vec<f32> {
        self.packed.apply(Order::Rows, &round(&Vec::from_iter(rows), self.inputs))
    }

    /// Works out little more than `outputs`, and says which those were.
    pub fn apply_around(&self, outputs: Range<usize>, rows: &[f32]) -> (Range<usize>, Vec<f32>) {
        let outputs = outputs.start / BLOCK * BLOCK..outputs.end;
        let rows = round(&Vec::from_iter(rows.chunks_exact(self.inputs)), self.inputs);
        (outputs.clone(), self.packed.apply_for(outputs, Order::Rows, &rows))
    }

    /// For the softmax of each row of `scores`.
    pub fn apply_to_shares(&self, mut scores: Vec<f32>) -> Vec<f32> {
        self.packed.apply(Order::Rows, &round_shares(&mut scores, self.inputs))
    }
}

/// With this unit each value fits in 16 bits, and any sum of products in 32.
#[inline(always)]
fn unit<W: Weight>(peak: f32, total: f32) -> f32 {
    peak / f32::from(i16::MAX) + total * (W::LIMIT / 2e9) + f32::MIN_POSITIVE
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn round<W: Weight>(rows: &[&[f32]], inputs: usize) -> Rows<[W; 2]> {
    let mut rounded = Rows::new(rows.len(), inputs);
    for row in rows {
        let unit = unit::<W>(math::peak(row), math::sum(row, f32::abs));
        rounded.push(row, unit, unit);
    }
    rounded
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn round_shares<W: Weight>(scores: &mut [f32], inputs: usize) -> Rows<[W; 2]> {
    let mut rounded = Rows::new(scores.len() / inputs, inputs);
    for row in scores.chunks_exact_mut(inputs) {
        let top = math::max(row, |score| score);
        for score in &mut *row {
            *score = math::exp(*score - top);
        }
        let total = math::sum(row, |value| value);
        let unit = unit::<W>(1.0, total);
        rounded.push(row, unit, unit / total);
    }
    rounded
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn pack_columns<W: Weight>(packed: &mut Packed<[W; 2]>, rows: &[&[f32]]) {
    for block in 0..packed.scales.len() {
        let mut peaks = [0; BLOCK];
        for row in rows {
            for (peak, value) in peaks.iter_mut().zip(&row[block * BLOCK..][..BLOCK]) {
                *peak = value.abs().to_bits().max(*peak);
            }
        }
        let scales = peaks.map(|peak| f32::from_bits(peak) / W::LIMIT + f32::MIN_POSITIVE);
        let factors = scales.map(f32::recip);
        packed.scales[block] = scales;
        for (at, pair) in rows.chunks(2).enumerate() {
            // An odd row's twin meets only zeros.
            let [even, odd] =
                [pair[0], pair[pair.len() - 1]].map(|row| &row[block * BLOCK..][..BLOCK]);
            let mut cells = [[W::narrow(0); 2]; BLOCK];
            for lane in 0..BLOCK {
                let round = |value: f32| W::narrow(math::round(value * factors[lane]));
                cells[lane] = [round(even[lane]), round(odd[lane])];
            }
            for (panel, step) in cells.as_chunks::<LANES>().0.iter().enumerate() {
                packed.panel_mut(block * PANELS + panel)[at] = *step;
            }
        }
    }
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
    fn mixing_by_scores_gives_the_mean_that_their_softmax_weighs() {
        for count in [1, 2, 77] {
            let rows = Vec::from_iter((0..count * 128).map(wave));
            let mut scores = Vec::from_iter((0..count).map(|at| 3.0 * wave(7 * at)));
            let found = Matrix::<i16>::mixing(rows.chunks(128)).apply_to_shares(scores.clone());
            math::softmax(&mut scores);
            let mut exact = [0.0; 128];
            rows.chunks(128).zip(scores).for_each(|(row, share)| math::add(&mut exact, row, share));
            assert_eq!(found.len(), 128);
            assert!(found.iter().zip(exact).all(|(a, b)| (a - b).abs() < 1e-3), "{count}");
        }
    }

    #[test]
    fn some_outputs_or_another_order_give_the_same_values() {
        let matrix = Matrix::<i8>::new(192, 5, |output, weights| weights.fill(wave(output)));
        let rows = Vec::from_iter((0..7 * 5).map(wave));
        let all = matrix.apply(&rows);
        let columns = |range: Range<usize>| {
            Vec::from_iter(all.chunks(192).flat_map(|row| &row[range.clone()]).copied())
        };
        assert_eq!(matrix.apply_around(70..131, &rows), (64..131, columns(64..131)));
        assert_eq!(
            matrix.apply_in(Order::Blocks, &rows),
            [0..64, 64..128, 128..192].map(columns).concat()
        );
    }

    #[test]
    fn the_largest_sum_does_not_overflow() {
        let ones = |_, weights: &mut [f32]| weights.fill(1.0);
        let bytes = Matrix::<i8>::new(1, 5120, ones).apply(&[1.0; 5120]);
        let words = Matrix::<i16>::new(1, 5120, ones).apply(&[1.0; 5120]);
        assert!((bytes[0] - 5120.0).abs() < 20.0 && (words[0] - 5120.0).abs() < 20.0);
    }
}
