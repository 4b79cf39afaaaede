//! The rest of CAM++: three blocks of densely connected layers along time, and the pooling.

use super::{
    DIMENSIONS,
    checkpoint::Checkpoint,
    head::{self, BANDS_LEFT, ROWS_LEFT},
    layers::{Conv, Norm, Padded, relu},
};
use crate::{NetworkError, kernels::math};

/// The layers of each block, and the frames between the taps of their convolutions.
const BLOCKS: [(usize, usize); 3] = [(12, 1), (24, 2), (16, 2)];
/// The values of one of the head's frames, with its padding.
const HEAD_FRAME: usize = ROWS_LEFT * head::CHANNELS;
const FIRST_TAPS: usize = 2 * head::MARGIN + 1;
const FIRST_CHANNELS: usize = 128;
/// A layer narrows its input to this many channels, and adds that many to the next one's.
const BOTTLENECK: usize = 128;
const GROWTH: usize = 32;
/// A layer's mask is the same over this many frames.
const STRETCH: usize = 100;

pub struct Body {
    first: Conv,
    blocks: Vec<Block>,
    last_norm: Norm,
    last: Conv,
    /// The channels that are pooled.
    channels: usize,
}

struct Block {
    inputs: usize,
    layers: Vec<Layer>,
    /// With `halve`, leads over to the next block.
    norm: Norm,
    halve: Conv,
}

struct Layer {
    norm: Norm,
    narrow: Conv,
    local: Conv,
    dilation: usize,
    /// Two steps from the means over time to a weight for each new channel.
    mask: [Conv; 2],
}

impl Body {
    pub fn load(from: &Checkpoint) -> Result<Self, NetworkError> {
        let norm =
            |name, channels| Norm::load(from, &format!("xvector.{name}.batchnorm"), channels);
        // PyTorch orders the weights by channel, band and frame.
        let place = |frame, at| {
            let (band, channel) = (at / head::CHANNELS, at % head::CHANNELS);
            (channel * BANDS_LEFT + band) * FIRST_TAPS + frame
        };
        let after = norm("tdnn.nonlinear", FIRST_CHANNELS)?;
        let sizes = [FIRST_TAPS, BANDS_LEFT * head::CHANNELS];
        let first = Conv::load(from, "xvector.tdnn.linear", after, sizes, place)?;

        let (mut blocks, mut channels) = (Vec::new(), FIRST_CHANNELS);
        for (number, (layers, dilation)) in (1..).zip(BLOCKS) {
            blocks.push(Block::load(from, number, channels, layers, dilation)?);
            channels = (channels + layers * GROWTH) / 2;
        }
        let after = norm("dense.nonlinear", DIMENSIONS)?;
        let last = Conv::pointwise(from, "xvector.dense.linear", after, 2 * channels)?;
        Ok(Self { first, blocks, last_norm: norm("out_nonlinear", channels)?, last, channels })
    }

    /// Takes what the head made of three frames or more.
    pub fn run(&self, head: &Padded) -> Vec<f32> {
        // Every second frame is kept.
        let frames = (head.rows / ROWS_LEFT).div_ceil(2);
        let mut values = vec![0.0; frames * FIRST_CHANNELS];
        let input = head.starting_before(head::MARGIN * HEAD_FRAME);
        self.first.add_to(&mut values, input, 2 * HEAD_FRAME, HEAD_FRAME);
        relu(&mut values);
        let values = self.blocks.iter().fold(values, |values, block| block.run(&values));
        let values = self.last_norm.activate(&values, self.channels);

        let mut pooled = mean(&values, self.channels);
        let spreads = Vec::from_iter(pooled.iter().enumerate().map(|(channel, mean)| {
            let column = values[channel..].iter().step_by(self.channels);
            (column.map(|value| (value - mean).powi(2)).sum::<f32>() / (frames - 1) as f32).sqrt()
        }));
        pooled.extend(spreads);
        self.last.apply(&pooled)
    }
}

