//! A Whisper model at work: as decoders that read, or that only say which language they hear.

use std::path::Path;

use super::{decoder::Decoder, languages::Verdict, network::Weights, tokens::Tokens};
use crate::{
    Recognition, Request, SpeechError,
    engines::pool::{Decoders, Pool},
    models::ggml::ModelFile,
};

pub type Readers = Pool<Request, Recognition>;
pub type Judges = Pool<Request, Vec<Verdict>>;

/// Reads the weights, which blocks. A decoder takes its memory when it gets its first window.
pub fn readers(path: &Path, decoders: Decoders) -> Result<Readers, SpeechError> {
    Pool::start("whisper", decoders, read(path)?, |(weights, tokens), jobs| {
        jobs.serve(|| Decoder::new(weights, tokens), Decoder::recognise);
    })
}

pub fn judges(path: &Path, decoders: Decoders) -> Result<Judges, SpeechError> {
    Pool::start("languages", decoders, read(path)?, |(weights, tokens), jobs| {
        jobs.serve(|| Decoder::new(weights, tokens), Decoder::judge);
    })
}

fn read(path: &Path) -> Result<(Weights, Tokens), SpeechError> {
    let file = ModelFile::open(path)?;
    Ok((Weights::load(&file)?, Tokens::of(&file)?))
}
