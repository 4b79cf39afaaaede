//! Attention: to a stretch of audio as a whole, and back along a text.

use std::ops::Range;

use multiversion::multiversion;

use super::{
    layers::{Norm, matrix},
    source::TensorSource,
};
use crate::kernels::{Linear, Matrix, Order, Weight, math};

/// The width of an attention head, in every Whisper.
const HEAD: usize = 64;
/// One over its square root.
const SCORE_SCALE: f32 = 0.125;
/// So far below any real score that it gets no weight.
const HIDDEN_SCORE: f32 = -1e4;
/// Queries go in groups, so that their scores stay in the cache.
const GROUP_ROWS: usize = 24;

/// `Q` is the kind of matrix for the rows that attend, and `K` for those that they attend to.
pub struct Attention<Q, K = Q> {
    pub norm: Norm,
    pub query: Q,
    pub key: K,
    pub value: K,
    pub out: Q,
}

/// The keys and values of some audio, for each head, ready to be attended to.
pub struct Memory<W>(Vec<[Matrix<W>; 2]>);

impl<Q: Linear, K: Linear> Attention<Q, K> {
    pub fn load<S: TensorSource>(source: &S, name: &str) -> Result<Self, S::Error> {
        let (shape, part) = ([source.sizes().width; 2], |part| format!("{name}.{part}"));
        Ok(Self {
            norm: Norm::load(source, &format!("{name}_ln"))?,
            query: matrix(source, &part("query"), shape, true)?,
            key: matrix(source, &part("key"), shape, false)?,
            value: matrix(source, &part("value"), shape, true)?,
            out: matrix(source, &part("out"), shape, true)?,
        })
    }

    /// Each of `rows` counts as many times as the exponential of its entry in `log_counts`.
    pub fn memorise<W: Weight>(&self, rows: &[f32], log_counts: &[f32]) -> Memory<W> {
        let [keys, values] = [&self.key, &self.value].map(|it| it.apply_in(Order::Blocks, rows));
        let length = log_counts.len() * HEAD;
        let head = |(keys, values): (&[f32], &[f32])| {
            [
                scoring(keys.as_chunks().0).with_bias(log_counts),
                Matrix::mixing(values.chunks_exact(HEAD)),
            ]
        };
        Memory(keys.chunks_exact(length).zip(values.chunks_exact(length)).map(head).collect())
    }

    /// What each of `rows` finds in `memory`, but for the parts that its entry in `hidden` names, if any.
    pub fn attend<W: Weight>(
        &self,
        rows: &[f32],
        memory: &Memory<W>,
        hidden: &[[Range<usize>; 2]],
    ) -> Vec<f32> {
        let (queries, width) = (self.query.apply_in(Order::Blocks, rows), memory.0.len() * HEAD);
        let (mut found, length) = (vec![0.0; rows.len()], rows.len() / width * HEAD);
        for (head, [keys, values]) in memory.0.iter().enumerate() {
            let (mut hidden, mut places) = (hidden.iter(), found.chunks_exact_mut(width));
            for queries in queries[head * length..][..length].chunks(GROUP_ROWS * HEAD) {
                let mut scores = keys.apply(queries);
                for (row, ranges) in scores.chunks_exact_mut(keys.outputs).zip(&mut hidden) {
                    ranges.iter().for_each(|range| row[range.clone()].fill(HIDDEN_SCORE));
                }
                for (part, row) in
                    values.apply_to_shares(scores).chunks_exact(HEAD).zip(&mut places)
                {
                    row[head * HEAD..][..HEAD].copy_from_slice(part);
                }
            }
        }
        self.out.apply(&found)
    }
}

/// The matrix that scores a query against each of `keys`. What they have in common changes no share,
/// and is taken off so that the rounding keeps more of the rest.
#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn scoring<W: Weight>(keys: &[[f32; HEAD]]) -> Matrix<W> {
    let mut mean = [0.0; HEAD];
    for key in keys {
        math::add(&mut mean, key, 1.0 / keys.len() as f32);
    }
    Matrix::new(
        keys.len(),
        HEAD,
        #[inline(always)]
        |row, weights| {
            for ((weight, key), mean) in weights[..HEAD].iter_mut().zip(&keys[row]).zip(&mean) {
                *weight = (key - mean) * SCORE_SCALE;
            }
        },
    )
}

/// What each query finds among the rows of `keys` and `values` that its path names.
#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
pub fn attend_back(
    mut queries: Vec<f32>,
    width: usize,
    paths: &[Vec<usize>],
    keys: &[f32],
    values: &[f32],
) -> Vec<f32> {
    for (row, path) in queries.chunks_exact_mut(width).zip(paths) {
        // Place by place rather than head by head, so that memory is read in order.
        let (row, mut scores) =
            (row.as_chunks_mut::<HEAD>().0, vec![0.0; width / HEAD * path.len()]);
        for (step, place) in path.iter().enumerate() {
            for (head, (query, key)) in
                row.iter().zip(keys[place * width..].as_chunks::<HEAD>().0).enumerate()
            {
                scores[head * path.len() + step] = SCORE_SCALE * math::dot(query, key);
            }
        }
        for scores in scores.chunks_exact_mut(path.len()) {
            math::softmax(scores);
        }
        row.fill([0.0; HEAD]);
        for (step, place) in path.iter().enumerate() {
            for (head, (found, value)) in
                row.iter_mut().zip(values[place * width..].as_chunks::<HEAD>().0).enumerate()
            {
                math::add(found, value, scores[head * path.len() + step]);
            }
        }
    }
    queries
}
