//! The kernels for x86-64.
//!
//! VNNI multiplies and adds in one instruction, but each has to wait for the last on the same sum. With
//! few rows there are too few sums to fill that time, so those are multiplied and added apart.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{LANES, Pair, Step, Weight};

const FEW_ROWS: usize = 3;
/// With few rows the kernel waits for memory, so weights are asked for this many bytes early.
const AHEAD: usize = 2048;

#[target_feature(enable = "avx512vnni,avx512bw")]
pub fn avx512_vnni<W: Weight, const R: usize>(
    rows: &[[Pair; R]],
    panel: &[Step<W>],
) -> [[i32; LANES]; R] {
    let mut sums = [_mm512_setzero_si512(); R];
    for (pairs, step) in rows.iter().zip(panel) {
        prefetch::<W, R>(step);
        let weights = match size_of::<W>() {
            1 => _mm512_cvtepi8_epi16(cast(*step)),
            _ => cast(*step),
        };
        for row in 0..R {
            let pair = _mm512_set1_epi32(cast(pairs[row]));
            sums[row] = if R <= FEW_ROWS {
                _mm512_add_epi32(sums[row], _mm512_madd_epi16(pair, weights))
            } else {
                _mm512_dpwssd_epi32(sums[row], weights, pair)
            };
        }
    }
    cast(sums)
}

#[target_feature(enable = "avxvnni")]
pub fn avx_vnni<W: Weight, const R: usize>(
    rows: &[[Pair; R]],
    panel: &[Step<W>],
) -> [[i32; LANES]; R] {
    if R <= FEW_ROWS {
        return avx2(rows, panel);
    }
    in_halves(rows, panel, |sum, pair, weights| _mm256_dpwssd_avx_epi32(sum, pair, weights))
}

#[target_feature(enable = "avx2")]
pub fn avx2<W: Weight, const R: usize>(rows: &[[Pair; R]], panel: &[Step<W>]) -> [[i32; LANES]; R] {
    in_halves(rows, panel, |sum, pair, weights| {
        _mm256_add_epi32(sum, _mm256_madd_epi16(pair, weights))
    })
}

/// For registers that hold half a step. It is inlined, so that `add_products` can be.
#[inline]
#[target_feature(enable = "avx2")]
fn in_halves<W: Weight, const R: usize>(
    rows: &[[Pair; R]],
    panel: &[Step<W>],
    add_products: impl Fn(__m256i, __m256i, __m256i) -> __m256i,
) -> [[i32; LANES]; R] {
    let mut sums = [[_mm256_setzero_si256(); 2]; R];
    for (pairs, step) in rows.iter().zip(panel) {
        prefetch::<W, R>(step);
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
                sums[row][half] = add_products(sums[row][half], pair, weights[half]);
            }
        }
    }
    cast(sums)
}

#[inline]
#[target_feature(enable = "sse")]
fn prefetch<W: Weight, const R: usize>(step: &Step<W>) {
    if R <= FEW_ROWS {
        _mm_prefetch::<_MM_HINT_T0>(step.as_ptr().cast::<i8>().wrapping_add(AHEAD));
    }
}
