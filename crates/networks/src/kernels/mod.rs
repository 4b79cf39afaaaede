//! Fast arithmetic for networks: matrix products in whole numbers, and functions of rows of floats.
//!
//! The instructions are chosen at run time, so one binary serves every processor of its kind.

mod dot;
mod linear;
pub mod math;
mod matrix;
mod memory;
mod packed;
mod rotated;
mod rows;
mod tensor;

pub use self::tensor::{Q8_BLOCK, Storage, Tensor};
pub(crate) use self::{
    dot::Weight,
    linear::{Linear, Order},
    matrix::Matrix,
    rotated::Rotated,
};
