//! Reads speech whose language is known, and gives up where the result is not to be trusted.

use std::path::Path;

use ieum_networks::parakeet::{MAX_SAMPLES, Weights};

use super::{
    boosting::boost,
    languages::is_written_in,
    sentences::segments,
    words::{confidence, words},
};
use crate::{
    MAX_STEP, Request, Segment, SpeechError,
    engines::{
        pool::{Decoders, Pool},
        whisper::decoder::normalised,
    },
    models::parakeet::ParakeetFile,
};

/// Below this, the speech may be in another language after all, or no speech. The Korean that was
/// tried came to -0.4 at most.
const LEAST_CONFIDENCE: f32 = -0.3;

const _: () = assert!(MAX_STEP.0 as usize <= MAX_SAMPLES, "Parakeet has to hear a whole window");

/// A request's `language` is that of all its speech. `None` leaves the audio to Whisper, which has
/// guards for noise and can name a laugh.
pub type Readers = Pool<Request, Option<Vec<Segment>>>;

/// Reads the weights, which blocks.
pub fn readers(path: &Path, decoders: Decoders) -> Result<Readers, SpeechError> {
    Pool::start("parakeet", decoders, Reader::load(path)?, |reader, jobs| {
        jobs.serve(|| Ok(()), |(), request| Ok(reader.read(request)));
    })
}

struct Reader {
    weights: Weights,
    spellings: Vec<String>,
}

impl Reader {
    fn load(path: &Path) -> Result<Self, SpeechError> {
        let ParakeetFile { spellings, tensors } = ParakeetFile::open(path)?;
        Ok(Self { weights: Weights::load(&|name, values| tensors.read(name, values))?, spellings })
    }

    fn read(&self, request: &Request) -> Option<Vec<Segment>> {
        let language = request.language?;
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
