//! What the text so far predicts, and how that is joined with a row of the audio.

use super::{
    sizes::{BLANK, DECODER_WIDTH as WIDTH, Token},
    source::Source,
    subsampling::relu,
};
use crate::kernels::{
    Linear, Matrix,
    math::{self, sigmoid, tanh},
};

/// A step skips from none to four rows.
const DURATIONS: usize = 5;

pub struct Decoder {
    embedding: Matrix<i8>,
    /// For each layer of the LSTM, its gates from its input and from its last output.
    layers: [[Matrix<i8>; 2]; 2],
    projection: Matrix<i8>,
    joint: Matrix<i8>,
}

/// The decoder's state after some text.
pub struct Prediction {
    /// For each layer, its output and its cells.
    layers: [[[f32; WIDTH]; 2]; 2],
    row: Vec<f32>,
}

impl Decoder {
    pub fn load<E>(source: &Source<E>) -> Result<Self, E> {
        let gates = |name: &str| {
            let matrix: Matrix<i8> =
                source.matrix(&format!("decoder.lstm.weight_{name}"), [4 * WIDTH, WIDTH])?;
            Ok(matrix.with_bias(&source.floats(&format!("decoder.lstm.bias_{name}"), 4 * WIDTH)?))
        };
        Ok(Self {
            embedding: source.matrix("decoder.embedding.weight", [BLANK + 1, WIDTH])?,
            layers: [[gates("ih_l0")?, gates("hh_l0")?], [gates("ih_l1")?, gates("hh_l1")?]],
            projection: source.biased("decoder.decoder_projector", [WIDTH; 2])?,
            joint: source.biased("joint.head", [BLANK + 1 + DURATIONS, WIDTH])?,
        })
    }

    /// Before any text.
    pub fn start(&self) -> Prediction {
        self.after(&Prediction { layers: [[[0.0; WIDTH]; 2]; 2], row: Vec::new() }, BLANK)
    }

    pub fn after(&self, before: &Prediction, token: Token) -> Prediction {
        let (mut layers, mut row) = (before.layers, Vec::from_iter(self.embedding.weights(token)));
        for ([from_input, from_output], [output, cells]) in self.layers.iter().zip(&mut layers) {
            let mut gates = from_input.apply(&row);
            math::add(&mut gates, &from_output.apply(output), 1.0);
            for at in 0..WIDTH {
                let [admit, keep, new, show] = [0, 1, 2, 3].map(|gate| gates[gate * WIDTH + at]);
                cells[at] = sigmoid(keep) * cells[at] + sigmoid(admit) * tanh(new);
                output[at] = sigmoid(show) * tanh(cells[at]);
            }
            row.copy_from_slice(output);
        }
        Prediction { layers, row: self.projection.apply(&row) }
    }

    /// The logits of each token, and then those of each duration.
    pub fn join(&self, prediction: &Prediction, audio: &[f32]) -> Vec<f32> {
        let mut row = prediction.row.clone();
        math::add(&mut row, audio, 1.0);
        self.joint.apply(&relu(row))
    }
}