impl Block {
    fn load(
        from: &Checkpoint,
        number: usize,
        inputs: usize,
        layers: usize,
        dilation: usize,
    ) -> Result<Self, NetworkError> {
        let layer = |index: usize| {
            let name = format!("xvector.block{number}.tdnnd{}", index + 1);
            Layer::load(from, &name, inputs + index * GROWTH, dilation)
        };
        let (name, width) = (format!("xvector.transit{number}"), inputs + layers * GROWTH);
        Ok(Self {
            inputs,
            layers: (0..layers).map(layer).collect::<Result<_, _>>()?,
            norm: Norm::load(from, &format!("{name}.nonlinear.batchnorm"), width)?,
            halve: Conv::pointwise(from, &format!("{name}.linear"), Norm::none(width / 2), width)?,
        })
    }

    fn run(&self, input: &[f32]) -> Vec<f32> {
        let width = self.inputs + self.layers.len() * GROWTH;
        let mut values = vec![0.0; input.len() / self.inputs * width];
        let write = |values: &mut [f32], at: usize, rows: &[f32], channels: usize| {
            for (row, new) in values.chunks_exact_mut(width).zip(rows.chunks_exact(channels)) {
                row[at..at + channels].copy_from_slice(new);
            }
        };
        write(&mut values, 0, input, self.inputs);
        for (index, layer) in self.layers.iter().enumerate() {
            let grown = layer.run(&values, width);
            write(&mut values, self.inputs + index * GROWTH, &grown, GROWTH);
        }
        self.halve.apply(&self.norm.activate(&values, width))
    }
}

impl Layer {
    fn load(
        from: &Checkpoint,
        name: &str,
        inputs: usize,
        dilation: usize,
    ) -> Result<Self, NetworkError> {
        let norm =
            |number, size| Norm::load(from, &format!("{name}.nonlinear{number}.batchnorm"), size);
        let mask = |number, inputs, outputs| {
            let name = format!("{name}.cam_layer.linear{number}");
            Conv::pointwise(from, &name, Norm::bias(from, &name, outputs)?, inputs)
        };
        let (local, sizes) = (format!("{name}.cam_layer.linear_local"), [3, BOTTLENECK]);
        let place = |frame, channel| channel * 3 + frame;
        Ok(Self {
            norm: norm(1, inputs)?,
            narrow: Conv::pointwise(
                from,
                &format!("{name}.linear1"),
                norm(2, BOTTLENECK)?,
                inputs,
            )?,
            local: Conv::load(from, &local, Norm::none(GROWTH), sizes, place)?,
            dilation,
            mask: [mask(1, BOTTLENECK, BOTTLENECK / 2)?, mask(2, BOTTLENECK / 2, GROWTH)?],
        })
    }

    /// Gives the new channels. Those so far are at the start of each row of `width`.
    fn run(&self, values: &[f32], width: usize) -> Vec<f32> {
        let (frames, active) = (values.len() / width, self.norm.activate(values, width));
        let mut narrow = Padded::zeros(frames, BOTTLENECK, self.dilation);
        self.narrow.add_to(narrow.inner_mut(), &active, active.len() / frames, 0);
        relu(narrow.inner_mut());

        let (mut grown, tap_step) = (vec![0.0; frames * GROWTH], self.dilation * BOTTLENECK);
        self.local.add_to(&mut grown, narrow.starting_before(tap_step), BOTTLENECK, tap_step);

        let overall = mean(narrow.inner(), BOTTLENECK);
        let stretches = narrow.inner().chunks(STRETCH * BOTTLENECK);
        for (stretch, grown) in stretches.zip(grown.chunks_mut(STRETCH * GROWTH)) {
            let mut context = mean(stretch, BOTTLENECK);
            math::add(&mut context, &overall, 1.0);
            let mut hidden = self.mask[0].apply(&context);
            relu(&mut hidden);
            let mut mask = self.mask[1].apply(&hidden);
            mask.iter_mut().for_each(|value| *value = 1.0 / (1.0 + (-*value).exp()));
            for row in grown.chunks_exact_mut(GROWTH) {
                row.iter_mut().zip(&mask).for_each(|(value, weight)| *value *= weight);
            }
        }
        grown
    }
}

/// The mean of each channel.
fn mean(rows: &[f32], channels: usize) -> Vec<f32> {
    let (mut means, share) = (vec![0.0; channels], channels as f32 / rows.len() as f32);
    rows.chunks_exact(channels).for_each(|row| math::add(&mut means, row, share));
    means
}
