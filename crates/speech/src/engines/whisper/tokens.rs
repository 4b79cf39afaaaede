//! What a model's tokens stand for.

use std::collections::HashMap;

use ieum_core::Language;
use ieum_networks::{
    kernels::math,
    whisper::{AUDIO_POSITIONS, Token},
};
use multiversion::multiversion;

use crate::{
    SpeechError,
    models::ggml::{self, ModelFile},
};

/// Whisper's languages in the order of their tokens, with the names that its services report.
const LANGUAGES: &str = "\
    en=english, zh=chinese, de=german, es=spanish, ru=russian, ko=korean, fr=french, \
    ja=japanese, pt=portuguese, tr=turkish, pl=polish, ca=catalan, nl=dutch, ar=arabic, \
    sv=swedish, it=italian, id=indonesian, hi=hindi, fi=finnish, vi=vietnamese, he=hebrew, \
    uk=ukrainian, el=greek, ms=malay, cs=czech, ro=romanian, da=danish, hu=hungarian, ta=tamil, \
    no=norwegian, th=thai, ur=urdu, hr=croatian, bg=bulgarian, lt=lithuanian, la=latin, \
    mi=maori, ml=malayalam, cy=welsh, sk=slovak, te=telugu, fa=persian, lv=latvian, bn=bengali, \
    sr=serbian, az=azerbaijani, sl=slovenian, kn=kannada, et=estonian, mk=macedonian, br=breton, \
    eu=basque, is=icelandic, hy=armenian, ne=nepali, mn=mongolian, bs=bosnian, kk=kazakh, \
    sq=albanian, sw=swahili, gl=galician, mr=marathi, pa=punjabi, si=sinhala, km=khmer, \
    sn=shona, yo=yoruba, so=somali, af=afrikaans, oc=occitan, ka=georgian, be=belarusian, \
    tg=tajik, sd=sindhi, gu=gujarati, am=amharic, yi=yiddish, lo=lao, uz=uzbek, fo=faroese, \
    ht=haitian creole, ps=pashto, tk=turkmen, nn=nynorsk, mt=maltese, sa=sanskrit, \
    lb=luxembourgish, my=myanmar, bo=tibetan, tl=tagalog, mg=malagasy, as=assamese, tt=tatar, \
    haw=hawaiian, ln=lingala, ha=hausa, ba=bashkir, jw=javanese, su=sundanese";
/// The number of tokens in a model that knows only English. The others have one more text token.
const ENGLISH_ONLY: usize = 51_864;

/// A model's tokens: first text, then `end`, other markers, and from `first_time` on times.
#[derive(Default)]
pub struct Tokens {
    /// Each text token's bytes. A character may be spread over several tokens.
    pub text: Vec<Vec<u8>>,
    pub by_text: HashMap<Vec<u8>, Token>,
    /// Text tokens that describe a sound instead of spelling speech, as in "(wind)" or "♪".
    pub annotations: Vec<Token>,
    /// Empty for a model that knows only English.
    pub languages: Vec<(Language, Token)>,
    pub start: Token,
    pub end: Token,
    pub transcribe: Token,
    /// Comes before text that was said earlier.
    pub earlier: Token,
    pub no_speech: Token,
    /// Asks for text without times.
    pub no_times: Token,
    pub first_time: Token,
}

impl Tokens {
    pub fn of(file: &ModelFile) -> Result<Self, SpeechError> {
        let multilingual = file.sizes.tokens > ENGLISH_ONLY;
        let end = 50_256 + usize::from(multilingual);
        let first_time = file.sizes.tokens - (AUDIO_POSITIONS + 1);
        let text = file.spellings.get(..end);
        let text = text.ok_or_else(|| ggml::bad(&file.path, "it lacks some of its tokens"))?;
        let languages = languages().map(|(language, _)| language).zip(end + 2..);
        Ok(Self {
            text: text.to_vec(),
            by_text: text.iter().cloned().zip(0..).collect(),
            annotations: (0..end).filter(|&token| is_annotation(&text[token])).collect(),
            languages: languages.filter(|_| multilingual).collect(),
            start: end + 1,
            end,
            transcribe: first_time - 5,
            earlier: first_time - 3,
            no_speech: first_time - 2,
            no_times: first_time - 1,
            first_time,
        })
    }

    /// As the model would write it: each word's bytes are joined, the commonest pair first.
    pub fn spell(&self, text: &str) -> Vec<Token> {
        let spell_word = |word: &str| {
            let mut parts = Vec::from_iter(format!(" {word}").bytes().map(|byte| vec![byte]));
            let joined = |pair: &[Vec<u8>]| self.by_text.get(&pair.concat()).copied();
            while let Some((token, at)) =
                parts.windows(2).zip(0..).filter_map(|(pair, at)| Some((joined(pair)?, at))).min()
            {
                parts.splice(at..at + 2, [self.text[token].clone()]);
            }
            parts.into_iter().filter_map(|part| self.by_text.get(&part).copied())
        };
        text.split_whitespace().flat_map(spell_word).collect()
    }
}

/// Each with its name in English.
pub fn languages() -> impl Iterator<Item = (Language, &'static str)> {
    LANGUAGES.split(", ").map(|entry| {
        let (code, name) = entry.split_once('=').expect("an entry has a name");
        (code.parse().expect("the code is a language"), name)
    })
}

fn is_annotation(token: &[u8]) -> bool {
    // Music notes start with these two bytes, which are also a token of their own.
    token.iter().any(|byte| b"()[]{}<>*_~|\\^`\n".contains(byte))
        || token.windows(2).any(|pair| pair == [0xE2, 0x99])
}

/// The logarithm of the sum of the probabilities that `logits` stand for.
#[multiversion(targets("x86_64+avx512bw+avx512vnni", "x86_64+avx2"))]
pub fn log_sum(logits: &[f32]) -> f32 {
    let max = math::max(logits, |logit| logit);
    max + math::sum(logits, |logit| math::exp(logit - max)).ln()
}
