//! The engine that reads everything with one Whisper model.

use std::path::Path;

use async_trait::async_trait;
use ieum_core::AttemptId;

use super::{decoder::Decoder, network::Weights, tokens::Tokens};
use crate::{Engine, Request, SpeechError, Status, engines::pool::Pool, models::ggml::ModelFile};

/// The engine that runs Whisper in this process.
pub struct Whisper(Pool);

/// A Whisper model in memory. Any number of decoders can share it.
pub struct Loaded {
    weights: Weights,
    tokens: Tokens,
}

impl Whisper {
    /// Reads the weights, which blocks. A decoder takes its memory when it gets its first window.
    pub fn load(path: &Path, decoders: usize) -> Result<Self, SpeechError> {
        let pool = Pool::start("whisper", decoders, Loaded::read(path)?, |model, jobs| {
            jobs.serve(|| model.decoder(), Decoder::recognise);
        });
        pool.map(Self)
    }
}

impl Loaded {
    pub fn read(path: &Path) -> Result<Self, SpeechError> {
        let file = ModelFile::open(path)?;
        Ok(Self { weights: Weights::load(&file)?, tokens: Tokens::of(&file)? })
    }

    pub fn decoder(&self) -> Result<Decoder<'_>, SpeechError> {
        Decoder::new(&self.weights, &self.tokens)
    }
}

#[async_trait]
impl Engine for Whisper {
    async fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError> {
        self.0.submit(attempt, request)
    }

    async fn status(&self, attempt: AttemptId) -> Result<Status, SpeechError> {
        Ok(self.0.status(attempt).await)
    }
}
