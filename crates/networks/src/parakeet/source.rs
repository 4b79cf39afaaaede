//! How the network is handed its weights.

use crate::{
    kernels::{Linear, Tensor},
    whisper::Norm,
};

/// Gives the tensor of a name, if it has exactly so many values.
pub struct Source<'a, E>(pub &'a dyn Fn(&str, usize) -> Result<Tensor, E>);

impl<E> Source<'_, E> {
    pub fn floats(&self, name: &str, values: usize) -> Result<Vec<f32>, E> {
        let mut floats = vec![0.0; values];
        self.0(name, values)?.read(0, &mut floats);
        Ok(floats)
    }

    pub fn matrix<L: Linear>(&self, name: &str, shape: [usize; 2]) -> Result<L, E> {
        let [outputs, inputs] = shape;
        let tensor = self.0(name, outputs * inputs)?;
        Ok(L::new(
            outputs,
            inputs,
            #[inline(always)]
            |output, row| tensor.read(output * inputs, row),
        ))
    }

    /// Reads `name.weight` and `name.bias`.
    pub fn biased<L: Linear>(&self, name: &str, shape: [usize; 2]) -> Result<L, E> {
        let matrix: L = self.matrix(&format!("{name}.weight"), shape)?;
        Ok(matrix.with_bias(&self.floats(&format!("{name}.bias"), shape[0])?))
    }

    pub fn norm(&self, name: &str, width: usize) -> Result<Norm, E> {
        let floats = |part| self.floats(&format!("{name}.{part}"), width);
        Ok(Norm::new(floats("weight")?, floats("bias")?))
    }

    /// The weights of a convolution that keeps its channels apart: a row of `channels` for each tap.
    pub fn taps(&self, name: &str, channels: usize, taps: usize) -> Result<Vec<f32>, E> {
        Ok(transposed(&self.floats(name, channels * taps)?, taps))
    }
}

/// `values` has rows of `columns`.
pub fn transposed(values: &[f32], columns: usize) -> Vec<f32> {
    (0..columns).flat_map(|column| values[column..].iter().step_by(columns).copied()).collect()
}
