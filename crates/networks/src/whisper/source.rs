//! How the network is handed its weights.

use super::sizes::Sizes;
use crate::kernels::Tensor;

/// A model's tensors, by OpenAI's names. They are asked for one at a time, so that a model is never
/// in memory both as it is stored and as it is packed.
pub trait TensorSource {
    type Error;

    fn sizes(&self) -> &Sizes;

    /// Fails unless there is such a tensor, with exactly this many `values`.
    fn tensor(&self, name: &str, values: usize) -> Result<Tensor, Self::Error>;

    /// The same tensor, as floats.
    fn floats(&self, name: &str, values: usize) -> Result<Vec<f32>, Self::Error> {
        let (tensor, mut floats) = (self.tensor(name, values)?, vec![0.0; values]);
        tensor.read(0, &mut floats);
        Ok(floats)
    }
}
