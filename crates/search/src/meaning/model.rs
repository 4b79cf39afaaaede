//! paraphrase-multilingual-MiniLM-L12-v2: its files, and from a text to its vectors.

use std::{
    fs::File,
    io,
    os::unix::fs::FileExt,
    path::{Path, PathBuf},
};

use ieum_models::{Hub, HubFile, ModelError, check_copy, fetch, in_background};
use ieum_networks::{
    kernels::{Storage, Tensor, math},
    sentence::{Encoder, WIDTH},
};
use memmap2::Mmap;
use safetensors::SafeTensors;

use super::{Embedded, Meaning, Probe, signs, tokens::Tokenizer};
use crate::{
    passages::Passage,
    question::Question,
    words::{Word, is_among, words_of},
};

const WEIGHTS: HubFile = HubFile {
    repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    path: "model.safetensors",
    sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    bytes: 470_641_600,
};
const TOKENIZER: HubFile = HubFile {
    path: "tokenizer.json",
    sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    bytes: 9_081_518,
    ..WEIGHTS
};
const TABLE: &str = "embeddings.word_embeddings.weight";
/// The tokens that begin and end a text.
const START: u32 = 0;
const END: u32 = 2;
/// Above any passage of speech. The rest of a long note is found by its words alone.
const MAX_TOKENS: usize = 256;
const MAX_QUESTION_TOKENS: usize = 48;

/// The model never read these, and they blur what it makes of the rest.
const FILLERS: &str = "um uh er erm ah eh oh hm hmm mm mm-hmm uh-huh 어 음 아 으 흠 엄";
const SMALL_TALK: &str = "네 그렇죠 그러니까 그게 좀 그런 것 같은데 저희가 하면 되죠";
/// To the model, gibberish is small talk. A question that is this much like it has no meaning.
const GIBBERISH: f32 = 0.7;

