//! What the kinds of matrix have in common.

/// How the results of a product lie in memory.
#[derive(Clone, Copy)]
pub enum Order {
    Rows,
    /// The first 64 outputs of every row, then the next 64, and so on. The outputs have to come out even.
    Blocks,
}

/// Maps a row of `inputs` values to one of `outputs` values.
pub trait Linear {
    /// `fill` gives the weights of one output.
    fn new(outputs: usize, inputs: usize, fill: impl FnMut(usize, &mut [f32])) -> Self;

    fn with_bias(self, bias: &[f32]) -> Self;

    /// For rows that lie one after another. A row's result does not depend on the others.
    fn apply(&self, rows: &[f32]) -> Vec<f32> {
        self.apply_in(Order::Rows, rows)
    }

    fn apply_in(&self, order: Order, rows: &[f32]) -> Vec<f32>;
}
