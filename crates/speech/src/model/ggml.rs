//! Reads a model in whisper.cpp's file format, which is also that of the cache.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufReader, Read, Seek},
    os::unix::fs::FileExt,
    path::{Path, PathBuf},
};

use half::f16;

use crate::SpeechError;

pub const MAGIC: usize = 0x6767_6d6c;
/// Every Whisper hears 30 s, and writes up to this many tokens.
pub const AUDIO_POSITIONS: usize = 1500;
pub const TEXT_POSITIONS: usize = 448;
/// Quantised values share a scale in blocks of this many.
pub const BLOCK: usize = 32;

/// How a tensor's values are stored, by ggml's numbers.
#[derive(Clone, Copy)]
pub enum Kind {
    F32 = 0,
    F16 = 1,
    Q8 = 8,
}

pub struct ModelFile {
    pub path: PathBuf,
    pub sizes: Sizes,
    /// The bytes of each token that the file spells.
    pub spellings: Vec<Vec<u8>>,
    file: File,
    places: HashMap<Vec<u8>, Place>,
}

pub struct Sizes {
    pub tokens: usize,
    pub width: usize,
    pub bands: usize,
    pub encoder_layers: usize,
    pub decoder_layers: usize,
}

struct Place {
    kind: Kind,
    values: usize,
    offset: u64,
}

pub struct Tensor {
    kind: Kind,
    bytes: Vec<u8>,
}

impl ModelFile {
    pub fn open(path: &Path) -> Result<Self, SpeechError> {
        let file = File::open(path).map_err(SpeechError::at(path))?;
        Self::read_index(path, file).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => bad(path, "it is cut short"),
            _ => bad(path, &error.to_string()),
        })
    }

    /// Refuses a tensor that does not have this many `values`.
    pub fn tensor(&self, name: &str, values: usize) -> Result<Tensor, SpeechError> {
        let place = self.places.get(name.as_bytes()).filter(|place| place.values == values);
        let &Place { kind, offset, .. } =
            place.ok_or_else(|| bad(&self.path, &format!("it lacks a fitting {name}")))?;
        let mut bytes = vec![0; kind.bytes(values)];
        self.file.read_exact_at(&mut bytes, offset).map_err(SpeechError::at(&self.path))?;
        Ok(Tensor { kind, bytes })
    }

    pub fn floats(&self, name: &str, values: usize) -> Result<Vec<f32>, SpeechError> {
        let (tensor, mut floats) = (self.tensor(name, values)?, vec![0.0; values]);
        tensor.read(0, &mut floats);
        Ok(floats)
    }

    fn read_index(path: &Path, file: File) -> io::Result<Self> {
        let (length, mut input) = (file.metadata()?.len(), BufReader::new(&file));
        let [magic, tokens, audio, width, heads, encoder_layers] = numbers(&mut input)?;
        let [text, text_width, text_heads, decoder_layers, bands, _] = numbers(&mut input)?;
        let is_whisper = [magic, audio, text] == [MAGIC, AUDIO_POSITIONS, TEXT_POSITIONS]
            && [width, text_width, text_heads] == [64 * heads, width, heads]
            && (51_864..=51_866).contains(&tokens)
            && [heads, bands, decoder_layers].iter().all(|size| (1..=128).contains(size));
        if !is_whisper {
            return Err(io::Error::other("it does not start as a ggml file of Whisper does"));
        }
        let [filters, bins] = numbers(&mut input)?;
        input.seek_relative(4 * (filters.min(128) * bins.min(201)) as i64)?;
        let [count] = numbers(&mut input)?;
        let spelling = |_| numbers(&mut input).and_then(|[length]| word(&mut input, length));
        let spellings = (0..count.min(tokens)).map(spelling).collect::<Result<_, _>>()?;

        let mut places = HashMap::new();
        while input.stream_position()? != length {
            let [dimensions, name_length, kind] = numbers(&mut input)?;
            let kind = [Kind::F32, Kind::F16, Kind::Q8].into_iter().find(|&it| it as usize == kind);
            let kind = kind.ok_or(io::Error::other("its weights are not f32, f16 or q8_0"))?;
            let values = (0..dimensions.min(4)).try_fold(1, |values: usize, _| {
                numbers(&mut input).map(|[size]| values.saturating_mul(size).min(1 << 40))
            })?;
            let name = word(&mut input, name_length)?;
            places.insert(name, Place { kind, values, offset: input.stream_position()? });
            input.seek_relative(kind.bytes(values) as i64)?;
        }
        let sizes = Sizes { tokens, width, bands, encoder_layers, decoder_layers };
        Ok(Self { path: path.into(), sizes, spellings, file, places })
    }
}

impl Kind {
    fn bytes(self, values: usize) -> usize {
        match self {
            Self::F32 => 4 * values,
            Self::F16 => 2 * values,
            Self::Q8 => values / BLOCK * (2 + BLOCK),
        }
    }
}

impl Tensor {
    /// Fills `floats` with the values from `start` on, which is the start of a block.
    #[inline(always)]
    pub fn read(&self, start: usize, floats: &mut [f32]) {
        let bytes = &self.bytes[self.kind.bytes(start)..];
        match self.kind {
            Kind::F32 => {
                for (float, &bytes) in floats.iter_mut().zip(bytes.as_chunks().0) {
                    *float = f32::from_le_bytes(bytes);
                }
            }
            Kind::F16 => {
                for (float, &bytes) in floats.iter_mut().zip(bytes.as_chunks().0) {
                    *float = f16::from_le_bytes(bytes).to_f32_const();
                }
            }
            Kind::Q8 => {
                let blocks = bytes.as_chunks::<{ 2 + BLOCK }>().0;
                for (floats, block) in floats.as_chunks_mut::<BLOCK>().0.iter_mut().zip(blocks) {
                    let scale = f16::from_le_bytes([block[0], block[1]]).to_f32_const();
                    for (float, &byte) in floats.iter_mut().zip(&block[2..]) {
                        *float = f32::from(byte as i8) * scale;
                    }
                }
            }
        }
    }
}

fn numbers<const N: usize>(input: &mut impl Read) -> io::Result<[usize; N]> {
    let mut bytes = [[0; 4]; N];
    input.read_exact(bytes.as_flattened_mut())?;
    Ok(bytes.map(|bytes| u32::from_le_bytes(bytes) as usize))
}

/// A token or a name.
fn word(input: &mut impl Read, length: usize) -> io::Result<Vec<u8>> {
    if length > 1024 {
        return Err(io::Error::other("it is damaged"));
    }
    let mut bytes = vec![0; length];
    input.read_exact(&mut bytes).map(|()| bytes)
}

pub fn bad(path: &Path, reason: &str) -> SpeechError {
    SpeechError::BadModel { path: path.into(), reason: reason.into() }
}
