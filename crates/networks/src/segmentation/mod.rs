//! pyannote's segmentation 3.0: which of up to three people speak in each 17 ms of some audio.

mod lstm;
mod onnx;
mod sincnet;

use self::{
    lstm::{CELLS, Lstm},
    onnx::Tensors,
    sincnet::{SincNet, WIDTH, leaky_relu},
};
use crate::{
    NetworkError,
    kernels::{Linear, Matrix},
};

/// Samples from one frame to the next.
pub const FRAME: usize = 270;
/// A frame hears 991 samples, and stands for the middle ones. This is where the first one's begin.
pub const FIRST_FRAME_AT: usize = 360;
/// Shorter audio is padded, since the network normalises over its whole input.
const MIN_SAMPLES: usize = 16_000;
/// The network's classes, each as a bit for each speaker: nobody, one of three, or two of three.
const CLASSES: [u8; 7] = [0b000, 0b001, 0b010, 0b100, 0b011, 0b101, 0b110];

pub struct Segmentation {
    sincnet: SincNet,
    lstms: [Lstm; 4],
    hidden: [Matrix<i16>; 2],
    classifier: Matrix<i16>,
}

impl Segmentation {
    pub fn load(onnx: Vec<u8>) -> Result<Self, NetworkError> {
        let tensors = &mut Tensors::of(&onnx)?;
        let sincnet = SincNet::load(tensors)?;
        let mut lstm = |inputs| Lstm::load(tensors, inputs);
        let network = Self {
            sincnet,
            lstms: [lstm(WIDTH)?, lstm(2 * CELLS)?, lstm(2 * CELLS)?, lstm(2 * CELLS)?],
            hidden: [dense(tensors, 2 * CELLS, CELLS)?, dense(tensors, CELLS, CELLS)?],
            classifier: dense(tensors, CELLS, CLASSES.len())?,
        };
        // Weights that are not numbers show only when they are used.
        network.speakers(&[]).map(|_| network)
    }

    /// For each frame of 16 kHz `audio`, a bit for each person who speaks. A bit means the same
    /// person only within one call.
    pub fn speakers(&self, audio: &[i16]) -> Result<Vec<u8>, NetworkError> {
        let mut samples = Vec::from_iter(audio.iter().map(|&sample| f32::from(sample) / 32768.0));
        samples.resize(audio.len().max(MIN_SAMPLES), 0.0);
        let rows = self.lstms.iter().fold(self.sincnet.apply(samples), |rows, it| it.apply(&rows));
        let rows = self.hidden.iter().fold(rows, |rows, it| leaky_relu(it.apply(&rows)));
        let scores = self.classifier.apply(&rows);
        if !scores.iter().all(|score| score.is_finite()) {
            return Err(NetworkError::of("its output is not a score for each set of speakers"));
        }
        let likeliest = |scores: &[f32]| {
            scores.iter().zip(CLASSES).max_by(|a, b| a.0.total_cmp(b.0)).map_or(0, |best| best.1)
        };
        Ok(scores.chunks_exact(CLASSES.len()).take(audio.len() / FRAME).map(likeliest).collect())
    }
}

fn dense(
    tensors: &mut Tensors,
    inputs: usize,
    outputs: usize,
) -> Result<Matrix<i16>, NetworkError> {
    let stored = tensors.next(&[inputs, outputs])?;
    let matrix = Matrix::new(outputs, inputs, |output, weights| {
        weights.iter_mut().zip(stored[output..].iter().step_by(outputs)).for_each(|(a, b)| *a = *b);
    });
    Ok(matrix.with_bias(&tensors.next(&[outputs])?))
}
