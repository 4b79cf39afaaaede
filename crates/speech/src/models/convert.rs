//! Converts a folder of safetensors into an 8-bit ggml file.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
};

use half::f16;
use ieum_networks::{
    kernels::{Q8_BLOCK, Storage, math},
    mel,
    whisper::BINS,
};
use serde::{Deserialize, de::DeserializeOwned};

use super::{
    ggml::{MAGIC, type_number},
    weights::Safetensors,
};
use crate::SpeechError;

pub const CONFIG: &str = "config.json";
pub const VOCABULARY: &str = "vocab.json";
/// Holds the vocabulary too, and is all that newer releases of Transformers save.
pub const TOKENIZER: &str = "tokenizer.json";
pub const WEIGHTS: &str = "model.safetensors";

/// Quantisation version 2, mostly q8_0.
const FILE_TYPE: usize = 2007;

/// From the names that Transformers gives tensors to OpenAI's own, applied in order.
const RENAMES: [(&str, &str); 16] = [
    ("encoder.layer_norm", "encoder.ln_post"),
    ("decoder.layer_norm", "decoder.ln"),
    ("embed_positions.weight", "positional_embedding"),
    ("embed_tokens", "token_embedding"),
    ("layers", "blocks"),
    ("self_attn_layer_norm", "attn_ln"),
    ("encoder_attn_layer_norm", "cross_attn_ln"),
    ("final_layer_norm", "mlp_ln"),
    ("self_attn", "attn"),
    ("encoder_attn", "cross_attn"),
    ("q_proj", "query"),
    ("k_proj", "key"),
    ("v_proj", "value"),
    ("out_proj", "out"),
    ("fc1", "mlp.0"),
    ("fc2", "mlp.2"),
];

#[derive(Deserialize)]
struct Config {
    vocab_size: u16,
    max_source_positions: u16,
    max_target_positions: u16,
    d_model: u16,
    encoder_attention_heads: u8,
    encoder_layers: u8,
    decoder_attention_heads: u8,
    decoder_layers: u8,
    num_mel_bins: u8,
}

#[derive(Deserialize)]
struct Tokenizer {
    model: Pieces,
}

#[derive(Deserialize)]
struct Pieces {
    vocab: HashMap<String, usize>,
}

pub fn convert(
    folder: &Path,
    target: &Path,
    progress: &mut dyn FnMut(f64),
) -> Result<(), SpeechError> {
    let config: Config = read_json(&folder.join(CONFIG))?;
    let vocabulary = read_vocabulary(folder)?;
    let weights = folder.join(WEIGHTS);
    let file = Safetensors::open(&weights)?;
    // This leaves out `proj_out`, which is the token embedding again.
    let mut tensors = Vec::from_iter(file.index.tensors());
    tensors.retain(|(name, _)| name.starts_with("model."));
    tensors.sort_by(|a, b| a.0.cmp(&b.0));
    if file.index.info("model.encoder.conv1.weight").is_none() {
        return Err(bad(&weights, "it has no Whisper encoder"));
    }

    let mut out = BufWriter::new(File::create(target).map_err(SpeechError::at(target))?);
    write_header(&mut out, &config, &vocabulary).map_err(SpeechError::at(target))?;
    for (index, (name, tensor)) in tensors.iter().enumerate() {
        let values = file.floats(tensor)?;
        let name = RENAMES
            .iter()
            .fold(name.replacen("model.", "", 1), |name, (from, to)| name.replace(from, to));
        write_tensor(&mut out, &name, &tensor.shape, &values).map_err(SpeechError::at(target))?;
        progress((index + 1) as f64 / tensors.len() as f64);
    }
    out.flush().and_then(|()| out.get_ref().sync_all()).map_err(SpeechError::at(target))
}

/// The bytes of each text token, in the order of their ids.
fn read_vocabulary(folder: &Path) -> Result<Vec<Vec<u8>>, SpeechError> {
    // GPT-2's spelling: a printable byte stands for itself, and the others count up from U+0100.
    let (printable, others): (Vec<u8>, Vec<u8>) =
        (0..=u8::MAX).partition(|byte| matches!(byte, b'!'..=b'~' | 0xA1..=0xAC | 0xAE..));
    let bytes: HashMap<char, u8> = (printable.into_iter().map(|byte| (char::from(byte), byte)))
        .chain(('\u{100}'..).zip(others))
        .collect();

    let is_alone = folder.join(VOCABULARY).exists();
    let path = &folder.join(if is_alone { VOCABULARY } else { TOKENIZER });
    let mut tokens =
        Vec::from_iter(if is_alone { read_json(path)? } else { read_tokenizer(path)? });
    tokens.sort_by_key(|&(_, id)| id);
    let decoded = tokens.iter().map(|(token, _)| token.chars().map(|c| bytes.get(&c).copied()));
    let decoded: Option<_> = decoded.map(Iterator::collect).collect();
    decoded.ok_or_else(|| bad(path, "its tokens are not byte-level"))
}

