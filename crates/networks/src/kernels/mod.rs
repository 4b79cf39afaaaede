//! Fast arithmetic for networks: matrix products in whole numbers, and functions of rows of floats.
//!
//! The instructions are chosen at run time, so one binary serves every processor of its kind.

mod dot;
pub mod math;
mod matrix;
mod tensor;

pub use self::tensor::{Q8_BLOCK, Storage, Tensor};
pub(crate) use self::{dot::Weight, matrix::Matrix};
