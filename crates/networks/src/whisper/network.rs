//! The whole network: it encodes some audio once, and then scores the token after any text.

use std::{collections::HashMap, ops::Range};

use super::{
    attention::{Attention, Memory, attend_back},
    encoder::{Encoder, Silence},
    layers::{self, FeedForward, Norm},
    sizes::{TEXT_POSITIONS, TICK},
    source::TensorSource,
};
use crate::kernels::{Linear, Matrix, Rotated, math};

/// A token's number in the model's vocabulary.
pub type Token = usize;

/// A model, packed for the kernels. Any number of [`Network`]s can share it.
pub struct Weights {
    encoder: Encoder,
    /// A token's row, and also what scores it.
    embedding: Matrix<i8>,
    positions: Vec<f32>,
    blocks: Vec<Block>,
    norm: Norm,
}

struct Block {
    to_text: Attention<Matrix<i8>>,
    to_audio: Attention<Matrix<i8>, Rotated>,
    feed_forward: FeedForward<Matrix<i8>>,
}

/// One decoder's working memory.
pub struct Network<'a> {
    weights: &'a Weights,
    /// One for each block.
    contexts: Vec<Context>,
    /// The texts so far, as a tree: from a token's place and the next token to that one's place.
    places: HashMap<(Option<usize>, Token), usize>,
    /// For each place, the row that scores the token after it.
    results: Vec<f32>,
}

struct Context {
    /// In 8 bits, since every step waits for all of it to come from memory.
    audio: Memory<i8>,
    /// A row for each place.
    keys: Vec<f32>,
    values: Vec<f32>,
}

impl Weights {
    pub fn load<S: TensorSource>(source: &S) -> Result<Self, S::Error> {
        let sizes = source.sizes();
        let block = |index| {
            let name = format!("decoder.blocks.{index}");
            Ok(Block {
                to_text: Attention::load(source, &format!("{name}.attn"))?,
                to_audio: Attention::load(source, &format!("{name}.cross_attn"))?,
                feed_forward: FeedForward::load(source, &name)?,
            })
        };
        let shape = [sizes.tokens, sizes.width];
        Ok(Self {
            encoder: Encoder::load(source)?,
            embedding: layers::matrix(source, "decoder.token_embedding", shape, false)?,
            positions: source
                .floats("decoder.positional_embedding", TEXT_POSITIONS * sizes.width)?,
            blocks: (0..sizes.decoder_layers).map(block).collect::<Result<_, S::Error>>()?,
            norm: Norm::load(source, "decoder.ln")?,
        })
    }
}

impl<'a> Network<'a> {
    /// A step waits for the weights to come from memory, so this many texts cost little more than one.
    pub const TEXTS_AT_ONCE: usize = 3;

    pub fn new(weights: &'a Weights) -> Self {
        Self { weights, contexts: Vec::new(), places: HashMap::new(), results: Vec::new() }
    }

    /// Takes in new audio, and forgets all tokens.
    pub fn encode(&mut self, audio: &[f32], silence: Silence) {
        *self = Self::new(self.weights);
        let encoded = self.weights.encoder.encode(audio, silence);
        self.contexts.extend(self.weights.blocks.iter().map(|block| Context {
            audio: block.to_audio.memorise(&encoded.rows, &encoded.log_counts),
            keys: Vec::new(),
            values: Vec::new(),
        }));
    }

    /// The logits of the token that follows each text. Only tokens that are new cost work.
    pub fn next(&mut self, texts: &[&[Token]]) -> Vec<Vec<f32>> {
        let Weights { embedding, positions, .. } = self.weights;
        let width = embedding.inputs;
        let (mut rows, mut paths, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        for text in texts {
            let mut path = Vec::new();
            for (&token, position) in text.iter().zip(positions.chunks_exact(width)) {
                let new = self.places.len();
                let place = *self.places.entry((path.last().copied(), token)).or_insert(new);
                path.push(place);
                if place == new {
                    rows.extend(embedding.weights(token).zip(position).map(|(a, b)| a + b));
                    paths.push(path.clone());
                }
            }
            ends.extend(path.pop());
        }
        self.decode(rows, &paths);
        let logits =
            embedding.apply_to(ends.iter().map(|end| &self.results[end * width..][..width]));
        logits.chunks_exact(embedding.outputs).map(<[f32]>::to_vec).collect()
    }

    /// The logits of the token that follows `first`, as if the encoded `audio` were silent outside
    /// each of `pieces`. The pieces share one pass over the weights, and nothing is encoded again.
    pub fn next_within(
        &mut self,
        audio: &[f32],
        first: Token,
        pieces: &[Range<usize>],
    ) -> Vec<Vec<f32>> {
        let Weights { embedding, positions, blocks, norm, .. } = self.weights;
        let others =
            |piece: &Range<usize>| [0..piece.start / TICK, piece.end / TICK..audio.len() / TICK];
        let hidden = Vec::from_iter(pieces.iter().map(others));
        let row = Vec::from_iter(embedding.weights(first).zip(positions).map(|(a, b)| a + b));
        let mut rows = row.repeat(pieces.len());
        for (Block { to_text, to_audio, feed_forward }, context) in
            blocks.iter().zip(&self.contexts)
        {
            // A first token has only itself to attend to.
            let found = to_text.value.apply(&to_text.norm.apply(&rows));
            math::add(&mut rows, &to_text.out.apply(&found), 1.0);

            let found = to_audio.attend(&to_audio.norm.apply(&rows), &context.audio, &hidden);
            math::add(&mut rows, &found, 1.0);
            feed_forward.add_to(&mut rows);
        }
        let logits = embedding.apply(&norm.apply(&rows));
        logits.chunks_exact(embedding.outputs).map(<[f32]>::to_vec).collect()
    }

    /// Fills new places from their embedded `rows`. A path is the places that lead to one of them.
    fn decode(&mut self, mut rows: Vec<f32>, paths: &[Vec<usize>]) {
        let blocks = self.weights.blocks.iter().zip(&mut self.contexts);
        for (Block { to_text, to_audio, feed_forward }, Context { audio, keys, values }) in blocks {
            let normal = to_text.norm.apply(&rows);
            keys.extend(to_text.key.apply(&normal));
            values.extend(to_text.value.apply(&normal));
            let (queries, width) = (to_text.query.apply(&normal), to_text.query.outputs);
            let found = attend_back(queries, width, paths, keys, values);
            math::add(&mut rows, &to_text.out.apply(&found), 1.0);

            let found = to_audio.attend(&to_audio.norm.apply(&rows), audio, &[]);
            math::add(&mut rows, &found, 1.0);
            feed_forward.add_to(&mut rows);
        }
        self.results.extend(self.weights.norm.apply(&rows));
    }
}
