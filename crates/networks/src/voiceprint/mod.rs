//! 3D-Speaker's CAM++: turns a few seconds of one person's speech into a voiceprint.
//!
//! Filter banks go through a small two-dimensional network (`head`), and then through densely
//! connected layers along time (`body`). The mean and spread over time give the voiceprint.

mod body;
mod checkpoint;
mod filter_banks;
mod head;
mod layers;

use rayon::{ThreadPool, ThreadPoolBuilder};

use self::{body::Body, checkpoint::Checkpoint, filter_banks::FilterBanks, head::Head};
use crate::NetworkError;

/// The values in a voiceprint.
pub const DIMENSIONS: usize = 192;
/// Less audio than these 0.2 s gives no voiceprint.
pub const MIN_SAMPLES: usize = 3200;

pub struct CamPlusPlus {
    filter_banks: FilterBanks,
    head: Head,
    body: Body,
    /// One thread: the products are small, and the other cores are the recogniser's.
    thread: ThreadPool,
}

impl CamPlusPlus {
    /// Reads the makers' PyTorch checkpoint. Nothing in it is run.
    pub fn load(checkpoint: Vec<u8>) -> Result<Self, NetworkError> {
        let archive = anamnesis::parse_pth_bytes(checkpoint).map_err(NetworkError::of)?;
        let checkpoint = Checkpoint::of(&archive)?;
        Ok(Self {
            filter_banks: FilterBanks::new(),
            head: Head::load(&checkpoint)?,
            body: Body::load(&checkpoint)?,
            thread: ThreadPoolBuilder::new().num_threads(1).build().map_err(NetworkError::of)?,
        })
    }

    /// The voiceprint of 16 kHz `audio`, with a length of 1. Two of the same person point in about
    /// the same direction. `None` if there is too little audio.
    pub fn voiceprint(&self, audio: &[i16]) -> Option<[f32; DIMENSIONS]> {
        if audio.len() < MIN_SAMPLES {
            return None;
        }
        let values =
            self.thread.install(|| self.body.run(&self.head.run(&self.filter_banks.of(audio))));
        let length = values.iter().map(|value| value * value).sum::<f32>().sqrt();
        length.is_normal().then(|| std::array::from_fn(|at| values[at] / length))
    }
}
