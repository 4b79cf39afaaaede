//! WAV and its relatives: a row of named chunks, one of which holds the audio.
//!
//! A recorder writes that chunk's size now and then, or only at the end. If it dies, more audio
//! follows than the header says. But metadata may rightly follow too, and must not be played.

use std::io;

use super::finding::{Finding, Promise};
use crate::bytes::{Bytes, little_endian, starts_tag};

const MAX_CHUNKS: usize = 1_000;
/// Fewer bytes than this after the last chunk are padding.
const PADDING_BYTES: u64 = 256;
/// How far from the end of the file metadata is looked for, when nothing says where it starts.
const METADATA_BYTES: u64 = 1 << 20;
/// These are taken for metadata even where they are cut short, or followed by something else.
const METADATA: [&[u8]; 12] = [
    b"LIST", b"list", b"id3 ", b"ID3 ", b"cue ", b"bext", b"iXML", b"axml", b"JUNK", b"MARK",
    b"ANNO", b"info",
];
/// Where the first chunk of an RF64 file keeps the audio's size, in 64 bits.
const RF64_SIZE: Field = Field { offset: 28, width: 8 };

pub(super) struct Format {
    first_chunk: u64,
    audio_name: &'static [u8],
    name_width: usize,
    size_width: usize,
    big_endian: bool,
    /// Each chunk starts at a multiple of this.
    alignment: u64,
    /// A chunk's size counts its own name and size.
    counts_header: bool,
    /// The whole file is one chunk, with a size of its own.
    wrapped: bool,
}

pub(super) const WAV: Format = Format {
    first_chunk: 12,
    audio_name: b"data",
    name_width: 4,
    size_width: 4,
    big_endian: false,
    alignment: 2,
    counts_header: false,
    wrapped: true,
};
pub(super) const BIG_ENDIAN_WAV: Format = Format { big_endian: true, ..WAV };
pub(super) const AIFF: Format = Format { audio_name: b"SSND", ..BIG_ENDIAN_WAV };
pub(super) const WAVE64: Format = Format {
    first_chunk: 40,
    name_width: 16,
    size_width: 8,
    alignment: 8,
    counts_header: true,
    ..WAV
};
pub(super) const CAF: Format =
    Format { first_chunk: 8, size_width: 8, alignment: 1, wrapped: false, ..BIG_ENDIAN_WAV };

#[derive(Clone, Copy)]
struct Field {
    offset: u64,
    width: usize,
}

pub(super) fn examine(bytes: &Bytes, format: &Format) -> io::Result<Finding> {
    let Some(chunk) = format.audio_chunk(bytes)? else { return Ok(Finding::Sound) };
    let start = chunk + format.header_width() as u64;
    let mut field = format.size_field(chunk);
    if bytes.at(format.first_chunk, 4)? == b"ds64" {
        field = RF64_SIZE;
    }
    let size = format.size(&bytes.at(field.offset, field.width)?);

    let mut end = bytes.length;
    if size > bytes.length - start {
        if !is_placeholder(size) {
            return Ok(Finding::CutShort(Promise::Times(size as f64 / (end - start) as f64)));
        }
        // ffmpeg knows these to mean "up to the end", but not in Wave64.
        if !format.counts_header {
            return Ok(Finding::Sound);
        }
    } else {
        let declared_end = start + size;
        if format.ends_the_audio(bytes, declared_end)? {
            return Ok(Finding::Sound);
        }
        end = format.trailing_metadata(bytes, declared_end)?.unwrap_or(end);
    }

    let mut fields = vec![format.write(field, end - start)];
    if format.wrapped {
        fields.push(format.write(format.size_field(0), end - format.header_width() as u64));
    }
    Ok(Finding::StaleHeader { end, fields })
}

/// A program that writes to a pipe cannot go back, so it gives about the largest size it can.
fn is_placeholder(size: u64) -> bool {
    let near = |limit: u64| (limit - (1 << 24) - 4096..=limit + 4096).contains(&size);
    near(1 << 31) || near(1 << 32) || size >= 1 << 62
}

