//! What a text means, as the vectors of a multilingual sentence model.
//!
//! A passage keeps only the sign of each value, which takes 48 bytes for a vector. The question's
//! vectors stay exact, so little is lost.

mod loader;
mod model;
mod tokens;

use ieum_networks::{kernels::math, sentence::WIDTH};

pub use self::{
    loader::{ModelState, SentenceLoader},
    model::{SentenceError, SentenceModel},
};

pub const SIGN_BYTES: usize = WIDTH / 8;

/// The signs of the vector for a whole passage.
pub type Gist = [u8; SIGN_BYTES];

/// A passage's vectors, as they are stored.
pub struct Embedded {
    pub gist: Gist,
    /// The signs for each token that is no grammar, one after another.
    pub tokens: Vec<u8>,
}

/// A question's vectors.
pub struct Meaning {
    gist: Probe,
    tokens: Vec<Probe>,
}

/// A vector, as its product with each value of each byte of another's signs.
struct Probe(Vec<[f32; 256]>);

impl Meaning {
    /// About the cosine between the question and a passage.
    pub fn likeness(&self, gist: &Gist) -> f32 {
        self.gist.cosine(gist)
    }

    /// For each of its tokens, the cosine with the most similar one of [`Embedded::tokens`].
    pub fn best_matches(&self, tokens: &[u8]) -> Vec<f32> {
        let best = |probe: &Probe| {
            tokens.as_chunks().0.iter().map(|signs| probe.cosine(signs)).fold(0.0, f32::max)
        };
        self.tokens.iter().map(best).collect()
    }
}

impl Probe {
    fn of(vector: &[f32]) -> Self {
        // A vector's cosine with its own signs is 0.8, for values that are spread as a bell.
        let scale = (0.8 * (math::dot(vector, vector) * WIDTH as f32).sqrt()).recip();
        let products = |values: &[f32]| {
            let mut products = [-scale * values.iter().sum::<f32>(); 256];
            for byte in 1..256_usize {
                let lowest = byte.trailing_zeros() as usize;
                products[byte] = products[byte & (byte - 1)] + 2.0 * scale * values[lowest];
            }
            products
        };
        Self(vector.chunks(8).map(products).collect())
    }

    fn cosine(&self, signs: &Gist) -> f32 {
        self.0.iter().zip(signs).map(|(products, &byte)| products[usize::from(byte)]).sum()
    }
}

fn signs(vector: &[f32]) -> Gist {
    let byte = |values: &[f32]| values.iter().rfold(0, |byte, &it| byte << 1 | u8::from(it > 0.0));
    std::array::from_fn(|at| byte(&vector[8 * at..][..8]))
}
