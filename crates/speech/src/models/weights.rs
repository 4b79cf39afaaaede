//! Reads a file of safetensors one tensor at a time, so that a model is never in memory as a whole.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    os::unix::fs::FileExt,
    path::Path,
};

use half::f16;
use safetensors::{
    Dtype,
    tensor::{Metadata, TensorInfo},
};

use super::ggml::{bad, unreadable};
use crate::SpeechError;

/// A tensor is read in pieces of this many bytes.
const PIECE: usize = 1 << 20;

pub struct Safetensors<'a> {
    path: &'a Path,
    file: File,
    /// Where the tensors start.
    start: u64,
    pub index: Metadata,
}

impl<'a> Safetensors<'a> {
    pub fn open(path: &'a Path) -> Result<Self, SpeechError> {
        let file = File::open(path).map_err(SpeechError::at(path))?;
        let (start, index) = read_index(&file).map_err(|error| unreadable(path, &error))?;
        Ok(Self { path, file, start, index })
    }

    pub fn floats(&self, tensor: &TensorInfo) -> Result<Vec<f32>, SpeechError> {
        let (from, to) = tensor.data_offsets;
        let mut floats = Vec::with_capacity(tensor.shape.iter().product());
        for at in (from..to).step_by(PIECE) {
            let mut bytes = vec![0; PIECE.min(to - at)];
            let read = self.file.read_exact_at(&mut bytes, self.start + at as u64);
            read.map_err(SpeechError::at(self.path))?;
            let halves = bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes);
            match tensor.dtype {
                Dtype::F32 => {
                    floats.extend(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes))
                }
                Dtype::F16 => floats.extend(halves.map(|bits| f16::from_bits(bits).to_f32_const())),
                Dtype::BF16 => {
                    floats.extend(halves.map(|bits| f32::from_bits(u32::from(bits) << 16)))
                }
                _ => return Err(bad(self.path, "its weights are not floats")),
            }
        }
        Ok(floats)
    }
}

fn read_index(mut file: &File) -> io::Result<(u64, Metadata)> {
    let mut length = [0; 8];
    file.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    let index: Metadata = serde_json::from_reader(BufReader::new(file.take(length)))?;
    let start = length.saturating_add(8);
    if start.saturating_add(index.data_len() as u64) > file.metadata()?.len() {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok((start, index))
}
