//! From audio to the rows that the decoder attends to.

use super::{
    attention::Attention,
    layers::{self, FeedForward, Norm},
    sizes::{AUDIO_POSITIONS, TICK},
    source::TensorSource,
    spectrogram::Spectrogram,
};
use crate::kernels::{Linear, Matrix, Rotated, math};

/// Of sampled silence, this many positions are encoded in full, and then one for each stride.
const MARGIN: usize = 32;
const STRIDE: usize = 16;
/// For models that are deeper than `small`. With the longer stride, `large-v3-turbo` stutters and
/// skips words; with this one it reads as it does with all of the silence.
const DEEP_STRIDE: usize = 4;
const LAYERS_OF_SMALL: usize = 12;

/// Whisper always hears 30 s. This is how the silence after a shorter window is encoded.
#[derive(Clone, Copy)]
pub enum Silence {
    /// A few positions stand for the rest, at a fraction of the cost.
    Sampled,
    /// Every position is encoded, as Whisper was trained.
    Whole,
}

pub struct Encoder {
    spectrogram: Spectrogram,
    convolutions: [Matrix<i16>; 2],
    positions: Vec<f32>,
    blocks: Vec<(Attention<Rotated>, FeedForward<Rotated>)>,
    norm: Norm,
}

/// A row for each position that was encoded, and the logarithm of how many it stands for.
pub struct Encoded {
    pub rows: Vec<f32>,
    pub log_counts: Vec<f32>,
}

impl Encoder {
    pub fn load<S: TensorSource>(source: &S) -> Result<Self, S::Error> {
        let sizes = source.sizes();
        let block = |index| {
            let name = format!("encoder.blocks.{index}");
            Ok((
                Attention::load(source, &format!("{name}.attn"))?,
                FeedForward::load(source, &name)?,
            ))
        };
        Ok(Self {
            spectrogram: Spectrogram::new(sizes.bands),
            convolutions: [
                convolution(source, "encoder.conv1", sizes.bands)?,
                convolution(source, "encoder.conv2", sizes.width)?,
            ],
            positions: source
                .floats("encoder.positional_embedding", AUDIO_POSITIONS * sizes.width)?,
            blocks: (0..sizes.encoder_layers).map(block).collect::<Result<_, S::Error>>()?,
            norm: Norm::load(source, "encoder.ln_post")?,
        })
    }

    pub fn encode(&self, audio: &[f32], silence: Silence) -> Encoded {
        let [first, second] = &self.convolutions;
        let width = second.outputs;
        // The last of these hears nothing but silence, as all later ones would.
        let heard = (audio.len() / TICK + 4).min(AUDIO_POSITIONS);
        let frames = self.spectrogram.of(audio, 2 * heard + 2);
        let sounds = convolve(second, &convolve(first, &frames, 1), 2);

        let (mut rows, mut log_counts) = (Vec::new(), Vec::new());
        let stride = match silence {
            Silence::Sampled if self.blocks.len() > LAYERS_OF_SMALL => DEEP_STRIDE,
            Silence::Sampled => STRIDE,
            Silence::Whole => 1,
        };
        for (position, count) in positions(heard, stride) {
            let start = rows.len();
            rows.extend(&sounds[position.min(heard - 1) * width..][..width]);
            math::add(&mut rows[start..], &self.positions[position * width..], 1.0);
            log_counts.push((count as f32).ln());
        }
        for (attention, feed_forward) in &self.blocks {
            let normal = attention.norm.apply(&rows);
            let memory = attention.memorise::<i16>(&normal, &log_counts);
            math::add(&mut rows, &attention.attend(&normal, &memory, &[]), 1.0);
            feed_forward.add_to(&mut rows);
        }
        Encoded { rows: self.norm.apply(&rows), log_counts }
    }
}

/// The positions to encode, each with how many it stands for. Cutting the silence off instead
/// would shift the weight of every attention, and the model would lose its way.
fn positions(heard: usize, stride: usize) -> impl Iterator<Item = (usize, usize)> {
    let in_full = (heard + MARGIN).min(AUDIO_POSITIONS);
    let sampled = (in_full..AUDIO_POSITIONS).step_by(stride).map(move |start| {
        let count = stride.min(AUDIO_POSITIONS - start);
        (start + count / 2, count)
    });
    (0..in_full).map(|position| (position, 1)).chain(sampled)
}

/// As a matrix whose input is three frames in a row.
fn convolution<S: TensorSource>(
    source: &S,
    name: &str,
    channels: usize,
) -> Result<Matrix<i16>, S::Error> {
    let (outputs, inputs) = (source.sizes().width, 3 * channels);
    let taps = source.floats(&format!("{name}.weight"), outputs * inputs)?;
    let matrix = Matrix::new(outputs, inputs, |output, weights| {
        for (at, &tap) in taps[output * inputs..][..inputs].iter().enumerate() {
            weights[at % 3 * channels + at / 3] = tap;
        }
    });
    Ok(matrix.with_bias(&source.floats(&format!("{name}.bias"), outputs)?))
}

fn convolve(matrix: &Matrix<i16>, frames: &[f32], stride: usize) -> Vec<f32> {
    let edge = vec![0.0; matrix.inputs / 3];
    let padded = [&edge, frames, &edge].concat();
    layers::gelu(matrix.apply_to(padded.windows(matrix.inputs).step_by(stride * edge.len())))
}