fn write_header(out: &mut impl Write, config: &Config, vocabulary: &[Vec<u8>]) -> io::Result<()> {
    let bands = config.num_mel_bins.into();
    write_sizes(out, [MAGIC, config.vocab_size.into()])?;
    for (positions, heads, layers) in [
        (config.max_source_positions, config.encoder_attention_heads, config.encoder_layers),
        (config.max_target_positions, config.decoder_attention_heads, config.decoder_layers),
    ] {
        write_sizes(out, [positions.into(), config.d_model.into(), heads.into(), layers.into()])?;
    }
    write_sizes(out, [bands, FILE_TYPE, bands, BINS])?;
    out.write_all(&to_f32(&mel::filters(bands, BINS)))?;
    write_sizes(out, [vocabulary.len()])?;
    vocabulary.iter().try_for_each(|token| write_word(out, token))
}

pub fn write_word(out: &mut impl Write, word: &[u8]) -> io::Result<()> {
    write_sizes(out, [word.len()])?;
    out.write_all(word)
}

/// whisper.cpp's loader fixes each tensor's type and shape; this follows it.
fn write_tensor(out: &mut impl Write, name: &str, shape: &[usize], data: &[f32]) -> io::Result<()> {
    let (shape, storage, bytes) = match *shape {
        [rows] if name.contains("conv") => (&[rows, 1][..], Storage::F32, to_f32(data)),
        [_, _, _] => (shape, Storage::F16, to_f16(data)),
        [_, columns] if columns > 0 && columns % Q8_BLOCK == 0 && !name.contains("positional") => {
            (shape, Storage::Q8, to_q8(data, columns))
        }
        _ => (shape, Storage::F32, to_f32(data)),
    };
    write_stored(out, name, shape, storage, &bytes)
}

pub fn write_stored(
    out: &mut impl Write,
    name: &str,
    shape: &[usize],
    storage: Storage,
    bytes: &[u8],
) -> io::Result<()> {
    write_sizes(out, [shape.len(), name.len(), type_number(storage)])?;
    write_sizes(out, shape.iter().rev().copied())?;
    out.write_all(name.as_bytes())?;
    out.write_all(bytes)
}

pub fn write_sizes(out: &mut impl Write, sizes: impl IntoIterator<Item = usize>) -> io::Result<()> {
    sizes.into_iter().try_for_each(|size| out.write_all(&(size as u32).to_le_bytes()))
}

pub fn to_f32(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn to_f16(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|&value| f16::from_f32_const(value).to_le_bytes()).collect()
}

/// The blocks of each `run` of values get one scale. For Whisper that is a row, which is how its
/// decoder holds them.
pub fn to_q8(values: &[f32], run: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(values.len() / Q8_BLOCK * (2 + Q8_BLOCK));
    for run in values.chunks_exact(run) {
        let scale = f16::from_f32_const(math::max(run, f32::abs) / 127.0);
        let factor = 1.0 / (scale.to_f32_const() + f32::MIN_POSITIVE);
        for block in run.chunks_exact(Q8_BLOCK) {
            bytes.extend(scale.to_le_bytes());
            bytes.extend(
                block.iter().map(|it| math::round((it * factor).clamp(-127.0, 127.0)) as u8),
            );
        }
    }
    bytes
}

/// The id of each token of a `tokenizer.json`, less the markers that were added to it.
pub fn read_tokenizer(path: &Path) -> Result<HashMap<String, usize>, SpeechError> {
    Ok(read_json::<Tokenizer>(path)?.model.vocab)
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, SpeechError> {
    let bytes = fs::read(path).map_err(SpeechError::at(path))?;
    serde_json::from_slice(&bytes).map_err(|error| bad(path, error))
}

fn bad(path: &Path, reason: impl ToString) -> SpeechError {
    SpeechError::BadModel { path: path.into(), reason: reason.to_string() }
}
