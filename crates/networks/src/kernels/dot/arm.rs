//! The kernel for arm64.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::{LANES, Pair, Step, Weight};

#[target_feature(enable = "neon")]
pub fn neon<W: Weight, const R: usize>(rows: &[[Pair; R]], panel: &[Step<W>]) -> [[i32; LANES]; R] {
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
