//! The BERT encoder of paraphrase-multilingual-MiniLM-L12-v2 on one core: a row for each token in,
//! and a row for what it means in its sentence out.
//!
//! The table that gives a token its first row is four fifths of the model, so it stays with the caller.

use multiversion::multiversion;

use crate::{
    NetworkError,
    kernels::{Linear, Matrix, Rotated, Tensor, math},
    parakeet::Source,
    whisper::Norm,
};

/// The values in a row.
pub const WIDTH: usize = 384;
const MAX_TOKENS: usize = 512;
const LAYERS: usize = 12;
const HEAD: usize = 32;
const WIDE: usize = 4 * WIDTH;

/// The model, packed for the kernels. Any number of threads can share it.
pub struct Encoder {
    /// What is added to the token at each place.
    places: Vec<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

struct Layer {
    query: Rotated,
    key: Rotated,
    value: Rotated,
    out: Rotated,
    attention_norm: Norm,
    widen: Rotated,
    narrow: Rotated,
    norm: Norm,
}

impl Encoder {
    /// `tensor` gives the tensor of a name.
    pub fn load(tensor: &dyn Fn(&str) -> Option<Tensor>) -> Result<Self, NetworkError> {
        let source = Source(&|name, values| {
            let found = tensor(name).filter(|it| it.bytes.len() == it.storage.bytes(values));
            found.ok_or_else(|| NetworkError::of(format!("the model has no `{name}` of that size")))
        });
        let mut places =
            source.floats("embeddings.position_embeddings.weight", MAX_TOKENS * WIDTH)?;
        let kinds = source.floats("embeddings.token_type_embeddings.weight", 2 * WIDTH)?;
        places.chunks_exact_mut(WIDTH).for_each(|row| math::add(row, &kinds, 1.0));
        let layers = (0..LAYERS).map(|at| Layer::load(&source, at)).collect::<Result<_, _>>()?;
        Ok(Self { places, norm: source.norm("embeddings.LayerNorm", WIDTH)?, layers })
    }

    /// For 1 to 512 rows, one after another.
    pub fn encode(&self, mut rows: Vec<f32>) -> Vec<f32> {
        assert!((WIDTH..=self.places.len()).contains(&rows.len()));
        math::add(&mut rows, &self.places, 1.0);
        self.layers.iter().fold(self.norm.apply(&rows), |rows, layer| pass(layer, rows))
    }
}

impl Layer {
    fn load(source: &Source<NetworkError>, at: usize) -> Result<Self, NetworkError> {
        let name = |part| format!("encoder.layer.{at}.{part}");
        Ok(Self {
            query: source.biased(&name("attention.self.query"), [WIDTH; 2])?,
            key: source.biased(&name("attention.self.key"), [WIDTH; 2])?,
            value: source.biased(&name("attention.self.value"), [WIDTH; 2])?,
            out: source.biased(&name("attention.output.dense"), [WIDTH; 2])?,
            attention_norm: source.norm(&name("attention.output.LayerNorm"), WIDTH)?,
            widen: source.biased(&name("intermediate.dense"), [WIDE, WIDTH])?,
            narrow: source.biased(&name("output.dense"), [WIDTH, WIDE])?,
            norm: source.norm(&name("output.LayerNorm"), WIDTH)?,
        })
    }
}

#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
fn pass(layer: &Layer, mut rows: Vec<f32>) -> Vec<f32> {
    let found = layer.out.apply(&attend(layer, &rows));
    math::add(&mut rows, &found, 1.0);
    let mut rows = layer.attention_norm.apply(&rows);
    let mut wide = layer.widen.apply(&rows);
    for value in &mut wide {
        *value = math::gelu(*value);
    }
    math::add(&mut rows, &layer.narrow.apply(&wide), 1.0);
    layer.norm.apply(&rows)
}

fn attend(layer: &Layer, rows: &[f32]) -> Vec<f32> {
    let [queries, keys, values] = [&layer.query, &layer.key, &layer.value].map(|it| it.apply(rows));
    let mut found = vec![0.0; rows.len()];
    // The kernel mixes rows that are two heads wide, of which each head takes its half.
    for pair in (0..WIDTH).step_by(2 * HEAD) {
        let values = Matrix::<i16>::mixing(columns(&values, pair, 2 * HEAD));
        for head in [pair, pair + HEAD] {
            let keys = Matrix::<i16>::new(rows.len() / WIDTH, HEAD, |row, weights| {
                for (weight, key) in weights.iter_mut().zip(&keys[row * WIDTH + head..]) {
                    *weight = key * (HEAD as f32).sqrt().recip();
                }
            });
            let mixed = values.apply_to_shares(keys.apply_to(columns(&queries, head, HEAD)));
            for (row, mixed) in found.chunks_exact_mut(WIDTH).zip(mixed.chunks_exact(2 * HEAD)) {
                row[head..][..HEAD].copy_from_slice(&mixed[head - pair..][..HEAD]);
            }
        }
    }
    found
}

fn columns(rows: &[f32], first: usize, count: usize) -> impl Iterator<Item = &[f32]> {
    rows.chunks_exact(WIDTH).map(move |row| &row[first..][..count])
}
