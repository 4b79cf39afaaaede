//! The whole network: it encodes some audio once, and can then be led through it along any text.

use std::{ops::Range, rc::Rc};

use super::{
    attention::distance_waves,
    conformer::Block,
    decoder::{Decoder, Prediction},
    features::Features,
    sizes::{BLANK, DECODER_WIDTH, FRAME, LAYERS, MAX_SAMPLES, Token, WIDTH},
    source::Source,
    subsampling::Subsampling,
};
use crate::kernels::{Linear, Matrix, Tensor, math};

/// After this many tokens in one frame the decoder is moved on, so that it always ends.
const MAX_TOKENS_IN_A_FRAME: usize = 10;

/// The model, packed for the kernels. Any number of threads can share it.
pub struct Weights {
    features: Features,
    subsampling: Subsampling,
    blocks: Vec<Block>,
    projection: Matrix<i8>,
    decoder: Decoder,
}

/// Some audio, ready to be read.
pub struct Encoded<'a> {
    decoder: &'a Decoder,
    rows: Vec<f32>,
}

/// A place in the audio, and the text up to it.
#[derive(Clone)]
pub struct Cursor {
    frame: usize,
    tokens_in_frame: usize,
    text: Rc<Prediction>,
}

/// What the model expects at a [`Cursor`].
pub struct Scores {
    /// The log probability of each token, [`BLANK`] included.
    pub log_chances: Vec<f32>,
    pub likeliest: Token,
    /// The frames that the token lasts.
    duration: usize,
}

/// A token of the likeliest text.
pub struct Emission {
    pub token: Token,
    pub log_chance: f32,
    /// In samples. It is at least a frame long, and so may overlap the next, or the audio's end.
    pub range: Range<usize>,
    /// Where the token was chosen.
    pub cursor: Cursor,
}

impl Weights {
    /// `tensor` is asked for one tensor at a time, by its name in Transformers, and has to fail unless
    /// that has exactly so many values.
    pub fn load<E>(tensor: &dyn Fn(&str, usize) -> Result<Tensor, E>) -> Result<Self, E> {
        let (source, waves) = (Source(tensor), distance_waves());
        let block = |index| Block::load(&source, &format!("encoder.layers.{index}"), &waves);
        Ok(Self {
            features: Features::new(),
            subsampling: Subsampling::load(&source)?,
            blocks: (0..LAYERS).map(block).collect::<Result<_, E>>()?,
            projection: source.biased("encoder_projector", [DECODER_WIDTH, WIDTH])?,
            decoder: Decoder::load(&source)?,
        })
    }

    /// Hears no more than [`MAX_SAMPLES`].
    pub fn encode(&self, audio: &[f32]) -> Encoded<'_> {
        let frames = self.features.of(&audio[..audio.len().min(MAX_SAMPLES)]);
        if frames.is_empty() {
            return Encoded { decoder: &self.decoder, rows: Vec::new() };
        }
        let rows = self.subsampling.apply(&frames);
        let rows = self.blocks.iter().fold(rows, |rows, block| block.apply(rows));
        Encoded { decoder: &self.decoder, rows: self.projection.apply(&rows) }
    }
}

impl Encoded<'_> {
    /// Takes the likeliest token at every step.
    pub fn read(&self) -> Vec<Emission> {
        let text = Rc::new(self.decoder.start());
        let (mut cursor, mut emissions) =
            (Cursor { frame: 0, tokens_in_frame: 0, text }, Vec::new());
        while let Some(scores) = self.scores(&cursor) {
            let token = scores.likeliest;
            let next = self.after(&cursor, &scores, token);
            if token != BLANK {
                let range = cursor.position()..cursor.position() + scores.duration.max(1) * FRAME;
                let log_chance = scores.log_chances[token];
                emissions.push(Emission { token, log_chance, range, cursor });
            }
            cursor = next;
        }
        emissions
    }

    /// `None` at the end of the audio.
    pub fn scores(&self, cursor: &Cursor) -> Option<Scores> {
        let row = self.rows.chunks_exact(DECODER_WIDTH).nth(cursor.frame)?;
        let mut logits = self.decoder.join(&cursor.text, row);
        let duration = largest(&logits.split_off(BLANK + 1));
        let likeliest = largest(&logits);
        let top = logits[likeliest];
        let total = top + math::sum(&logits, |logit| math::exp(logit - top)).ln();
        logits.iter_mut().for_each(|logit| *logit -= total);
        Some(Scores { log_chances: logits, likeliest, duration })
    }

    /// Takes `token`, whichever it is. `scores` are those at `cursor`.
    pub fn after(&self, cursor: &Cursor, scores: &Scores, token: Token) -> Cursor {
        let text = match token {
            BLANK => cursor.text.clone(),
            _ => Rc::new(self.decoder.after(&cursor.text, token)),
        };
        let tokens_in_frame = cursor.tokens_in_frame + 1;
        if scores.duration == 0 && token != BLANK && tokens_in_frame < MAX_TOKENS_IN_A_FRAME {
            return Cursor { frame: cursor.frame, tokens_in_frame, text };
        }
        Cursor { frame: cursor.frame + scores.duration.max(1), tokens_in_frame: 0, text }
    }
}

impl Cursor {
    /// In samples.
    pub fn position(&self) -> usize {
        self.frame * FRAME
    }
}

fn largest(logits: &[f32]) -> usize {
    let top = math::max(logits, |logit| logit);
    logits.iter().position(|&logit| logit == top).unwrap_or(0)
}