/// Why the sentence model cannot be had or used.
#[derive(Debug, thiserror::Error)]
pub enum SentenceError {
    #[error(transparent)]
    File(#[from] ModelError),
    #[error("the sentence model cannot be loaded: {0}")]
    Load(String),
    #[error("the sentence model's file cannot be read: {0}")]
    Read(#[from] io::Error),
}

/// Any number of threads can share it. Its methods block.
pub struct SentenceModel {
    tokenizer: Tokenizer,
    encoder: Encoder,
    /// The table of 250,000 tokens stays in the file, from which each token's row is read.
    file: File,
    table_start: usize,
    small_talk: Vec<u8>,
}

/// A text's vectors.
struct Encoded {
    mean: Vec<f32>,
    /// Those of the tokens that were asked for.
    tokens: Vec<Vec<f32>>,
}

impl SentenceModel {
    /// On Hugging Face. A folder has them under the same names.
    pub const FILES: [&HubFile; 2] = [&WEIGHTS, &TOKENIZER];

    /// From a folder that has the two files, or else from the cache or the hub. `progress` gets the
    /// percentage of a download.
    pub async fn prepare(
        folder: Option<PathBuf>,
        progress: impl Fn(u8) + Send + Sync + 'static,
    ) -> Result<Self, SentenceError> {
        let Some(folder) = folder else {
            let tokenizer = fetch(Hub::hugging_face(), &TOKENIZER, |_| ()).await?;
            let weights = fetch(Hub::hugging_face(), &WEIGHTS, progress).await?;
            return in_background(|_| (), move |_| Self::load(&tokenizer, &weights)).await;
        };
        let load = move |_: &mut dyn FnMut(f64)| {
            let [tokenizer, weights] = [TOKENIZER, WEIGHTS].map(|file| folder.join(file.path));
            check_copy(&TOKENIZER, &tokenizer)?;
            check_copy(&WEIGHTS, &weights)?;
            Self::load(&tokenizer, &weights)
        };
        in_background(|_| (), load).await
    }

    /// The vector of a whole text, as the model's makers define it.
    pub fn vector(&self, text: &str) -> Result<Vec<f32>, SentenceError> {
        Ok(self.encode(text, |_| false)?.mean)
    }

    pub fn embed(&self, passage: &Passage) -> Result<Embedded, SentenceError> {
        let Encoded { mean, tokens } = self.encode(&passage.text(), |word| !word.is_empty())?;
        Ok(Embedded {
            gist: signs(&mean),
            tokens: tokens.iter().flat_map(|it| signs(it)).collect(),
        })
    }

    /// None if it means nothing to the model.
    pub fn understand(&self, question: &Question) -> Result<Option<Meaning>, SentenceError> {
        let Encoded { mean, tokens } = self.encode(&question.text, Word::is_subject)?;
        let tokens =
            Vec::from_iter(tokens.iter().take(MAX_QUESTION_TOKENS).map(|it| Probe::of(it)));
        let meaning = Meaning { gist: Probe::of(&mean), tokens };
        let matches = meaning.best_matches(&self.small_talk);
        Ok((matches.iter().sum::<f32>() < GIBBERISH * matches.len() as f32).then_some(meaning))
    }

    fn load(tokenizer: &Path, weights: &Path) -> Result<Self, SentenceError> {
        let failed = |error: &dyn ToString| SentenceError::Load(error.to_string());
        let file = File::open(weights)?;
        // SAFETY: it is mapped only while it is loaded, and the cache replaces a file by renaming.
        let whole = unsafe { Mmap::map(&file) }?;
        let tensors = SafeTensors::deserialize(&whole).map_err(|it| failed(&it))?;
        let tensor = |name: &str| {
            Some(Tensor {
                storage: Storage::F32,
                bytes: tensors.tensor(name).ok()?.data().to_vec(),
            })
        };
        let table = tensors.tensor(TABLE).map_err(|it| failed(&it))?.data().as_ptr();
        let mut model = Self {
            tokenizer: Tokenizer::read(tokenizer).map_err(|it| failed(&it))?,
            encoder: Encoder::load(&tensor).map_err(|it| failed(&it))?,
            file,
            table_start: table.addr() - whole.as_ptr().addr(),
            small_talk: Vec::new(),
        };
        let small_talk = model.encode(SMALL_TALK, |_| true)?.tokens;
        model.small_talk = small_talk.iter().flat_map(|it| signs(it)).collect();
        Ok(model)
    }

    /// No token spans a space, so each word is split by itself, and its tokens are known.
    fn encode(&self, text: &str, is_wanted: impl Fn(&Word) -> bool) -> io::Result<Encoded> {
        let is_filler =
            |word: &&str| is_among(FILLERS, word.to_lowercase().trim_matches(['.', ',']));
        let mut tokens = vec![(START, false)];
        for word in text.split_whitespace().filter(|word| !is_filler(word)).take(MAX_TOKENS) {
            let is_wanted = words_of(word).iter().any(&is_wanted);
            tokens.extend(
                self.tokenizer.split(word).iter().map(|it| (it.id, is_wanted && it.is_word)),
            );
        }
        tokens.truncate(MAX_TOKENS - 1);
        tokens.push((END, false));

        let (mut rows, mut row) = (Vec::new(), [0; 4 * WIDTH]);
        for &(id, _) in &tokens {
            let at = self.table_start + id as usize * row.len();
            self.file.read_exact_at(&mut row, at as u64)?;
            rows.extend(row.as_chunks().0.iter().copied().map(f32::from_le_bytes));
        }
        let rows = self.encoder.encode(rows);
        let (mut mean, share) = (vec![0.0; WIDTH], (tokens.len() as f32).recip());
        rows.chunks(WIDTH).for_each(|row| math::add(&mut mean, row, share));
        let wanted = rows.chunks(WIDTH).zip(tokens).filter(|(_, (_, is_wanted))| *is_wanted);
        Ok(Encoded { mean, tokens: wanted.map(|(row, _)| row.to_vec()).collect() })
    }
}
