//! The tensors of a PyTorch checkpoint, by name.

use std::collections::HashMap;

use anamnesis::{ParsedPth, PthDtype, PthTensor};

use crate::NetworkError;

pub struct Checkpoint<'a>(HashMap<String, PthTensor<'a>>);

impl<'a> Checkpoint<'a> {
    pub fn of(archive: &'a ParsedPth) -> Result<Self, NetworkError> {
        let tensors = archive.tensors().map_err(NetworkError::of)?;
        Ok(Self(tensors.into_iter().map(|tensor| (tensor.name.clone(), tensor)).collect()))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Fails unless there is such a tensor, with exactly this many `values`.
    pub fn floats(&self, name: &str, values: usize) -> Result<Vec<f32>, NetworkError> {
        let fits = |it: &&PthTensor| it.dtype == PthDtype::F32 && it.data.len() == 4 * values;
        let Some(tensor) = self.0.get(name).filter(fits) else {
            return Err(NetworkError::of(format!("it has no `{name}` of {values} floats")));
        };
        Ok(tensor.data.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect())
    }
}
