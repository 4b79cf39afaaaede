//! Parakeet's files: NVIDIA's, pinned to those that Ieum was tested with, and the cache's.
//!
//! The cache's file has each token's spelling, and then the tensors as a ggml file has them.

use std::{
    fs::File,
    io::{self, BufReader, BufWriter, Write},
    path::Path,
};

use ieum_models::HubFile;
use ieum_networks::{
    kernels::{Q8_BLOCK, Storage},
    parakeet::BLANK,
};
use safetensors::Dtype;

use super::{
    convert::{read_tokenizer, to_f32, to_q8, write_sizes, write_stored, write_word},
    ggml::{Tensors, bad, numbers, unreadable, word},
    weights::Safetensors,
};
use crate::SpeechError;

pub const NAME: &str = "parakeet";
pub const REPOSITORY: &str = "nvidia/parakeet-tdt-0.6b-v3";
const REVISION: &str = "541d1f99c6b0c3cd0b11a95167540bb8edefd82b";
pub const TOKENIZER: HubFile = HubFile {
    repository: REPOSITORY,
    revision: REVISION,
    path: "tokenizer.json",
    sha256: "bd321b096832a3f270bd3b2a88823957920f1a5c5ada71114a26ea729d0cbe91",
    bytes: 1_159_960,
};
pub const WEIGHTS: HubFile = HubFile {
    repository: REPOSITORY,
    revision: REVISION,
    path: "model.safetensors",
    sha256: "3a2026366188c8c68598edbbff92f8d11590a08e0ae2e6775544e7b07d6a5e11",
    bytes: 2_508_311_120,
};
/// The cache's entry, and its SHA-256. A change to the conversion takes a new version.
pub const ENTRY: &str = "nvidia--parakeet-tdt-0.6b-v3.q8_0.v1.bin";
pub const CONVERTED_SHA256: &str =
    "0d4ed91f4d143727ff20fbec0d560405b41b9858aa74b8e0333e2f942de1c6de";

const MAGIC: usize = u32::from_le_bytes(*b"pkt1") as usize;

/// The cache's file, open.
pub struct ParakeetFile {
    /// Each token's text, with a space before it if it starts a word. Markers have none.
    pub spellings: Vec<String>,
    pub tensors: Tensors,
}

impl ParakeetFile {
    pub fn open(path: &Path) -> Result<Self, SpeechError> {
        let file = File::open(path).map_err(SpeechError::at(path))?;
        Self::read_index(path, BufReader::new(file)).map_err(|error| unreadable(path, &error))
    }

    fn read_index(path: &Path, mut input: BufReader<File>) -> io::Result<Self> {
        if numbers(&mut input)? != [MAGIC] {
            return Err(io::Error::other("it does not start as Ieum's file of Parakeet does"));
        }
        let spelling = |_| {
            let [length] = numbers(&mut input)?;
            String::from_utf8(word(&mut input, length)?).map_err(io::Error::other)
        };
        let spellings = (0..BLANK).map(spelling).collect::<Result<_, _>>()?;
        Ok(Self { spellings, tensors: Tensors::read_index(path, input)? })
    }
}

/// `folder` has the pinned files.
pub fn convert(
    folder: &Path,
    target: &Path,
    progress: &mut dyn FnMut(f64),
) -> Result<(), SpeechError> {
    let spellings = read_spellings(&folder.join(TOKENIZER.path))?;
    let path = folder.join(WEIGHTS.path);
    let file = Safetensors::open(&path)?;
    let mut tensors = Vec::from_iter(file.index.tensors());
    // The others only count the steps of training.
    tensors.retain(|(_, info)| info.dtype == Dtype::F32);
    tensors.sort_by_key(|(_, info)| info.data_offsets);

    let mut out = BufWriter::new(File::create(target).map_err(SpeechError::at(target))?);
    write_sizes(&mut out, [MAGIC])
        .and_then(|()| spellings.iter().try_for_each(|it| write_word(&mut out, it.as_bytes())))
        .map_err(SpeechError::at(target))?;
    for (done, (name, info)) in tensors.iter().enumerate() {
        let values = file.floats(info)?;
        write_tensor(&mut out, name, &info.shape, &values).map_err(SpeechError::at(target))?;
        progress((done + 1) as f64 / tensors.len() as f64);
    }
    out.flush().and_then(|()| out.get_ref().sync_all()).map_err(SpeechError::at(target))
}

