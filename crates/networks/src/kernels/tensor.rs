//! Weights as a model's file stores them, before they are packed for the kernels.

use half::f16;

/// Values in [`Storage::Q8`] share a scale in blocks of this many.
pub const Q8_BLOCK: usize = 32;

/// How a tensor's values are stored. All are little-endian.
#[derive(Clone, Copy)]
pub enum Storage {
    F32,
    F16,
    /// ggml's q8_0: each block is a 16-bit float scale, and then a signed byte for each value.
    Q8,
}

/// The values of one tensor, row after row.
pub struct Tensor {
    pub storage: Storage,
    pub bytes: Vec<u8>,
}

impl Storage {
    /// The size of this many values.
    #[inline]
    pub fn bytes(self, values: usize) -> usize {
        match self {
            Self::F32 => 4 * values,
            Self::F16 => 2 * values,
            Self::Q8 => values / Q8_BLOCK * (2 + Q8_BLOCK),
        }
    }
}

impl Tensor {
    /// Fills `floats` with the values from `start` on, which is the start of a block.
    #[inline(always)]
    pub fn read(&self, start: usize, floats: &mut [f32]) {
        let bytes = &self.bytes[self.storage.bytes(start)..];
        match self.storage {
            Storage::F32 => {
                for (float, &bytes) in floats.iter_mut().zip(bytes.as_chunks().0) {
                    *float = f32::from_le_bytes(bytes);
                }
            }
            Storage::F16 => {
                for (float, &bytes) in floats.iter_mut().zip(bytes.as_chunks().0) {
                    *float = f16::from_le_bytes(bytes).to_f32_const();
                }
            }
            Storage::Q8 => {
                let blocks = bytes.as_chunks::<{ 2 + Q8_BLOCK }>().0;
                for (floats, block) in floats.as_chunks_mut::<Q8_BLOCK>().0.iter_mut().zip(blocks) {
                    let scale = f16::from_le_bytes([block[0], block[1]]).to_f32_const();
                    for (float, &byte) in floats.iter_mut().zip(&block[2..]) {
                        *float = f32::from(byte as i8) * scale;
                    }
                }
            }
        }
    }
}
