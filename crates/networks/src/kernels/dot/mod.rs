//! The innermost loop: whole-number dot products of a few rows with one block of weights.
//!
//! The sums are exact, so every processor gives the same ones.

#[cfg(target_arch = "aarch64")]
mod arm;
mod cell;
#[cfg(target_arch = "x86_64")]
mod x86;

use bytemuck::cast_slice;

#[cfg(target_arch = "aarch64")]
use self::arm as native;
pub use self::cell::{Cell, Quad, Weight};
#[cfg(target_arch = "x86_64")]
use self::x86 as native;

/// How many outputs a panel has, and how many panels a block.
pub const LANES: usize = 16;
pub const PANELS: usize = 4;
pub const BLOCK: usize = LANES * PANELS;

/// Neighbouring inputs that one instruction multiplies and adds: two of 16 bits, or four of 8.
pub type Word = i32;
/// One step through a panel: for each output, the weights of a [`Word`].
pub type Step<C> = [C; LANES];
pub type Sums<const R: usize> = [[[i32; LANES]; PANELS]; R];

/// `block` has one panel after another, each with a step for every word of a row. `soon` is only a
/// hint: the start of a panel that the cache should fetch meanwhile.
pub type Kernel<C, const R: usize> =
    fn(rows: [&[Word]; R], block: &[Step<C>], soon: *const Step<C>, sums: &mut Sums<R>);

/// The fastest kernel that this processor can run.
pub fn fastest<C: Cell, const R: usize>() -> Kernel<C, R> {
    C::vectorised().next().unwrap_or(|rows, block, _, sums| portable(rows, block, sums))
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod native {
    use super::{Kernel, Quad, Weight};

    pub fn for_pairs<W: Weight, const R: usize>() -> [Option<Kernel<[W; 2], R>>; 0] {
        []
    }

    pub fn for_quads<const R: usize>() -> [Option<Kernel<Quad, R>>; 0] {
        []
    }
}

/// The rows and the panels, cut to one length so that a loop over them needs no checks.
#[inline(always)]
fn cut<'a, S, const R: usize>(
    mut rows: [&'a [Word]; R],
    block: &'a [S],
) -> ([&'a [Word]; R], [&'a [S]; PANELS]) {
    let steps = block.len() / PANELS;
    for row in &mut rows {
        *row = &row[..steps];
    }
    let panel = |index: usize| &block[index * steps..][..steps];
    (rows, [panel(0), panel(1), panel(2), panel(3)])
}

/// Keeps the products of a word apart until the end, so that compilers can use vectors.
fn portable<C: Cell, const R: usize>(rows: [&[Word]; R], block: &[Step<C>], sums: &mut Sums<R>) {
    let (rows, panels) = cut(rows, block);
    for (row, sums) in rows.into_iter().zip(sums) {
        for (panel, sums) in panels.into_iter().zip(sums) {
            let mut parts = [[0_i32; 4]; LANES];
            for (inputs, step) in cast_slice::<_, C::Input>(row).chunks_exact(C::SIZE).zip(panel) {
                let weights = cast_slice::<_, C::Weight>(step);
                for (at, part) in parts.as_flattened_mut()[..weights.len()].iter_mut().enumerate() {
                    *part = part.wrapping_add(weights[at].into() * inputs[at % C::SIZE].into());
                }
            }
            for (sum, parts) in sums.iter_mut().zip(parts.as_flattened().chunks_exact(C::SIZE)) {
                *sum = parts.iter().fold(0, |sum, &part| sum.wrapping_add(part));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    const STEPS: usize = 9;

    /// The first words are taken for rows, and the last ones for weights.
    fn assert_same_sums<C: Cell, const R: usize>(words: &[Word], steps: usize) {
        let rows = std::array::from_fn(|row| &words[row * steps..][..steps]);
        let block = &cast_slice::<_, Step<C>>(&words[6 * STEPS..])[..PANELS * steps];
        let sums_of = |kernel: Kernel<C, R>| {
            let mut sums = [[[1; LANES]; PANELS]; R];
            kernel(rows, block, block.as_ptr(), &mut sums);
            sums
        };
        let expected = sums_of(|rows, block, _, sums| portable(rows, block, sums));
        for (rank, kernel) in C::vectorised().enumerate() {
            assert_eq!(sums_of(kernel), expected, "kernel {rank}, {R} rows");
        }
    }

    fn assert_same_for_any_rows<C: Cell>(words: &[Word], steps: usize) {
        assert_same_sums::<C, 1>(words, steps);
        assert_same_sums::<C, 2>(words, steps);
        assert_same_sums::<C, 3>(words, steps);
        assert_same_sums::<C, 6>(words, steps);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_kernel_that_this_processor_can_run_gives_the_portable_sums(
            words in vec(any::<Word>(), (6 + BLOCK) * STEPS),
            steps in 0..=STEPS,
        ) {
            assert_same_for_any_rows::<[i8; 2]>(&words, steps);
            assert_same_for_any_rows::<[i16; 2]>(&words, steps);
            assert_same_for_any_rows::<Quad>(&words, steps);
        }
    }
}
