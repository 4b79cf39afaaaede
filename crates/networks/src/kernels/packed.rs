//! Weights as the kernels read them, and their product with rounded rows.

use std::{mem::MaybeUninit, ops::Range};

use bytemuck::{cast_slice, cast_slice_mut, zeroed_vec};
use multiversion::multiversion;

use super::{
    dot::{self, BLOCK, Cell, LANES, PANELS, Step},
    linear::Order,
    math,
    memory::Memory,
    rows::Rows,
};

/// As many rows as the processor's registers hold sums for.
const TILE_ROWS: usize = 6;
/// This much of a matrix stays in the second-level cache while all rows pass by.
const CACHED_BYTES: usize = 160 << 10;

#[repr(align(64))]
struct Aligned<T>(T);

pub struct Packed<C> {
    /// Panel after panel, each for [`LANES`] outputs.
    memory: Memory<Step<C>>,
    /// The steps in a panel.
    steps: usize,
    pub scales: Vec<[f32; BLOCK]>,
    biases: Vec<[f32; BLOCK]>,
    outputs: usize,
}

impl<C: Cell> Packed<C> {
    pub fn zeroed(outputs: usize, inputs: usize) -> Self {
        let (blocks, steps) = (outputs.div_ceil(BLOCK), inputs.div_ceil(C::SIZE));
        let zeros = vec![[0.0; BLOCK]; blocks];
        let memory = Memory::zeroed(blocks * PANELS * steps);
        Self { memory, steps, scales: zeros.clone(), biases: zeros, outputs }
    }

    /// `fill` gives the weights of one output.
    pub fn new(outputs: usize, inputs: usize, fill: impl FnMut(usize, &mut [f32])) -> Self {
        let mut packed = Self::zeroed(outputs, inputs);
        pack(&mut packed, inputs, fill);
        packed
    }

    pub fn set_bias(&mut self, bias: &[f32]) {
        self.biases.as_flattened_mut()[..self.outputs].copy_from_slice(bias);
    }

    /// The weights of one output, and zeros up to a whole word.
    pub fn weights(&self, output: usize) -> impl Iterator<Item = f32> {
        let scale = self.scales.as_flattened()[output];
        let panel = &self.memory[output / LANES * self.steps..][..self.steps];
        let stored = panel.iter().flat_map(move |step| {
            &cast_slice::<_, C::Weight>(step)[output % LANES * C::SIZE..][..C::SIZE]
        });
        stored.map(move |&weight| (weight.into() - i32::from(C::OFFSET)) as f32 * scale)
    }

    pub fn panel_mut(&mut self, index: usize) -> &mut [Step<C>] {
        &mut self.memory[index * self.steps..][..self.steps]
    }

    /// A row's result does not depend on the other rows.
    pub fn apply(&self, order: Order, rows: &Rows<C>) -> Vec<f32> {
        self.apply_for(0..self.outputs, order, rows)
    }

    /// The same for some `outputs`, from the first of a block on.
    pub fn apply_for(&self, outputs: Range<usize>, order: Order, rows: &Rows<C>) -> Vec<f32> {
        assert!(outputs.start.is_multiple_of(BLOCK) && outputs.end <= self.outputs);
        let (count, width) = (rows.scales.len(), outputs.len());
        let strides = match order {
            Order::Rows => [width, BLOCK],
            Order::Blocks => {
                assert!(width.is_multiple_of(BLOCK));
                [BLOCK, count * BLOCK]
            }
        };
        let mut results = Vec::with_capacity(count * width);
        let room = results.spare_capacity_mut();
        match count {
            1 => multiply::<C, 1>(self, outputs, rows, strides, room),
            2 => multiply::<C, 2>(self, outputs, rows, strides, room),
            3 => multiply::<C, 3>(self, outputs, rows, strides, room),
            _ => multiply::<C, TILE_ROWS>(self, outputs, rows, strides, room),
        }
        // SAFETY: each output of each row has been written, and in either order they leave no gap.
        unsafe { results.set_len(count * width) };
        results
    }
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn pack<C: Cell, F: FnMut(usize, &mut [f32])>(packed: &mut Packed<C>, inputs: usize, mut fill: F) {
    let (mut weights, mut cells) = (vec![0.0; inputs], zeroed_vec::<C>(packed.steps));
    for output in 0..packed.outputs {
        fill(output, &mut weights);
        // A weight that is not a number spoils its scale, and so every result.
        let scale = math::peak(&weights) / C::LIMIT + f32::MIN_POSITIVE;
        packed.scales.as_flattened_mut()[output] = scale;
        let factor = 1.0 / scale;
        for (stored, weight) in cast_slice_mut(&mut cells).iter_mut().zip(&weights) {
            *stored = C::weight(math::round(weight * factor).wrapping_add(C::OFFSET));
        }
        for (step, &cell) in packed.panel_mut(output / LANES).iter_mut().zip(&cells) {
            step[output % LANES] = cell;
        }
    }
}

/// `strides` lead from one row's results to the next one's, and from one block's to the next one's.
#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn multiply<C: Cell, const R: usize>(
    packed: &Packed<C>,
    outputs: Range<usize>,
    rows: &Rows<C>,
    strides: [usize; 2],
    results: &mut [MaybeUninit<f32>],
) {
    let (kernel, count) = (dot::fastest::<C, R>(), rows.scales.len());
    let blocks = outputs.start / BLOCK..outputs.end.div_ceil(BLOCK);
    let (memory, length) = (&packed.memory[..], PANELS * packed.steps);
    let cached = (CACHED_BYTES / size_of_val(&memory[..length])).max(1);
    let Aligned(sums) = &mut Aligned([[[0; LANES]; PANELS]; R]);
    for start in blocks.clone().step_by(cached) {
        for first in (0..count).step_by(R) {
            let tile = rows.tile(first);
            for block in start..blocks.end.min(start + cached) {
                // The first few tiles each fetch a panel of the blocks that are next.
                let soon = (block + cached) * length + (first / R).min(PANELS - 1) * packed.steps;
                kernel(
                    tile,
                    &memory[block * length..][..length],
                    memory.as_ptr().wrapping_add(soon),
                    sums,
                );
                let (factors, biases) = (&packed.scales[block], &packed.biases[block]);
                let (origin, width) =
                    ((block - blocks.start) * strides[1], BLOCK.min(outputs.end - block * BLOCK));
                for (row, sums) in (first..count).zip(&*sums) {
                    let (scale, excess) = (rows.scales[row], rows.excesses[row]);
                    let place = &mut results[origin + row * strides[0]..][..width];
                    for (((place, sum), factor), bias) in
                        place.iter_mut().zip(sums.as_flattened()).zip(factors).zip(biases)
                    {
                        place.write(sum.wrapping_sub(excess) as f32 * scale * factor + bias);
                    }
                }
            }
        }
    }
}
