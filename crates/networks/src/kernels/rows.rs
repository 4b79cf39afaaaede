//! Rows of floats, rounded to whole numbers for a product.

use std::marker::PhantomData;

use bytemuck::cast_slice_mut;

use super::{
    dot::{Cell, Word},
    math,
};

/// Rounded for weights that are stored as `C`.
pub struct Rows<C> {
    words: Vec<Word>,
    /// The words in a row.
    length: usize,
    pub scales: Vec<f32>,
    /// For each row, what the offset of the weights adds to its sums.
    pub excesses: Vec<i32>,
    cell: PhantomData<C>,
}

impl<C: Cell> Rows<C> {
    /// With room for `count` rows of `inputs` values.
    pub fn new(count: usize, inputs: usize) -> Self {
        let length = inputs.div_ceil(C::SIZE);
        Self {
            words: Vec::with_capacity(count * length),
            length,
            scales: Vec::with_capacity(count),
            excesses: Vec::with_capacity(count),
            cell: PhantomData,
        }
    }

    /// Adds `row` in units of `unit`. Its products are multiplied by `scale`.
    #[inline(always)]
    pub fn push(&mut self, row: &[f32], unit: f32, scale: f32) {
        let (start, factor) = (self.words.len(), 1.0 / unit);
        self.words.resize(start + self.length, 0);
        let mut total = 0_i32;
        for (input, value) in cast_slice_mut(&mut self.words[start..]).iter_mut().zip(row) {
            *input = C::input(math::round(value * factor));
            total = total.wrapping_add((*input).into());
        }
        self.scales.push(scale);
        self.excesses.push(total.wrapping_mul(C::OFFSET.into()));
    }

    /// `R` rows from `first` on. The last one fills up what is missing.
    #[inline(always)]
    pub fn tile<const R: usize>(&self, first: usize) -> [&[Word]; R] {
        let last = self.scales.len() - 1;
        let mut tile = [&[][..]; R];
        for (row, words) in (first..).zip(&mut tile) {
            *words = &self.words[row.min(last) * self.length..][..self.length];
        }
        tile
    }
}