fn read_spellings(path: &Path) -> Result<Vec<String>, SpeechError> {
    let mut spellings = vec![String::new(); BLANK];
    for (piece, token) in read_tokenizer(path)? {
        let spelling =
            spellings.get_mut(token).ok_or_else(|| bad(path, "it has too many tokens"))?;
        if !piece.starts_with('<') {
            *spelling = piece.replace('▁', " ");
        }
    }
    Ok(spellings)
}

/// Matrices get 8 bits, but for the few small ones that the audio goes through first. Each block has
/// its own scale, which loses little before the network rounds them in its own way.
fn write_tensor(
    out: &mut impl Write,
    name: &str,
    shape: &[usize],
    values: &[f32],
) -> io::Result<()> {
    let columns: usize = shape.iter().skip(1).product();
    if !columns.is_multiple_of(Q8_BLOCK) || name.contains("subsampling") || name.contains("bias") {
        return write_stored(out, name, shape, Storage::F32, &to_f32(values));
    }
    write_stored(out, name, shape, Storage::Q8, &to_q8(values, Q8_BLOCK))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use ieum_networks::parakeet::{FRAME, Weights};
    use ieum_testkit::sounds::{english, silence};
    use safetensors::tensor::TensorView;

    use super::*;
    use crate::{Model, prepare};

    /// The text is the one that Transformers' `ParakeetForTDT` gives.
    #[tokio::test]
    #[ignore = "needs large models: make test-models"]
    async fn the_real_network_writes_each_token_at_its_time() {
        let file = ParakeetFile::open(&prepare(&Model::PARAKEET, |_| ()).await.unwrap()).unwrap();
        let weights = Weights::load(&|name, values| file.tensors.read(name, values)).unwrap();
        let said = ["We will meet again on Friday morning.", "Please send the report to everyone."];
        let before = [english(said[0]), silence(1)].concat();
        let audio = before.iter().copied().chain(english(said[1]));
        let tokens =
            weights.encode(&Vec::from_iter(audio.map(|it| f32::from(it) / 32768.0))).read();

        let spelling = |token: usize| file.spellings[token].as_str();
        assert_eq!(
            String::from_iter(tokens.iter().map(|it| spelling(it.token))).trim(),
            said.join(" ")
        );
        let second = tokens.iter().find(|it| spelling(it.token).starts_with(" P")).unwrap();
        assert!(second.range.start.abs_diff(before.len()) <= 3 * FRAME, "{:?}", second.range);
        assert!(tokens.iter().map(|it| it.log_chance).sum::<f32>() > -0.1 * tokens.len() as f32);
    }

    #[test]
    fn a_conversion_reads_back_and_is_refused_once_it_is_cut_short() {
        let folder = tempfile::tempdir().unwrap();
        let vocabulary = r#"{"model": {"vocab": {"<unk>": 0, "▁schön": 1, "er": 2}}}"#;
        fs::write(folder.path().join(TOKENIZER.path), vocabulary).unwrap();
        let values = Vec::from_iter((0..64).map(|at| (at as f32).sin()));
        let bytes = Vec::from_iter(values.iter().flat_map(|value| value.to_le_bytes()));
        let tensor = |shape: &[usize]| TensorView::new(Dtype::F32, shape.into(), &bytes).unwrap();
        let tensors = [("conv.weight", tensor(&[2, 32, 1])), ("bias_u", tensor(&[2, 32]))];
        let weights = safetensors::serialize(tensors, None).unwrap();
        fs::write(folder.path().join(WEIGHTS.path), weights).unwrap();

        let target = folder.path().join(ENTRY);
        convert(folder.path(), &target, &mut |_| {}).unwrap();
        let file = ParakeetFile::open(&target).unwrap();
        assert_eq!(file.spellings[..3], ["", " schön", "er"]);
        for (name, error) in [("conv.weight", 0.005), ("bias_u", 0.0)] {
            let mut read = [0.0; 64];
            file.tensors.read(name, 64).unwrap().read(0, &mut read);
            assert!(read.iter().zip(&values).all(|(a, b)| (a - b).abs() <= error), "{name}");
        }

        let whole = fs::read(&target).unwrap();
        for length in [0, 100, whole.len() - 1] {
            fs::write(&target, &whole[..length]).unwrap();
            assert!(matches!(ParakeetFile::open(&target), Err(SpeechError::BadModel { .. })));
        }
    }
}
