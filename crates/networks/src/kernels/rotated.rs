//! Matrices whose rows of inputs are rounded to 8 bits, which halves the work of a product.
//!
//! A few inputs of a row are often far larger than the rest, which 8 bits would then lose. So rows and
//! weights both go through one rotation first. It spreads each value over many, and changes no product.

use multiversion::multiversion;

use super::{
    dot::{Cell, Quad},
    linear::{Linear, Order},
    math,
    packed::Packed,
    rows::Rows,
};

/// So many neighbouring values are rotated together.
const SPAN: usize = 128;
/// Arbitrary signs. Without them, what a span's values have in common would pile up in one.
const SIGNS: [f32; SPAN] = {
    let (mut signs, mut at) = ([1.0; SPAN], 0);
    while at < SPAN {
        if (0x243f_6a88_85a3_08d3_1319_8a2e_0370_7344_u128 >> at) & 1 == 1 {
            signs[at] = -1.0;
        }
        at += 1;
    }
    signs
};

pub struct Rotated {
    weights: Weights,
    inputs: usize,
}

/// Both hold the same whole numbers, and give the same results.
enum Weights {
    Quads(Packed<Quad>),
    /// For processors that have no exact product of bytes.
    Pairs(Packed<[i8; 2]>),
}

impl Linear for Rotated {
    fn new(outputs: usize, inputs: usize, fill: impl FnMut(usize, &mut [f32])) -> Self {
        let weights = match Quad::vectorised::<1>().next() {
            Some(_) => Weights::Quads(pack(outputs, inputs, fill)),
            None => Weights::Pairs(pack(outputs, inputs, fill)),
        };
        Self { weights, inputs }
    }

    fn with_bias(mut self, bias: &[f32]) -> Self {
        match &mut self.weights {
            Weights::Quads(packed) => packed.set_bias(bias),
            Weights::Pairs(packed) => packed.set_bias(bias),
        }
        self
    }

    fn apply_in(&self, order: Order, rows: &[f32]) -> Vec<f32> {
        match &self.weights {
            Weights::Quads(packed) => packed.apply(order, &round(rows, self.inputs)),
            Weights::Pairs(packed) => packed.apply(order, &round(rows, self.inputs)),
        }
    }
}

fn pack<C: Cell>(
    outputs: usize,
    inputs: usize,
    mut fill: impl FnMut(usize, &mut [f32]),
) -> Packed<C> {
    let mut weights = vec![0.0; inputs];
    Packed::new(
        outputs,
        inputs.next_multiple_of(SPAN),
        #[inline(always)]
        |output, rotated| {
            fill(output, &mut weights);
            rotate(&weights, rotated);
        },
    )
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn round<C: Cell>(rows: &[f32], inputs: usize) -> Rows<C> {
    let mut rotated = vec![0.0; inputs.next_multiple_of(SPAN)];
    let mut rounded = Rows::new(rows.len() / inputs, rotated.len());
    for row in rows.chunks_exact(inputs) {
        rotate(row, &mut rotated);
        let unit = math::peak(&rotated) / f32::from(i8::MAX) + f32::MIN_POSITIVE;
        rounded.push(&rotated, unit, unit / SPAN as f32);
    }
    rounded
}

/// Hadamard's transform of each span, which also makes every product [`SPAN`] times as large.
#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn rotate(row: &[f32], rotated: &mut [f32]) {
    for (values, rotated) in row.chunks(SPAN).zip(rotated.as_chunks_mut::<SPAN>().0) {
        let mut padded;
        let values = match values.first_chunk::<SPAN>() {
            Some(whole) => whole,
            None => {
                padded = [0.0; SPAN];
                padded[..values.len()].copy_from_slice(values);
                &padded
            }
        };
        let mut span = [0.0; SPAN];
        for at in 0..SPAN {
            span[at] = values[at] * SIGNS[at];
        }
        // Written out, so that the span stays in registers.
        *rotated = mix(mix(mix(mix(mix(mix(mix(span)))))));
    }
}

/// The sums and differences of its two halves, in turn.
#[inline(always)]
fn mix(span: [f32; SPAN]) -> [f32; SPAN] {
    let mut next = [0.0; SPAN];
    for at in 0..SPAN / 2 {
        next[2 * at] = span[at] + span[at + SPAN / 2];
        next[2 * at + 1] = span[at] - span[at + SPAN / 2];
    }
    next
}

#[cfg(test)]
mod tests {
    use super::*;

    fn noise(at: usize) -> f32 {
        ((at as f64 * 12.9898).sin() * 43_758.5).fract() as f32
    }

    fn weights(output: usize, weights: &mut [f32]) {
        weights.iter_mut().zip(output * 10_000..).for_each(|(weight, at)| *weight = noise(at));
    }

    #[test]
    fn both_forms_of_the_weights_give_the_same_results() {
        for (rows, inputs, outputs) in [(1, 1, 1), (3, 192, 64), (13, 1280, 150)] {
            let values = Vec::from_iter((0..rows * inputs).map(noise));
            let quads =
                pack::<Quad>(outputs, inputs, weights).apply(Order::Rows, &round(&values, inputs));
            let pairs = pack::<[i8; 2]>(outputs, inputs, weights)
                .apply(Order::Rows, &round(&values, inputs));
            assert_eq!((quads.len(), &quads), (rows * outputs, &pairs));
        }
    }

    #[test]
    fn a_row_with_an_outlier_or_an_offset_keeps_its_small_values() {
        let (inputs, outputs) = (1024, 100);
        let plain = Vec::from_iter((0..inputs).map(|at| noise(at + 5000)));
        let (mut outlier, offset) = (plain.clone(), plain.iter().map(|it| it + 2.0).collect());
        outlier[7] = 100.0;
        let matrix = Rotated::new(outputs, inputs, weights).with_bias(&[2.0; 100]);
        for row in [plain, outlier, offset] {
            let (mut own, mut errors, mut squares) = (vec![0.0; inputs], 0.0, 0.0);
            for (output, result) in matrix.apply(&row).into_iter().enumerate() {
                weights(output, &mut own);
                let exact = math::dot(&row, &own);
                errors += (result - 2.0 - exact).powi(2);
                squares += exact * exact;
            }
            assert!((errors / squares).sqrt() < 0.015, "{}", (errors / squares).sqrt());
        }
    }

    #[test]
    fn a_value_that_is_not_a_number_spoils_the_results() {
        let mut row = [1.0; 256];
        row[3] = f32::NAN;
        assert!(Rotated::new(1, 256, weights).apply(&row)[0].is_nan());
        let damaged = Rotated::new(1, 256, |_, weights| weights.copy_from_slice(&row));
        assert!(damaged.apply(&[1.0; 256])[0].is_nan());
    }
}
