//! pyannote's segmentation 3.0: which of up to three people speak in each 17 ms of some audio.

use std::sync::Arc;

use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value, op_registry};

use crate::NetworkError;

/// Samples from one frame to the next.
pub const FRAME: usize = 270;
/// A frame hears 991 samples, and stands for the middle ones. This is where the first one's begin.
pub const FIRST_FRAME_AT: usize = 360;
/// Shorter audio is padded, since the network normalises over its whole input.
const MIN_SAMPLES: usize = 16_000;
/// The network's classes, each as a bit for each speaker: nobody, one of three, or two of three.
const CLASSES: [u8; 7] = [0b000, 0b001, 0b010, 0b100, 0b011, 0b101, 0b110];

pub struct Segmentation {
    model: Model,
    /// One thread: the network is small, and the other cores are the recogniser's.
    thread: Arc<ThreadPool>,
}

impl Segmentation {
    pub fn load(onnx: Vec<u8>) -> Result<Self, NetworkError> {
        let operators = op_registry!(
            Abs,
            Add,
            Concat,
            ConstantOfShape,
            Conv,
            Equal,
            Gather,
            If,
            InstanceNormalization,
            LSTM,
            LeakyRelu,
            LogSoftmax,
            MatMul,
            MaxPool,
            Reshape,
            Shape,
            Slice,
            Squeeze,
            Transpose,
            Unsqueeze
        );
        let model = ModelOptions::with_ops(operators).load(onnx).map_err(NetworkError::of)?;
        let network = Self { model, thread: Arc::new(ThreadPool::with_num_threads(1)) };
        // Another network's file loads just as well, and fails only when it is run.
        network.speakers(&[]).map(|_| network)
    }

    /// For each frame of 16 kHz `audio`, a bit for each person who speaks. A bit means the same
    /// person only within one call.
    pub fn speakers(&self, audio: &[i16]) -> Result<Vec<u8>, NetworkError> {
        let mut samples = Vec::from_iter(audio.iter().map(|&sample| f32::from(sample) / 32768.0));
        samples.resize(audio.len().max(MIN_SAMPLES), 0.0);
        let input = Value::from_shape([1, 1, samples.len()], samples).map_err(NetworkError::of)?;
        let options = RunOptions::default().with_thread_pool(Some(self.thread.clone()));
        let output = self.model.run_one(input.into(), Some(options)).map_err(NetworkError::of)?;
        let ([_, _, classes], scores) =
            output.into_shape_vec::<f32, 3>().map_err(NetworkError::of)?;
        if classes != CLASSES.len() || !scores.iter().all(|score| score.is_finite()) {
            return Err(NetworkError::of("its output is not a score for each set of speakers"));
        }
        let likeliest = |scores: &[f32]| {
            scores.iter().zip(CLASSES).max_by(|a, b| a.0.total_cmp(b.0)).map_or(0, |best| best.1)
        };
        Ok(scores.chunks_exact(classes).take(audio.len() / FRAME).map(likeliest).collect())
    }
}
