//! Reads speech whose language is known, and gives up where the result is not to be trusted.

use std::path::Path;

use ieum_core::Language;
use ieum_networks::parakeet::{MAX_SAMPLES, Weights};

use super::{
    boosting::boost,
    languages::is_written_in,
    sentences::segments,
    words::{confidence, words},
};
use crate::{
    MAX_STEP, Request, Segment, SpeechError, engines::whisper::decoder::normalised,
    models::parakeet::ParakeetFile,
};

/// Below this, the speech may be in another language after all, or no speech. The Korean that was
/// tried came to -0.4 at most.
const LEAST_CONFIDENCE: f32 = -0.3;

const _: () = assert!(MAX_STEP.0 as usize <= MAX_SAMPLES, "Parakeet has to hear a whole window");

/// Parakeet in memory. Any number of threads can share it.
pub struct Reader {
    weights: Weights,
    spellings: Vec<String>,
}

impl Reader {
    pub fn load(path: &Path) -> Result<Self, SpeechError> {
        let ParakeetFile { spellings, tensors } = ParakeetFile::open(path)?;
        Ok(Self { weights: Weights::load(&|name, values| tensors.read(name, values))?, spellings })
    }

    /// `None` leaves the audio to Whisper, which has guards for noise and can name a laugh.
    pub fn read(&self, request: &Request, language: Language) -> Option<Vec<Segment>> {
        let encoded = self.weights.encode(&normalised(&request.audio));
        let emissions = encoded.read();
        let tokens = emissions.iter().map(|it| (it.token, it.range.clone(), it.log_chance));
        let mut words = words(&self.spellings, tokens);
        let is_trusted = confidence(&words) >= LEAST_CONFIDENCE
            && words.iter().all(|word| is_written_in(language, &word.text));
        if !is_trusted {
            return None;
        }
        boost(&encoded, &self.spellings, &emissions, &mut words, &request.vocabulary);
        let segments = segments(&words, &request.voice(), request.audio.len());
        (!segments.is_empty()).then_some(segments)
    }
}
