//! Attention in which a score also depends on how far apart two rows are.

use multiversion::multiversion;

use super::{
    sizes::{MAX_FRAMES, WIDTH},
    source::{Source, transposed},
};
use crate::kernels::{Matrix, math};

/// The width of a head.
const HEAD: usize = 128;
/// From the farthest row behind to the farthest ahead.
const DISTANCES: usize = 2 * MAX_FRAMES - 1;

pub struct Attention {
    query: Matrix<i8>,
    key: Matrix<i8>,
    value: Matrix<i8>,
    out: Matrix<i8>,
    /// Added to a query before it meets the keys, and before it meets the distances.
    key_bias: Vec<f32>,
    distance_bias: Vec<f32>,
    /// For each head, a key for each distance. No audio changes them, so they are worked out once.
    distances: Vec<Matrix<i16>>,
}

/// A row of sines and cosines for each distance.
pub fn distance_waves() -> Vec<f32> {
    let rates =
        Vec::from_iter((0..WIDTH).step_by(2).map(|at| 1e4_f64.powf(-(at as f64) / WIDTH as f64)));
    let behind = (0..DISTANCES).map(|index| (MAX_FRAMES - 1) as f64 - index as f64);
    let angles = behind.flat_map(|behind| rates.iter().map(move |rate| behind * rate));
    angles.flat_map(|angle| [angle.sin() as f32, angle.cos() as f32]).collect()
}

impl Attention {
    /// `waves` are the [`distance_waves`].
    pub fn load<E>(source: &Source<E>, name: &str, waves: &[f32]) -> Result<Self, E> {
        let part = |part| source.matrix::<i8>(&format!("{name}.{part}_proj.weight"), [WIDTH; 2]);
        let distances = part("relative_k")?.apply(waves);
        Ok(Self {
            query: part("q")?,
            key: part("k")?,
            value: part("v")?,
            out: part("o")?,
            key_bias: source.floats(&format!("{name}.bias_u"), WIDTH)?,
            distance_bias: source.floats(&format!("{name}.bias_v"), WIDTH)?,
            distances: (0..WIDTH / HEAD).map(|head| keys_of(&distances, head)).collect(),
        })
    }

    /// For at least one row, and at most [`MAX_FRAMES`].
    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        self.out.apply(&attend(self, rows))
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn attend(layer: &Attention, rows: &[f32]) -> Vec<f32> {
    let [queries, keys, values] = [&layer.query, &layer.key, &layer.value].map(|it| it.apply(rows));
    let (length, mut found) = (rows.len() / WIDTH, vec![0.0; rows.len()]);
    for (head, distances) in layer.distances.iter().enumerate() {
        let queries_with = |bias: &[f32]| {
            let mut queries = part_of(&queries, head);
            queries.chunks_exact_mut(HEAD).for_each(|it| math::add(it, &bias[head * HEAD..], 1.0));
            queries
        };
        let mut scores = keys_of(&keys, head).apply(&queries_with(&layer.key_bias));
        let by_distance = distances.apply(&queries_with(&layer.distance_bias));
        for (row, scores) in scores.chunks_exact_mut(length).enumerate() {
            math::add(scores, &by_distance[row * DISTANCES + MAX_FRAMES - 1 - row..], 1.0);
            math::softmax(scores);
        }
        let columns = transposed(&part_of(&values, head), HEAD);
        let values = Matrix::<i16>::new(HEAD, length, |column, weights| {
            weights.copy_from_slice(&columns[column * length..][..length]);
        });
        let parts = values.apply(&scores);
        for (row, part) in found.chunks_exact_mut(WIDTH).zip(parts.chunks_exact(HEAD)) {
            row[head * HEAD..][..HEAD].copy_from_slice(part);
        }
    }
    found
}

/// One head's share of each row.
fn part_of(rows: &[f32], head: usize) -> Vec<f32> {
    Vec::from_iter(rows.chunks_exact(WIDTH).map(|row| &row[head * HEAD..][..HEAD])).concat()
}

/// Scores a query of one head against each of `rows`.
fn keys_of(rows: &[f32], head: usize) -> Matrix<i16> {
    Matrix::new(rows.len() / WIDTH, HEAD, |row, weights| {
        weights.fill(0.0);
        math::add(weights, &rows[row * WIDTH + head * HEAD..], (HEAD as f32).sqrt().recip());
    })
}
