//! Arithmetic on rows, written so that the compiler can use vector instructions.
//!
//! Everything here is inlined into its caller, which is compiled for each kind of processor.

const WIDTH: usize = 16;
/// Adding this leaves a float's nearest whole number in its lowest bits.
const ROUNDER: f32 = (3 << 22) as f32;

/// Combines what `map` makes of each value, in several lanes at once.
#[inline(always)]
fn fold(row: &[f32], start: f32, map: impl Fn(f32) -> f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let (chunks, rest) = row.as_chunks::<WIDTH>();
    let mut lanes = [start; WIDTH];
    for chunk in chunks {
        for lane in 0..WIDTH {
            lanes[lane] = join(lanes[lane], map(chunk[lane]));
        }
    }
    rest.iter().fold(join_lanes(lanes, &join), |all, &value| join(all, map(value)))
}

/// Out of line, or the compiler shapes the caller's loop after this.
#[inline(never)]
fn join_lanes(lanes: [f32; WIDTH], join: impl Fn(f32, f32) -> f32) -> f32 {
    let [a, b, c, d] = std::array::from_fn(|at| {
        join(join(lanes[at], lanes[at + 4]), join(lanes[at + 8], lanes[at + 12]))
    });
    join(join(a, c), join(b, d))
}

/// The sum of what `map` makes of each value.
#[inline(always)]
pub fn sum(row: &[f32], map: impl Fn(f32) -> f32) -> f32 {
    fold(row, 0.0, map, |a, b| a + b)
}

/// The largest of what `map` makes of each value.
#[inline(always)]
pub fn max(row: &[f32], map: impl Fn(f32) -> f32) -> f32 {
    fold(row, f32::NEG_INFINITY, map, |a, b| if a > b { a } else { b })
}

/// The largest magnitude. It is not a number if any value is not.
#[inline(always)]
pub(crate) fn peak(row: &[f32]) -> f32 {
    f32::from_bits(row.iter().fold(0, |peak, value| value.abs().to_bits().max(peak)))
}

/// The dot product of two rows whose length is a multiple of 16.
#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; WIDTH];
    for (a, b) in a.as_chunks::<WIDTH>().0.iter().zip(b.as_chunks::<WIDTH>().0) {
        for lane in 0..WIDTH {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    join_lanes(lanes, |a, b| a + b)
}

/// Adds `factor` times `other` to `row`.
#[inline(always)]
pub fn add(row: &mut [f32], other: &[f32], factor: f32) {
    row.iter_mut().zip(other).for_each(|(value, other)| *value += factor * other);
}

/// The nearest whole number, for a value that fits in 16 bits.
#[inline(always)]
pub fn round(value: f32) -> i16 {
    (value + ROUNDER).to_bits() as i16
}

/// The exponential, right to about five parts in a million, between e^-60 and e^60.
#[inline(always)]
pub fn exp(value: f32) -> f32 {
    let power = value.clamp(-60.0, 60.0) * std::f32::consts::LOG2_E;
    let whole = power + ROUNDER;
    let x = (power - (whole - ROUNDER)) * std::f32::consts::LN_2;
    let series =
        1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0 + x * (1.0 / 120.0)))));
    series * f32::from_bits(whole.to_bits().wrapping_add(127) << 23)
}

#[inline(always)]
pub(crate) fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + exp(-value))
}

#[inline(always)]
pub(crate) fn tanh(value: f32) -> f32 {
    2.0 * sigmoid(2.0 * value) - 1.0
}

/// The GELU activation, in its usual approximation.
#[inline(always)]
pub fn gelu(x: f32) -> f32 {
    x / (1.0 + exp(-x * (1.595_769 + 0.071_354_8 * x * x)))
}

/// Turns scores into shares that add up to one.
#[inline(always)]
pub fn softmax(row: &mut [f32]) {
    let top = max(row, |value| value);
    row.iter_mut().for_each(|value| *value = exp(*value - top));
    let share = 1.0 / sum(row, |value| value);
    row.iter_mut().for_each(|value| *value *= share);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_and_gelu_are_close_to_the_true_functions() {
        for value in (-590..590).map(|tenths| tenths as f32 / 10.0) {
            assert!((exp(value) / value.exp() - 1.0).abs() < 1e-5, "{value}");
        }
        for (x, expected) in [(-30.0, 0.0), (-1.0, -0.158_655), (0.5, 0.345_731), (30.0, 30.0)] {
            assert!((gelu(x) - expected).abs() < 5e-4, "{x}");
        }
    }
}
