//! The innermost loop: whole-number dot products of a few rows with one panel of weights.
//!
//! The sums are exact, so every processor gives the same ones.

/// How many outputs a panel has.
pub const LANES: usize = 16;

/// Two neighbouring inputs, which are multiplied and added by one instruction.
pub type Pair = [i16; 2];
/// One step through a panel: for each output, the weights of a [`Pair`].
pub type Step<W> = [[W; 2]; LANES];

pub trait Weight: bytemuck::Pod + Into<i16> {
    /// The largest magnitude that is stored.
    const LIMIT: f32;

    fn narrow(value: i16) -> Self;
}

impl Weight for i8 {
    const LIMIT: f32 = 127.0;

    #[inline]
    fn narrow(value: i16) -> Self {
        value as i8
    }
}

/// Twelve bits, which leaves room in the sum for the rows' own precision.
impl Weight for i16 {
    const LIMIT: f32 = 2047.0;

    #[inline]
    fn narrow(value: i16) -> Self {
        value
    }
}

/// `rows` has an entry for each step of `panel`, with a pair from each of the `R` rows.
#[inline]
pub fn sums<W: Weight, const R: usize>(rows: &[[Pair; R]], panel: &[Step<W>]) -> [[i32; LANES]; R] {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2(rows, panel) };
    }
    #[cfg(target_arch = "aarch64")]
    if std::arch::is_aarch64_feature_detected!("neon") {
        // SAFETY: the processor has NEON.
        return unsafe { neon(rows, panel) };
    }
    portable(rows, panel)
}

/// Keeps the halves of a pair apart until the end, so that compilers can use vectors.
fn portable<W: Weight, const R: usize>(rows: &[[Pair; R]], panel: &[Step<W>]) -> [[i32; LANES]; R] {
    std::array::from_fn(|row| {
        let mut sums = [[0_i32; 2]; LANES];
        for (pairs, step) in rows.iter().zip(panel) {
            for (sum, weights) in sums.iter_mut().zip(step) {
                for half in 0..2 {
                    let product = i32::from(weights[half].into()) * i32::from(pairs[row][half]);
                    sum[half] = sum[half].wrapping_add(product);
                }
            }
        }
        sums.map(|[even, odd]| even.wrapping_add(odd))
    })
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn avx2<W: Weight, const R: usize>(rows: &[[Pair; R]], panel: &[Step<W>]) -> [[i32; LANES]; R] {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    /// Decoding waits for memory, so weights are asked for this many bytes early.
    const AHEAD: usize = 2048;

    let mut sums = [[_mm256_setzero_si256(); 2]; R];
    for (pairs, step) in rows.iter().zip(panel) {
        if R < 4 {
            _mm_prefetch::<_MM_HINT_T0>(step.as_ptr().cast::<i8>().wrapping_add(AHEAD));
        }
        let weights: [__m256i; 2] = match size_of::<W>() {
            1 => {
                let [low, high] = cast(*step);
                [_mm256_cvtepi8_epi16(low), _mm256_cvtepi8_epi16(high)]
            }
            _ => cast(*step),
        };
        for row in 0..R {
            let pair = _mm256_set1_epi32(cast(pairs[row]));
            for half in 0..2 {
                let products = _mm256_madd_epi16(pair, weights[half]);
                sums[row][half] = _mm256_add_epi32(sums[row][half], products);
            }
        }
    }
    cast(sums)
}

#[cfg(target_arch = "aarch64")]
#[target_feature(enable = "neon")]
fn neon<W: Weight, const R: usize>(rows: &[[Pair; R]], panel: &[Step<W>]) -> [[i32; LANES]; R] {
    use std::arch::aarch64::*;

    use bytemuck::cast;

    let mut sums = [[vdupq_n_s32(0); 4]; R];
    for (pairs, step) in rows.iter().zip(panel) {
        let [a, b, c, d]: [int16x8_t; 4] = match size_of::<W>() {
            1 => {
                let [a, b, c, d] = cast(*step);
                [vmovl_s8(a), vmovl_s8(b), vmovl_s8(c), vmovl_s8(d)]
            }
            _ => cast(*step),
        };
        // The weights of each pair's first input, and those of its second.
        let halves = [[vuzp1q_s16(a, b), vuzp1q_s16(c, d)], [vuzp2q_s16(a, b), vuzp2q_s16(c, d)]];
        for (sums, pair) in sums.iter_mut().zip(pairs) {
            for (&[low, high], &input) in halves.iter().zip(pair) {
                sums[0] = vmlal_n_s16(sums[0], vget_low_s16(low), input);
                sums[1] = vmlal_high_n_s16(sums[1], low, input);
                sums[2] = vmlal_n_s16(sums[2], vget_low_s16(high), input);
                sums[3] = vmlal_high_n_s16(sums[3], high, input);
            }
        }
    }
    cast(sums)
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_processor_gives_the_same_sums(
            steps in vec(any::<([Pair; 3], Step<i8>, Step<i16>)>(), 0..20),
        ) {
            let (rows, bytes, words): (Vec<_>, Vec<_>, Vec<_>) = steps.into_iter().collect();
            prop_assert_eq!(sums(&rows, &bytes), portable(&rows, &bytes));
            prop_assert_eq!(sums(&rows, &words), portable(&rows, &words));
        }
    }
}
