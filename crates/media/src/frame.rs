//! Where a frame of compressed audio lies, in time and in its file.

use crate::bytes::{Bytes, starts_tag};

#[derive(Clone, Copy)]
pub struct Frame {
    pub seconds: f64,
    pub bytes: f64,
    pub offset: f64,
}

impl Frame {
    /// Reads a line of ffprobe's list of packets.
    pub fn parse(line: &str) -> Option<Self> {
        let mut fields = line.split(',').map(|field| field.parse().ok());
        Some(Self { seconds: fields.next()??, bytes: fields.next()??, offset: fields.next()?? })
    }

    /// Files that were joined have the tags of each in between.
    pub fn has_tag(self, bytes: &Bytes) -> bool {
        [self.offset, self.offset + self.bytes]
            .into_iter()
            .any(|offset| bytes.at(offset as u64, 8).is_ok_and(|start| starts_tag(&start)))
    }
}
