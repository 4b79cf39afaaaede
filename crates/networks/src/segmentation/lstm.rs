//! One layer of an LSTM that reads the frames in both directions.

use multiversion::multiversion;

use super::onnx::Tensors;
use crate::{
    NetworkError,
    kernels::{
        Linear, Matrix,
        math::{sigmoid, tanh},
    },
};

/// The values that each direction gives for a frame.
pub const CELLS: usize = 128;
const GATES: usize = 4 * CELLS;

/// Forwards and backwards.
pub struct Lstm([Direction; 2]);

struct Direction {
    from_input: Matrix<i16>,
    from_output: Matrix<i16>,
}

impl Lstm {
    pub fn load(tensors: &mut Tensors, inputs: usize) -> Result<Self, NetworkError> {
        let weights = [tensors.next(&[2, GATES, inputs])?, tensors.next(&[2, GATES, CELLS])?];
        let biases = tensors.next(&[2, 2 * GATES])?;
        Ok(Self([0, 1].map(|direction| {
            let [from_input, from_output] = [(0, inputs), (1, CELLS)].map(|(part, inputs)| {
                let matrix = Matrix::new(GATES, inputs, |gate, row| {
                    row.copy_from_slice(
                        &weights[part][(direction * GATES + gate) * inputs..][..inputs],
                    );
                });
                matrix.with_bias(&biases[(2 * direction + part) * GATES..][..GATES])
            });
            Direction { from_input, from_output }
        })))
    }

    /// Each row of the result has the outputs of both directions.
    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let frames = rows.len() / self.0[0].from_input.inputs;
        let mut results = vec![[[0.0; CELLS]; 2]; frames];
        for (index, direction) in self.0.iter().enumerate() {
            let heard = direction.from_input.apply(rows);
            let (mut output, mut cells) = ([0.0; CELLS], [0.0; CELLS]);
            for frame in (0..frames).map(|step| [step, frames - 1 - step][index]) {
                let recalled = direction.from_output.apply(&output);
                output = step(&heard[frame * GATES..], &recalled, &mut cells);
                results[frame][index] = output;
            }
        }
        results.into_flattened().into_flattened()
    }
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn step(heard: &[f32], recalled: &[f32], cells: &mut [f32; CELLS]) -> [f32; CELLS] {
    let (heard, recalled, mut output) = (&heard[..GATES], &recalled[..GATES], [0.0; CELLS]);
    for at in 0..CELLS {
        let gate = |index: usize| heard[index * CELLS + at] + recalled[index * CELLS + at];
        let (admit, show, keep, new) = (gate(0), gate(1), gate(2), gate(3));
        cells[at] = sigmoid(keep) * cells[at] + sigmoid(admit) * tanh(new);
        output[at] = sigmoid(show) * tanh(cells[at]);
    }
    output
}
