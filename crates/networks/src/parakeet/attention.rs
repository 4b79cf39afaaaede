//! Attention in which a score also depends on how far apart two rows are.

use multiversion::multiversion;

use super::{
    sizes::{MAX_FRAMES, WIDTH},
    source::Source,
};
use crate::kernels::{Linear, Matrix, Rotated, math};

/// The width of a head.
const HEAD: usize = 128;
/// From the farthest row behind to the farthest ahead.
const DISTANCES: usize = 2 * MAX_FRAMES - 1;

pub struct Attention {
    query: Rotated,
    key: Rotated,
    value: Rotated,
    out: Rotated,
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
        let part = |part| source.matrix(&format!("{name}.{part}_proj.weight"), [WIDTH; 2]);
        let distances = Rotated::apply(&part("relative_k")?, waves);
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

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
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
        let near = MAX_FRAMES - length..MAX_FRAMES + length - 1;
        let (near, by_distance) = distances.apply_around(near, &queries_with(&layer.distance_bias));
        for (row, scores) in scores.chunks_exact_mut(length).enumerate() {
            let first = MAX_FRAMES - 1 - row - near.start;
            math::add(scores, &by_distance[row * near.len() + first..], 1.0);
        }
        let values = values.chunks_exact(WIDTH).map(|row| &row[head * HEAD..][..HEAD]);
        let parts = Matrix::<i16>::mixing(values).apply_to_shares(scores);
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
    Matrix::new(
        rows.len() / WIDTH,
        HEAD,
        #[inline(always)]
        |row, weights| {
            for (weight, key) in weights.iter_mut().zip(&rows[row * WIDTH + head * HEAD..]) {
                *weight = key * (HEAD as f32).sqrt().recip();
            }
        },
    )
}