impl Format {
    fn audio_chunk(&self, bytes: &Bytes) -> io::Result<Option<u64>> {
        let mut offset = self.first_chunk;
        for _ in 0..MAX_CHUNKS {
            let header = bytes.at(offset, self.header_width())?;
            if header.len() == self.header_width() && header.starts_with(self.audio_name) {
                return Ok(Some(offset));
            }
            let Some(next) = self.next_chunk(offset, &header, bytes.length) else { break };
            offset = next;
        }
        Ok(None)
    }

    /// Whether only metadata or padding follows `offset`.
    fn ends_the_audio(&self, bytes: &Bytes, offset: u64) -> io::Result<bool> {
        // Some writers leave out the padding after a chunk.
        Ok(bytes.length - offset < PADDING_BYTES
            || self.starts_metadata(bytes, offset)?
            || self.starts_metadata(bytes, offset.next_multiple_of(self.alignment))?
            || bytes.find(offset, 1, |byte| byte != [0])?.is_none())
    }

    fn starts_metadata(&self, bytes: &Bytes, offset: u64) -> io::Result<bool> {
        let start = bytes.at(offset, 8)?;
        Ok(starts_tag(&start)
            || METADATA.iter().any(|name| start.starts_with(name))
            || self.has_chunks_to_the_end(bytes, offset)?)
    }

    /// Where the metadata starts that was appended to a file with a stale header.
    fn trailing_metadata(&self, bytes: &Bytes, from: u64) -> io::Result<Option<u64>> {
        let from = from.max(bytes.length.saturating_sub(METADATA_BYTES));
        let tail = bytes.at(from, METADATA_BYTES as usize)?;
        for (offset, header) in (from..).zip(tail.windows(self.header_width())) {
            // The oldest tag has a mark of only three letters, which audio has by chance.
            let is_tag = starts_tag(header) && (header[0] != b'T' || offset + 128 == bytes.length);
            if is_tag
                || (self.next_chunk(offset, header, bytes.length).is_some()
                    && self.has_chunks_to_the_end(bytes, offset)?)
            {
                return Ok(Some(offset));
            }
        }
        Ok(None)
    }

    fn has_chunks_to_the_end(&self, bytes: &Bytes, mut offset: u64) -> io::Result<bool> {
        for _ in 0..MAX_CHUNKS {
            let header = bytes.at(offset, self.header_width())?;
            let Some(next) = self.next_chunk(offset, &header, bytes.length) else { break };
            if next >= bytes.length {
                return Ok(true);
            }
            offset = next;
        }
        Ok(false)
    }

    /// None unless `header` is that of a chunk which fits in the file. A second file that was
    /// joined on is not taken for one, since it holds audio.
    fn next_chunk(&self, offset: u64, header: &[u8], file_length: u64) -> Option<u64> {
        let (name, size) = (header.get(..4)?, header.get(self.name_width..self.header_width())?);
        let is_name = name.iter().all(|byte| (b' '..=b'~').contains(byte));
        let is_audio = [self.audio_name, b"RIFF", b"FORM"].contains(&name);
        let end = (offset + self.header_width() as u64).checked_add(self.size(size))?;
        (is_name && !is_audio && end <= file_length).then(|| end.next_multiple_of(self.alignment))
    }

    fn header_width(&self) -> usize {
        self.name_width + self.size_width
    }

    fn size_field(&self, chunk: u64) -> Field {
        Field { offset: chunk + self.name_width as u64, width: self.size_width }
    }

    /// What a size counts besides the chunk's content.
    fn overhead(&self) -> u64 {
        if self.counts_header { self.header_width() as u64 } else { 0 }
    }

    fn size(&self, field: &[u8]) -> u64 {
        let mut size = little_endian(field);
        if self.big_endian {
            size = size.swap_bytes() >> (64 - 8 * self.size_width);
        }
        size.saturating_sub(self.overhead())
    }

    /// A size that does not fit becomes all ones, which means "up to the end".
    fn write(&self, field: Field, size: u64) -> (u64, Vec<u8>) {
        let size = (size + self.overhead()).min(u64::MAX >> (64 - 8 * field.width));
        let mut bytes = size.to_le_bytes()[..field.width].to_vec();
        if self.big_endian {
            bytes.reverse();
        }
        (field.offset, bytes)
    }
}
