//! The kernels for x86-64.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Cell, Kernel, PANELS, Quad, Step, Sums, Weight, Word, cut};

const FEW_ROWS: usize = 3;
/// With few rows the kernel waits for memory, so weights are asked for early: by a block where it
/// reads all panels at once, and otherwise by this many bytes.
const AHEAD: usize = 2048;

pub fn for_pairs<W: Weight, const R: usize>() -> [Option<Kernel<[W; 2], R>>; 3] {
    let [wide, narrow] = vnni();
    // SAFETY: it is given only if the processor has AVX2.
    let kernel: Kernel<_, R> = |rows, block, _, sums| unsafe { avx2(rows, block, sums) };
    // With few rows, one VNNI instruction would have to wait for the last on the same sum.
    [wide, narrow.filter(|_| R > FEW_ROWS), is_x86_feature_detected!("avx2").then_some(kernel)]
}

pub fn for_quads<const R: usize>() -> [Option<Kernel<Quad, R>>; 2] {
    vnni()
}

fn vnni<C: Cell, const R: usize>() -> [Option<Kernel<C, R>>; 2] {
    let has_wide = is_x86_feature_detected!("avx512vnni") && is_x86_feature_detected!("avx512bw");
    // SAFETY: each is given only if the processor has all that it is compiled for.
    let [wide, narrow]: [Kernel<C, R>; 2] = [
        |rows, block, soon, sums| unsafe { avx512_vnni(rows, block, soon, sums) },
        |rows, block, _, sums| unsafe { avx_vnni(rows, block, sums) },
    ];
    [has_wide.then_some(wide), is_x86_feature_detected!("avxvnni").then_some(narrow)]
}

/// Its registers hold the sums of a whole block.
#[target_feature(enable = "avx512vnni,avx512bw")]
fn avx512_vnni<C: Cell, const R: usize>(
    rows: [&[Word]; R],
    block: &[Step<C>],
    soon: *const Step<C>,
    out: &mut Sums<R>,
) {
    let (rows, panels) = cut(rows, block);
    let mut sums = [[_mm512_setzero_si512(); PANELS]; R];
    for at in 0..panels[0].len() {
        let mut weights = [_mm512_setzero_si512(); PANELS];
        for panel in 0..PANELS {
            let step = &panels[panel][at];
            if R <= FEW_ROWS {
                prefetch::<_, _MM_HINT_T1>(step, size_of_val(block));
            }
            weights[panel] = match size_of::<C>() {
                2 => _mm512_cvtepi8_epi16(cast(*step)),
                _ => cast(*step),
            };
        }
        if R > FEW_ROWS {
            prefetch::<_, _MM_HINT_T1>(soon, at * size_of::<Step<C>>());
        }
        for row in 0..R {
            let word = _mm512_set1_epi32(rows[row][at]);
            for panel in 0..PANELS {
                sums[row][panel] = match C::SIZE {
                    2 => _mm512_dpwssd_epi32(sums[row][panel], weights[panel], word),
                    _ => _mm512_dpbusd_epi32(sums[row][panel], weights[panel], word),
                };
            }
        }
    }
    *out = cast(sums);
}

#[target_feature(enable = "avxvnni")]
fn avx_vnni<C: Cell, const R: usize>(rows: [&[Word]; R], block: &[Step<C>], out: &mut Sums<R>) {
    in_halves(rows, block, out, |sum, weights, word| match C::SIZE {
        2 => _mm256_dpwssd_avx_epi32(sum, weights, word),
        _ => _mm256_dpbusd_avx_epi32(sum, weights, word),
    });
}

#[target_feature(enable = "avx2")]
fn avx2<W: Weight, const R: usize>(rows: [&[Word]; R], block: &[Step<[W; 2]>], out: &mut Sums<R>) {
    in_halves(rows, block, out, |sum, weights, word| {
        _mm256_add_epi32(sum, _mm256_madd_epi16(weights, word))
    });
}

/// For registers that hold half a step. It is inlined, so that `add_products` can be.
#[inline]
#[target_feature(enable = "avx2")]
fn in_halves<C: Cell, const R: usize>(
    rows: [&[Word]; R],
    block: &[Step<C>],
    out: &mut Sums<R>,
    add_products: impl Fn(__m256i, __m256i, __m256i) -> __m256i,
) {
    let (rows, panels) = cut(rows, block);
    for (index, panel) in panels.into_iter().enumerate() {
        let mut sums = [[_mm256_setzero_si256(); 2]; R];
        for (at, step) in panel[..rows[0].len()].iter().enumerate() {
            if R <= FEW_ROWS {
                prefetch::<_, _MM_HINT_T0>(step, AHEAD);
            }
            let weights: [__m256i; 2] = match size_of::<C>() {
                2 => {
                    let [low, high] = cast(*step);
                    [_mm256_cvtepi8_epi16(low), _mm256_cvtepi8_epi16(high)]
                }
                _ => cast(*step),
            };
            for row in 0..R {
                let word = _mm256_set1_epi32(rows[row][at]);
                for half in 0..2 {
                    sums[row][half] = add_products(sums[row][half], weights[half], word);
                }
            }
        }
        for row in 0..R {
            out[row][index] = cast(sums[row]);
        }
    }
}

#[inline]
#[target_feature(enable = "sse")]
fn prefetch<C, const LEVEL: i32>(step: *const Step<C>, ahead: usize) {
    _mm_prefetch::<LEVEL>(step.cast::<i8>().wrapping_add(ahead));
}
