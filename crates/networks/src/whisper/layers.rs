//! The parts that the encoder and the decoder are made of. Rows lie one after another.

use std::ops::Range;

use multiversion::multiversion;

use super::source::TensorSource;
use crate::kernels::{Matrix, Weight, math};

/// The width of an attention head, in every Whisper.
const HEAD: usize = 64;
/// One over its square root.
const SCORE_SCALE: f32 = 0.125;
/// So far below any real score that it gets no weight.
const HIDDEN_SCORE: f32 = -1e4;
/// Rows go through wide steps in groups, so that what lies between stays in the cache.
const GROUP_ROWS: usize = 48;

pub struct Norm {
    gains: Vec<f32>,
    biases: Vec<f32>,
}

pub struct Attention {
    pub norm: Norm,
    pub query: Matrix<i8>,
    pub key: Matrix<i8>,
    pub value: Matrix<i8>,
    pub out: Matrix<i8>,
}

pub struct FeedForward {
    norm: Norm,
    widen: Matrix<i8>,
    narrow: Matrix<i8>,
}

/// The keys and values of some audio, for each head, ready to be attended to.
pub struct Memory(Vec<(Matrix<i16>, Matrix<i16>)>);

/// Reads `name.weight`, and `name.bias` if `biased`.
pub fn matrix<W: Weight, S: TensorSource>(
    source: &S,
    name: &str,
    [outputs, inputs]: [usize; 2],
    biased: bool,
) -> Result<Matrix<W>, S::Error> {
    let tensor = source.tensor(&format!("{name}.weight"), outputs * inputs)?;
    let matrix = Matrix::new(outputs, inputs, |output, row| tensor.read(output * inputs, row));
    Ok(if biased {
        matrix.with_bias(&source.floats(&format!("{name}.bias"), outputs)?)
    } else {
        matrix
    })
}

impl Norm {
    pub fn new(gains: Vec<f32>, biases: Vec<f32>) -> Self {
        Self { gains, biases }
    }

    pub fn load<S: TensorSource>(source: &S, name: &str) -> Result<Self, S::Error> {
        let floats = |part| source.floats(&format!("{name}.{part}"), source.sizes().width);
        Ok(Self { gains: floats("weight")?, biases: floats("bias")? })
    }

    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        normalise(self, rows.to_vec())
    }
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn normalise(Norm { gains, biases }: &Norm, mut rows: Vec<f32>) -> Vec<f32> {
    for row in rows.chunks_exact_mut(gains.len()) {
        let mean = math::sum(row, |value| value) / row.len() as f32;
        let variance = math::sum(row, |value| (value - mean) * (value - mean)) / row.len() as f32;
        let factor = 1.0 / (variance + 1e-5).sqrt();
        for ((value, gain), bias) in row.iter_mut().zip(gains).zip(biases) {
            *value = (*value - mean) * factor * gain + bias;
        }
    }
    rows
}

impl FeedForward {
    pub fn load<S: TensorSource>(source: &S, block: &str) -> Result<Self, S::Error> {
        let width = source.sizes().width;
        Ok(Self {
            norm: Norm::load(source, &format!("{block}.mlp_ln"))?,
            widen: matrix(source, &format!("{block}.mlp.0"), [4 * width, width], true)?,
            narrow: matrix(source, &format!("{block}.mlp.2"), [width, 4 * width], true)?,
        })
    }

    pub fn add_to(&self, rows: &mut [f32]) {
        for rows in rows.chunks_mut(2 * GROUP_ROWS * self.widen.inputs) {
            let wide = gelu(self.widen.apply(&self.norm.apply(rows)));
            math::add(rows, &self.narrow.apply(&wide), 1.0);
        }
    }
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
pub fn gelu(mut values: Vec<f32>) -> Vec<f32> {
    for value in &mut values {
        *value = math::gelu(*value);
    }
    values
}

impl Attention {
    pub fn load<S: TensorSource>(source: &S, name: &str) -> Result<Self, S::Error> {
        let part = |part| {
            matrix(source, &format!("{name}.{part}"), [source.sizes().width; 2], part != "key")
        };
        Ok(Self {
            norm: Norm::load(source, &format!("{name}_ln"))?,
            query: part("query")?,
            key: part("key")?,
            value: part("value")?,
            out: part("out")?,
        })
    }

    /// Each of `rows` counts as many times as the exponential of its entry in `log_counts`.
    pub fn memorise(&self, rows: &[f32], log_counts: &[f32]) -> Memory {
        let (keys, values) = (self.key.apply(rows), self.value.apply(rows));
        let (width, length) = (self.key.outputs, log_counts.len());
        let head = |start: usize| {
            let keys = Matrix::new(length, HEAD, |row, weights| {
                weights.fill(0.0);
                math::add(weights, &keys[row * width + start..], SCORE_SCALE);
            });
            // Gathered first: a column of the whole would keep evicting itself from the cache.
            let values = Vec::from_iter(values.chunks_exact(width).map(|row| {
                *row[start..].first_chunk::<HEAD>().expect("the width is a number of heads")
            }));
            let values = Matrix::new(HEAD, length, |column, weights| {
                weights.iter_mut().zip(&values).for_each(|(weight, row)| *weight = row[column]);
            });
            (keys.with_bias(log_counts), values)
        };
        Memory((0..width).step_by(HEAD).map(head).collect())
    }
}

/// What each query finds in the whole of `memory`.
pub fn attend(queries: Vec<f32>, memory: &Memory) -> Vec<f32> {
    attend_except(queries, memory, &[])
}

/// The same, where each query cannot see the rows of `memory` that its entry in `hidden` names.
#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
pub fn attend_except(
    mut queries: Vec<f32>,
    memory: &Memory,
    hidden: &[[Range<usize>; 2]],
) -> Vec<f32> {
    let width = memory.0.len() * HEAD;
    for (head, (keys, values)) in memory.0.iter().enumerate() {
        let part = head * HEAD..(head + 1) * HEAD;
        let mut hidden = hidden.iter();
        for rows in queries.chunks_mut(GROUP_ROWS * width) {
            let mut scores = keys.apply_to(rows.chunks_exact(width).map(|row| &row[part.clone()]));
            for row in scores.chunks_exact_mut(keys.outputs) {
                for range in hidden.next().into_iter().flatten() {
                    row[range.clone()].fill(HIDDEN_SCORE);
                }
                math::softmax(row);
            }
            let found = values.apply(&scores);
            for (row, found) in rows.chunks_exact_mut(width).zip(found.chunks_exact(HEAD)) {
                row[part.clone()].copy_from_slice(found);
            }
        }
    }
    queries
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
        let mut scores = vec![0.0; path.len()];
        for (query, start) in row.chunks_exact_mut(HEAD).zip((0..).step_by(HEAD)) {
            for (score, place) in scores.iter_mut().zip(path) {
                *score = SCORE_SCALE * math::dot(query, &keys[place * width + start..][..HEAD]);
            }
            math::softmax(&mut scores);
            query.fill(0.0);
            for (&score, place) in scores.iter().zip(path) {
                math::add(query, &values[place * width + start..][..HEAD], score);
            }
        }
    }
    queries
}
