//! The ways in which weights and inputs are stored for the kernels.

use bytemuck::Pod;

use super::{Kernel, native};

/// The weights that one output has for the inputs of one word.
pub trait Cell: Pod {
    type Weight: Pod + Into<i32>;
    type Input: Pod + Into<i32>;
    /// How many inputs a word has.
    const SIZE: usize;
    /// The largest magnitude of a weight.
    const LIMIT: f32;
    /// What is added to a weight to store it.
    const OFFSET: i16 = 0;

    fn weight(stored: i16) -> Self::Weight;

    fn input(value: i16) -> Self::Input;

    /// The kernels for this processor's vector instructions, the fastest first.
    fn vectorised<const R: usize>() -> impl Iterator<Item = Kernel<Self, R>>;
}

/// A weight for inputs of 16 bits.
pub trait Weight: Pod + Into<i32> {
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

impl<W: Weight> Cell for [W; 2] {
    type Weight = W;
    type Input = i16;
    const SIZE: usize = 2;
    const LIMIT: f32 = W::LIMIT;

    #[inline]
    fn weight(stored: i16) -> W {
        W::narrow(stored)
    }

    #[inline]
    fn input(value: i16) -> i16 {
        value
    }

    fn vectorised<const R: usize>() -> impl Iterator<Item = Kernel<Self, R>> {
        native::for_pairs().into_iter().flatten()
    }
}

/// Weights for inputs of 8 bits.
pub type Quad = [Byte; 4];
/// VNNI multiplies unsigned bytes with signed ones, and Arm signed with signed.
#[cfg(target_arch = "x86_64")]
type Byte = u8;
#[cfg(not(target_arch = "x86_64"))]
type Byte = i8;

impl Cell for Quad {
    type Weight = Byte;
    type Input = i8;
    const SIZE: usize = 4;
    const LIMIT: f32 = 127.0;
    const OFFSET: i16 = Byte::MIN as i16 + 128;

    #[inline]
    fn weight(stored: i16) -> Byte {
        stored as Byte
    }

    #[inline]
    fn input(value: i16) -> i8 {
        value as i8
    }

    fn vectorised<const R: usize>() -> impl Iterator<Item = Kernel<Self, R>> {
        native::for_quads().into_iter().flatten()
    }
}
