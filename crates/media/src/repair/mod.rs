//! Faults of a container that make ffmpeg stop early without a word. It gets a mended copy.

mod asf;
mod avi;
mod blocks;
mod chunks;
mod finding;

use std::{
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    os::unix::fs::FileExt,
};

use self::finding::Finding;
pub use self::finding::Promise;
use crate::{MediaError, Source, bytes::Bytes};

/// A file as ffmpeg should read it.
#[derive(Debug)]
pub struct Repaired {
    pub source: Source,
    pub promise: Option<Promise>,
    /// Unreadable parts were left out.
    pub damaged: bool,
    /// It should be read by its index, and not from start to end.
    pub by_index: bool,
}

pub async fn repair(source: Source) -> Result<Repaired, MediaError> {
    let name = source.name.clone();
    let repaired = tokio::task::spawn_blocking(move || examine(source)).await;
    repaired.map_err(io::Error::other).flatten().map_err(MediaError::at(name))
}

fn examine(source: Source) -> io::Result<Repaired> {
    let bytes = Bytes::of(&source)?;
    let finding = match bytes.at(0, 4)?.as_slice() {
        b"OggS" => blocks::examine(&bytes, &blocks::OGG)?,
        b"wvpk" => blocks::examine(&bytes, &blocks::WAVPACK)?,
        b"RIFF" if bytes.at(8, 4)? == b"AVI " => avi::examine(&bytes)?,
        b"RIFF" | b"RF64" | b"BW64" => chunks::examine(&bytes, &chunks::WAV)?,
        b"RIFX" => chunks::examine(&bytes, &chunks::BIG_ENDIAN_WAV)?,
        b"riff" => chunks::examine(&bytes, &chunks::WAVE64)?,
        b"FORM" => chunks::examine(&bytes, &chunks::AIFF)?,
        b"caff" => chunks::examine(&bytes, &chunks::CAF)?,
        b"\x30\x26\xb2\x75" => asf::examine(&bytes)?,
        _ => Finding::Sound,
    };
    let mut repaired = Repaired { source, promise: None, damaged: false, by_index: false };
    match finding {
        Finding::Sound => {}
        Finding::WholeIndex => repaired.by_index = true,
        Finding::CutShort(promise) => repaired.promise = Some(promise),
        Finding::StaleHeader { end, fields } => {
            repaired.source = copy(&repaired.source, std::iter::once(0..end))?;
            for (offset, field) in fields {
                repaired.source.file()?.write_all_at(&field, offset)?;
            }
        }
        Finding::Damaged(parts) => {
            repaired.source = copy(&repaired.source, parts)?;
            repaired.damaged = true;
        }
    }
    Ok(repaired)
}

fn copy(source: &Source, parts: impl IntoIterator<Item = Range<u64>>) -> io::Result<Source> {
    let mut copy = Source::temporary()?;
    copy.name.clone_from(&source.name);
    let (mut from, mut to) = (source.file()?, copy.file()?);
    for part in parts {
        from.seek(SeekFrom::Start(part.start))?;
        io::copy(&mut (&mut from).take(part.end - part.start), &mut to)?;
    }
    Ok(copy)
}
