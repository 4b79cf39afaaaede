//! The innermost loop: whole-number dot products of a few rows with one panel of weights.
//!
//! The sums are exact, so every processor gives the same ones.

#[cfg(target_arch = "aarch64")]
mod arm;
#[cfg(target_arch = "x86_64")]
mod x86;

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
pub type Kernel<W, const R: usize> = fn(rows: &[[Pair; R]], panel: &[Step<W>]) -> [[i32; LANES]; R];

/// The fastest kernel that this processor can run.
pub fn fastest<W: Weight, const R: usize>() -> Kernel<W, R> {
    vectorised().next().unwrap_or(portable)
}

/// The kernels for this processor's vector instructions, the fastest first.
fn vectorised<W: Weight, const R: usize>() -> impl Iterator<Item = Kernel<W, R>> {
    // SAFETY: each is kept only if the processor has all that it is compiled for.
    #[cfg(target_arch = "x86_64")]
    let all: [(bool, Kernel<W, R>); _] = [
        (
            is_x86_feature_detected!("avx512vnni") && is_x86_feature_detected!("avx512bw"),
            |rows, panel| unsafe { x86::avx512_vnni(rows, panel) },
        ),
        (is_x86_feature_detected!("avxvnni"), |rows, panel| unsafe { x86::avx_vnni(rows, panel) }),
        (is_x86_feature_detected!("avx2"), |rows, panel| unsafe { x86::avx2(rows, panel) }),
    ];
    #[cfg(target_arch = "aarch64")]
    let all: [(bool, Kernel<W, R>); _] =
        [(std::arch::is_aarch64_feature_detected!("neon"), |rows, panel| unsafe {
            arm::neon(rows, panel)
        })];
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let all: [(bool, Kernel<W, R>); _] = [];
    all.into_iter().filter_map(|(can_run, kernel)| can_run.then_some(kernel))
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

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    /// With the first `R` of each step's rows.
    fn assert_same_sums<W: Weight, const R: usize>(rows: &[[Pair; 6]], panel: &[Step<W>]) {
        let rows = Vec::from_iter(rows.iter().map(|pairs| *pairs.first_chunk::<R>().unwrap()));
        for (rank, kernel) in vectorised().enumerate() {
            assert_eq!(kernel(&rows, panel), portable(&rows, panel), "kernel {rank}, {R} rows");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_kernel_that_this_processor_can_run_gives_the_portable_sums(
            steps in vec(any::<([Pair; 6], Step<i8>, Step<i16>)>(), 0..20),
        ) {
            let (rows, bytes, words): (Vec<_>, Vec<_>, Vec<_>) = steps.into_iter().collect();
            assert_same_sums::<_, 1>(&rows, &bytes);
            assert_same_sums::<_, 3>(&rows, &words);
            assert_same_sums::<_, 6>(&rows, &bytes);
            assert_same_sums::<_, 6>(&rows, &words);
        }
    }
}
