//! The front of CAM++: convolutions over time and frequency, which leave 10 bands of 32 channels.
//!
//! A row is one band of one frame. Each frame ends in rows of zeros, which pad its highest band and
//! the next frame's lowest. They are halved with the bands, so that a convolution can step through
//! all frames as through one list of rows.

use super::{
    checkpoint::Checkpoint,
    filter_banks::BANDS,
    layers::{Conv, Norm, Padded, relu},
};
use crate::NetworkError;

pub const CHANNELS: usize = 32;
/// The bands that are left after three halvings, and the rows of a frame then.
pub const BANDS_LEFT: usize = BANDS / 8;
pub const ROWS_LEFT: usize = BANDS_LEFT + 1;
/// The frames of zeros before and after. The body's first convolution reads that far.
pub const MARGIN: usize = 2;

pub struct Head {
    first: Square,
    blocks: Vec<Residual>,
    last: Square,
}

struct Residual {
    convs: [Square; 2],
    /// Only in a block that halves the bands.
    shortcut: Option<Conv>,
}

/// A convolution over three frames and three bands.
struct Square {
    conv: Conv,
    inputs: usize,
    /// 2 halves the bands.
    stride: usize,
}

/// The values between two layers.
struct Image {
    values: Padded,
    /// The rows of a frame, with its zeros.
    height: usize,
}

impl Head {
    pub fn load(from: &Checkpoint) -> Result<Self, NetworkError> {
        let blocks = [("layer1.0", 2), ("layer1.1", 1), ("layer2.0", 2), ("layer2.1", 1)];
        let block = |(name, stride)| Residual::load(from, &format!("head.{name}"), stride);
        Ok(Self {
            first: Square::load(from, "head", 1, 1, 1)?,
            blocks: blocks.into_iter().map(block).collect::<Result<_, _>>()?,
            last: Square::load(from, "head", 2, CHANNELS, 2)?,
        })
    }

    /// Gives [`ROWS_LEFT`] rows for each frame.
    pub fn run(&self, frames: &[[f32; BANDS]]) -> Padded {
        let height = 8 * ROWS_LEFT;
        let mut values = Padded::zeros(frames.len() * height, 1, MARGIN * height);
        for (rows, frame) in values.inner_mut().chunks_exact_mut(height).zip(frames) {
            rows[..BANDS].copy_from_slice(frame);
        }
        let first = self.first.run(&Image { values, height }).activated();
        let image = self.blocks.iter().fold(first, |image, block| block.run(image));
        self.last.run(&image).activated().values
    }
}

impl Residual {
    fn load(from: &Checkpoint, name: &str, stride: usize) -> Result<Self, NetworkError> {
        let shortcut = || {
            let norm = Norm::load(from, &format!("{name}.shortcut.1"), CHANNELS)?;
            Conv::pointwise(from, &format!("{name}.shortcut.0"), norm, CHANNELS)
        };
        let square = |number, stride| Square::load(from, name, number, CHANNELS, stride);
        let shortcut = (stride > 1).then(shortcut).transpose()?;
        Ok(Self { convs: [square(1, stride)?, square(2, 1)?], shortcut })
    }

    fn run(&self, input: Image) -> Image {
        let [first, second] = &self.convs;
        let middle = first.run(&input).activated();
        let mut sum = match &self.shortcut {
            None => input,
            Some(shortcut) => {
                let mut sum = input.blank(first.stride);
                let step = first.stride * CHANNELS;
                shortcut.add_to(sum.values.inner_mut(), input.values.inner(), step, 0);
                sum
            }
        };
        second.add_to(&mut sum, &middle);
        sum.activated()
    }
}

impl Square {
    fn load(
        from: &Checkpoint,
        name: &str,
        number: usize,
        inputs: usize,
        stride: usize,
    ) -> Result<Self, NetworkError> {
        let norm = Norm::load(from, &format!("{name}.bn{number}"), CHANNELS)?;
        // PyTorch orders the weights by channel, band and frame. A tap is a frame.
        let place = |frame, at| at % inputs * 9 + at / inputs * 3 + frame;
        let sizes = [3, 3 * inputs];
        let conv = Conv::load(from, &format!("{name}.conv{number}"), norm, sizes, place)?;
        Ok(Self { conv, inputs, stride })
    }

    fn run(&self, input: &Image) -> Image {
        let mut results = input.blank(self.stride);
        self.add_to(&mut results, input);
        results
    }

    fn add_to(&self, results: &mut Image, input: &Image) {
        let (band, frame) = (self.inputs, input.height * self.inputs);
        let from = input.values.starting_before(frame + band);
        self.conv.add_to(results.values.inner_mut(), from, self.stride * band, frame);
    }
}

impl Image {
    /// Zeros, in the shape that a convolution with this `stride` makes of this image.
    fn blank(&self, stride: usize) -> Self {
        let height = self.height / stride;
        Self { values: Padded::zeros(self.values.rows / stride, CHANNELS, MARGIN * height), height }
    }

    /// Also puts back the zeros between the frames, which a convolution has written over.
    fn activated(mut self) -> Self {
        let bands = self.height / ROWS_LEFT * BANDS_LEFT;
        for frame in self.values.inner_mut().chunks_exact_mut(self.height * CHANNELS) {
            let (bands, padding) = frame.split_at_mut(bands * CHANNELS);
            relu(bands);
            padding.fill(0.0);
        }
        self
    }
}
