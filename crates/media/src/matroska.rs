//! Reads the Matroska stream in which ffmpeg hands over decoded sound. Bare samples would lose
//! their timestamps.

use std::io;

use ieum_core::{Millis, Samples};
use tokio::{
    io::{AsyncReadExt, BufReader},
    process::ChildStdout,
};

/// Segment, Tracks, TrackEntry, Audio, Cluster and BlockGroup: the elements that hold those below.
const PARENTS: [u64; 6] = [0x1853_8067, 0x1654_AE6B, 0xAE, 0xE1, 0x1F43_B675, 0xA0];
const CHANNELS: u64 = 0x9F;
const CLUSTER_TIME: u64 = 0xE7;
const SIMPLE_BLOCK: u64 = 0xA3;
const BLOCK: u64 = 0xA1;

#[derive(Debug)]
pub struct Reader {
    stream: BufReader<ChildStdout>,
    content: Vec<u8>,
    cluster_time: Millis,
    channels: usize,
}

pub struct Block {
    pub time: Samples,
    pub channels: usize,
    /// Interleaved, from -1 to 1 at full scale.
    pub samples: Vec<f32>,
}

impl Reader {
    pub fn new(stream: ChildStdout) -> Self {
        let stream = BufReader::with_capacity(1 << 16, stream);
        Self { stream, content: Vec::new(), cluster_time: Millis::ZERO, channels: 1 }
    }

    /// None at the end of the stream, whole or not: the exit status says which.
    pub async fn next(&mut self) -> io::Result<Option<Block>> {
        match self.block().await {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            block => block.map(Some),
        }
    }

    async fn block(&mut self) -> io::Result<Block> {
        loop {
            let (id, _) = self.number().await?;
            let (size, width_mark) = self.number().await?;
            if PARENTS.contains(&id) {
                continue;
            }
            self.content.clear();
            (&mut self.stream).take(size ^ width_mark).read_to_end(&mut self.content).await?;
            let value = || self.content.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
            match (id, self.content.as_slice()) {
                (CHANNELS, _) => self.channels = value().max(1) as usize,
                (CLUSTER_TIME, _) => self.cluster_time = Millis(value().min(1 << 40) as i64),
                (SIMPLE_BLOCK | BLOCK, [_track, high, low, _flags, data @ ..]) => {
                    let offset = Millis(i16::from_be_bytes([*high, *low]).into());
                    let samples = data.as_chunks().0.iter().copied().map(f32::from_le_bytes);
                    return Ok(Block {
                        time: (self.cluster_time + offset).samples(),
                        channels: self.channels,
                        samples: samples.collect(),
                    });
                }
                _ => {}
            }
        }
    }

    /// A number whose first set bit marks its width, and that bit. An id keeps it; a size does not.
    async fn number(&mut self) -> io::Result<(u64, u64)> {
        let first = self.stream.read_u8().await?;
        let more = first.leading_zeros().min(7);
        let mut number = u64::from(first);
        for _ in 0..more {
            number = number << 8 | u64::from(self.stream.read_u8().await?);
        }
        Ok((number, 1 << (7 * (more + 1))))
    }
}
