//! Reads a model in whisper.cpp's file format, which is also that of the cache.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufReader, Read, Seek},
    os::unix::fs::FileExt,
    path::{Path, PathBuf},
};

use ieum_networks::{
    kernels::{Storage, Tensor},
    whisper::{AUDIO_POSITIONS, Sizes, TEXT_POSITIONS, TensorSource},
};

use crate::SpeechError;

pub const MAGIC: usize = 0x6767_6d6c;

/// ggml's number for each way to store a tensor.
pub fn type_number(storage: Storage) -> usize {
    match storage {
        Storage::F32 => 0,
        Storage::F16 => 1,
        Storage::Q8 => 8,
    }
}

/// An open model: its sizes, its tokens, and where each tensor lies in the file.
pub struct ModelFile {
    pub path: PathBuf,
    pub sizes: Sizes,
    /// The bytes of each token that the file spells.
    pub spellings: Vec<Vec<u8>>,
    tensors: Tensors,
}

/// The tensors that a file ends with.
pub struct Tensors {
    path: PathBuf,
    file: File,
    places: HashMap<Vec<u8>, Place>,
}

struct Place {
    storage: Storage,
    values: usize,
    offset: u64,
}

impl ModelFile {
    pub fn open(path: &Path) -> Result<Self, SpeechError> {
        let file = File::open(path).map_err(SpeechError::at(path))?;
        Self::read_index(path, BufReader::new(file)).map_err(|error| unreadable(path, &error))
    }

    fn read_index(path: &Path, mut input: BufReader<File>) -> io::Result<Self> {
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

        let sizes = Sizes { tokens, width, bands, encoder_layers, decoder_layers };
        Ok(Self { path: path.into(), sizes, spellings, tensors: Tensors::read_index(path, input)? })
    }
}

impl TensorSource for ModelFile {
    type Error = SpeechError;

    fn sizes(&self) -> &Sizes {
        &self.sizes
    }

    fn tensor(&self, name: &str, values: usize) -> Result<Tensor, SpeechError> {
        self.tensors.read(name, values)
    }
}

impl Tensors {
    /// `input` is at the first of them.
    pub fn read_index(path: &Path, mut input: BufReader<File>) -> io::Result<Self> {
        let (length, mut places) = (input.get_ref().metadata()?.len(), HashMap::new());
        while input.stream_position()? != length {
            let [dimensions, name_length, number] = numbers(&mut input)?;
            let known = [Storage::F32, Storage::F16, Storage::Q8];
            let storage = known.into_iter().find(|&it| type_number(it) == number);
            let storage =
                storage.ok_or(io::Error::other("its weights are not f32, f16 or q8_0"))?;
            let values = (0..dimensions.min(4)).try_fold(1, |values: usize, _| {
                numbers(&mut input).map(|[size]| values.saturating_mul(size).min(1 << 40))
            })?;
            let name = word(&mut input, name_length)?;
            places.insert(name, Place { storage, values, offset: input.stream_position()? });
            input.seek_relative(storage.bytes(values) as i64)?;
        }
        Ok(Self { path: path.into(), file: input.into_inner(), places })
    }

    /// Fails unless there is such a tensor, with exactly this many `values`.
    pub fn read(&self, name: &str, values: usize) -> Result<Tensor, SpeechError> {
        let place = self.places.get(name.as_bytes()).filter(|place| place.values == values);
        let &Place { storage, offset, .. } =
            place.ok_or_else(|| bad(&self.path, &format!("it lacks a fitting {name}")))?;
        let mut bytes = vec![0; storage.bytes(values)];
        self.file.read_exact_at(&mut bytes, offset).map_err(SpeechError::at(&self.path))?;
        Ok(Tensor { storage, bytes })
    }
}

pub fn numbers<const N: usize>(input: &mut impl Read) -> io::Result<[usize; N]> {
    let mut bytes = [[0; 4]; N];
    input.read_exact(bytes.as_flattened_mut())?;
    Ok(bytes.map(|bytes| u32::from_le_bytes(bytes) as usize))
}

/// A token or a name.
pub fn word(input: &mut impl Read, length: usize) -> io::Result<Vec<u8>> {
    if length > 1024 {
        return Err(io::Error::other("it is damaged"));
    }
    let mut bytes = vec![0; length];
    input.read_exact(&mut bytes).map(|()| bytes)
}

pub fn unreadable(path: &Path, error: &io::Error) -> SpeechError {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => bad(path, "it is cut short"),
        _ => bad(path, &error.to_string()),
    }
}

pub fn bad(path: &Path, reason: &str) -> SpeechError {
    SpeechError::BadModel { path: path.into(), reason: reason.into() }
}
