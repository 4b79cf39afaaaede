//! From a word to the model's tokens: the pieces of its vocabulary that are likeliest together.
//!
//! The `tokenizers` library does the same, but its tree of 250,000 pieces takes hundreds of megabytes.

use std::{collections::HashMap, error::Error, fs, path::Path};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::Deserialize;
use tokenizers::{normalizers::PrecompiledNormalizer, pipeline::Normalize};

/// For a letter that no piece has.
const UNKNOWN: u32 = 3;
/// Far below any piece's.
const UNKNOWN_SCORE: f64 = -100.0;
const LONGEST_PIECE_CHARS: usize = 16;

pub struct Tokenizer {
    normalizer: PrecompiledNormalizer,
    /// Each one's id, and the logarithm of its chance.
    pieces: HashMap<Box<str>, (u32, f64)>,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub id: u32,
    /// It has letters or digits that the model knows.
    pub is_word: bool,
}

/// What is needed of `tokenizer.json`.
#[derive(Deserialize)]
struct File {
    normalizer: Normalizer,
    model: Model,
}

#[derive(Deserialize)]
struct Normalizer {
    precompiled_charsmap: String,
}

#[derive(Deserialize)]
struct Model {
    vocab: Vec<(Box<str>, f64)>,
}

impl Tokenizer {
    pub fn read(path: &Path) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let File { normalizer, model } = serde_json::from_slice(&fs::read(path)?)?;
        let charsmap = BASE64_STANDARD.decode(normalizer.precompiled_charsmap)?;
        let pieces = model.vocab.into_iter().zip(0..).map(|((it, score), id)| (it, (id, score)));
        // The first few mark a text's start and end, and no text may spell them.
        let pieces = pieces.skip(UNKNOWN as usize + 1).collect();
        Ok(Self { normalizer: PrecompiledNormalizer::from_charsmap(&charsmap)?, pieces })
    }

    pub fn split(&self, text: &str) -> Vec<Token> {
        let text = self.normalizer.normalize(text).unwrap_or(text.into());
        text.split_whitespace().flat_map(|word| self.split_word(&format!("▁{word}"))).collect()
    }

    fn split_word(&self, word: &str) -> Vec<Token> {
        let cuts = Vec::from_iter(word.char_indices().map(|(at, _)| at).chain([word.len()]));
        // For the letters up to each cut: their best score, and the start and id of its last piece.
        let mut best = vec![(0.0_f64, 0, UNKNOWN)];
        for end in 1..cuts.len() {
            let known = (end.saturating_sub(LONGEST_PIECE_CHARS)..end).rev().filter_map(|start| {
                let &(id, score) = self.pieces.get(&word[cuts[start]..cuts[end]])?;
                Some((best[start].0 + score, start, id))
            });
            let unknown = (best[end - 1].0 + UNKNOWN_SCORE, end - 1, UNKNOWN);
            let likeliest = known.fold(unknown, |a, b| if b.0 >= a.0 { b } else { a });
            best.push(likeliest);
        }
        let (mut tokens, mut end) = (Vec::<Token>::new(), cuts.len() - 1);
        while end > 0 {
            let (_, start, id) = best[end];
            let has_letters = word[cuts[start]..cuts[end]].contains(char::is_alphanumeric);
            tokens.push(Token { id, is_word: has_letters && id != UNKNOWN });
            end = start;
        }
        tokens.dedup_by(|a, b| a.id == UNKNOWN && b.id == UNKNOWN);
        tokens.reverse();
        tokens
    }
}
