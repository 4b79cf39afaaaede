//! The kernels for arm64.

use std::arch::{aarch64::*, asm, is_aarch64_feature_detected};

use bytemuck::cast;

use super::{Kernel, Quad, Step, Sums, Weight, Word, cut};

pub fn for_pairs<W: Weight, const R: usize>() -> [Option<Kernel<[W; 2], R>>; 1] {
    // SAFETY: it is given only if the processor has NEON.
    let kernel: Kernel<_, R> = |rows, block, _, sums| unsafe { neon(rows, block, sums) };
    [is_aarch64_feature_detected!("neon").then_some(kernel)]
}

pub fn for_quads<const R: usize>() -> [Option<Kernel<Quad, R>>; 1] {
    // SAFETY: it is given only if the processor has the dot products.
    let kernel: Kernel<_, R> = |rows, block, _, sums| unsafe { dot_products(rows, block, sums) };
    [is_aarch64_feature_detected!("dotprod").then_some(kernel)]
}

#[target_feature(enable = "neon")]
fn neon<W: Weight, const R: usize>(rows: [&[Word]; R], block: &[Step<[W; 2]>], out: &mut Sums<R>) {
    by_panels(rows, block, out, |sums, step, word| {
        let [a, b, c, d]: [int16x8_t; 4] = match size_of::<W>() {
            1 => {
                let [a, b, c, d] = cast(*step);
                [vmovl_s8(a), vmovl_s8(b), vmovl_s8(c), vmovl_s8(d)]
            }
            _ => cast(*step),
        };
        // The weights of each pair's first input, and those of its second.
        let halves = [[vuzp1q_s16(a, b), vuzp1q_s16(c, d)], [vuzp2q_s16(a, b), vuzp2q_s16(c, d)]];
        for ([low, high], input) in halves.into_iter().zip(cast::<_, [i16; 2]>(word)) {
            sums[0] = vmlal_n_s16(sums[0], vget_low_s16(low), input);
            sums[1] = vmlal_high_n_s16(sums[1], low, input);
            sums[2] = vmlal_n_s16(sums[2], vget_low_s16(high), input);
            sums[3] = vmlal_high_n_s16(sums[3], high, input);
        }
    });
}

#[target_feature(enable = "neon,dotprod")]
fn dot_products<const R: usize>(rows: [&[Word]; R], block: &[Step<Quad>], out: &mut Sums<R>) {
    by_panels(rows, block, out, |sums, step, word| {
        for (sum, weights) in sums.iter_mut().zip(cast::<_, [int8x16_t; 4]>(*step)) {
            // SAFETY: it touches only these registers. Stable Rust has no function for it.
            unsafe {
                asm!(
                    "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
                    inout(vreg) *sum,
                    in(vreg) weights,
                    in(vreg) vdupq_n_s32(word),
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
        }
    });
}

/// It is always inlined, so that `add_products` can be, and its work on a step is done once.
#[inline(always)]
fn by_panels<S, const R: usize>(
    rows: [&[Word]; R],
    block: &[S],
    out: &mut Sums<R>,
    add_products: impl Fn(&mut [int32x4_t; 4], &S, Word),
) {
    let (rows, panels) = cut(rows, block);
    for (index, panel) in panels.into_iter().enumerate() {
        let mut sums = [bytemuck::Zeroable::zeroed(); R];
        for (at, step) in panel[..rows[0].len()].iter().enumerate() {
            for row in 0..R {
                add_products(&mut sums[row], step, rows[row][at]);
            }
        }
        for row in 0..R {
            out[row][index] = cast(sums[row]);
        }
    }
}
