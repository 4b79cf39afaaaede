//! A speech engine and a witness for the simulation's audio, which `web/simulation/src/sound.ts`
//! describes. The engine reads the words off its bits, and the witness goes by loudness alone.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
    sync::Mutex,
};

use async_trait::async_trait;
use ieum_core::{AttemptId, SAMPLE_RATE, Samples};
use ieum_server::Recogniser;
use ieum_speech::{Engine, Recognition, Request, Segment, SpeechError, Status, Turn, Witness};
use serde::Deserialize;
use tokio::sync::watch;

const MS: usize = SAMPLE_RATE as usize / 1000;
/// Skipped speech of this length may get one word for all of it.
const CLIPPED: usize = 3000 * MS;
/// Text is made up for silence of this length.
const TEMPTING: usize = 300 * MS;
/// The witness judges this much at once. So a cut halfway between two turns is on a millisecond.
const BLOCK: usize = 2 * MS;

/// How the engine and the witness behave during one run of the jobs.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Conduct {
    pub has_witness: bool,
    /// Skipped unless they are read again by themselves.
    missed: HashSet<Word>,
    /// Always skipped.
    lost: HashSet<Word>,
    clips: bool,
    invents: bool,
    words_per_row: usize,
    /// After this many readings the engine goes away, once the job in hand is done.
    readings: Option<usize>,
}

/// The press that heard it, and its number.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
struct Word(usize, u16);

pub struct Reader {
    conduct: Conduct,
    presence: watch::Sender<Recogniser>,
    read: Mutex<HashMap<AttemptId, Recognition>>,
    happenings: Mutex<Vec<&'static str>>,
}

pub struct Loudness;

impl Reader {
    pub fn new(conduct: Conduct, presence: watch::Sender<Recogniser>) -> Self {
        Self { conduct, presence, read: Mutex::default(), happenings: Mutex::default() }
    }

    /// What it really did, as the simulation's tally names it.
    pub fn happenings(&self) -> Vec<&'static str> {
        self.happenings.lock().unwrap().clone()
    }

    fn note(&self, what: &'static str) {
        self.happenings.lock().unwrap().push(what);
    }

    fn recognise(&self, Request { audio, all_voice, .. }: &Request) -> Vec<Segment> {
        let Conduct { missed, lost, clips, invents, words_per_row, .. } = &self.conduct;
        let skips = |word: &Word| lost.contains(word) || (!all_voice && missed.contains(word));
        let heard = words(audio);
        let mut segments = Vec::new();
        for run in heard.chunk_by(|(a, _), (b, _)| a.map(|a| skips(&a)) == b.map(|b| skips(&b))) {
            let range = extent(run);
            match run[0].0 {
                None if *invents && range.len() >= TEMPTING => {
                    self.note("text made up");
                    segments.push(segment(range, "zzz zzz".into()));
                }
                None => {}
                Some(word) if !skips(&word) => {
                    if *all_voice {
                        self.note("words read again");
                    }
                    let rows = run.chunks(*words_per_row);
                    segments.extend(rows.map(|row| segment(extent(row), spell(row))));
                }
                Some(_) if *clips && range.len() >= CLIPPED => {
                    self.note("one word for many");
                    segments.push(segment(range, spell(&run[..1])));
                }
                Some(_) => self.note("words skipped"),
            }
        }
        if segments.is_empty() && heard.iter().any(|(word, _)| word.is_some()) {
            self.note("empty answer");
        }
        segments
    }
}

#[async_trait]
impl Engine for Reader {
    async fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError> {
        let segments = self.recognise(&request);
        let mut read = self.read.lock().unwrap();
        read.insert(attempt, Recognition { segments, ..Recognition::default() });
        if self.conduct.readings == Some(read.len()) {
            self.note("engine away");
            self.presence.send_replace(Recogniser::Unavailable);
        }
        Ok(())
    }

    async fn status(&self, attempt: AttemptId) -> Result<Status, SpeechError> {
        Ok(self.read.lock().unwrap().get(&attempt).cloned().map_or(Status::Unknown, Status::Done))
    }
}

impl Witness for Loudness {
    fn turns(&self, audio: &[i16]) -> Result<Vec<Turn>, SpeechError> {
        let is_loud = |block: &[i16]| block.iter().any(|sample| sample.unsigned_abs() > 7);
        let loud = runs(audio, BLOCK, is_loud).into_iter().filter(|&(is_loud, _)| is_loud);
        // Who speaks is as good as random.
        Ok(loud.map(|(_, range)| Turn { speaker: (audio[range.start] & 1) as u8, range }).collect())
    }
}

/// Each word or silence, with its samples.
fn words(audio: &[i16]) -> Vec<(Option<Word>, Range<usize>)> {
    assert!(audio.len().is_multiple_of(MS), "the audio is cut within a millisecond");
    runs(audio, MS, |ms| {
        let number = ms.iter().rfold(0, |number, sample| number << 1 | (sample >> 2 & 1) as u16);
        let press = || ms[12..].iter().rfold(0, |press, sample| press << 2 | (sample & 3) as usize);
        (number != 0).then(|| Word(press(), number))
    })
}

/// Joins the blocks in a row that are judged alike.
fn runs<T: PartialEq>(
    audio: &[i16],
    block: usize,
    judge: impl Fn(&[i16]) -> T,
) -> Vec<(T, Range<usize>)> {
    let mut runs: Vec<(T, Range<usize>)> = Vec::new();
    for (index, samples) in audio.chunks(block).enumerate() {
        let (verdict, end) = (judge(samples), index * block + samples.len());
        match runs.last_mut() {
            Some((last, range)) if *last == verdict => range.end = end,
            _ => runs.push((verdict, index * block..end)),
        }
    }
    runs
}

fn extent(run: &[(Option<Word>, Range<usize>)]) -> Range<usize> {
    run[0].1.start..run[run.len() - 1].1.end
}

/// A word is its number in four letters. The full stops count the press, so that a row tells whose
/// it is, while two devices that heard the same still have the same words.
fn spell(run: &[(Option<Word>, Range<usize>)]) -> String {
    let words = Vec::from_iter(run.iter().filter_map(|(word, _)| *word));
    let letters = |&Word(_, number): &Word| {
        String::from_iter([12, 8, 4, 0].map(|bits| char::from(b'a' + (number >> bits & 15) as u8)))
    };
    Vec::from_iter(words.iter().map(letters)).join(" ") + &".".repeat(words[0].0)
}

fn segment(Range { start, end }: Range<usize>, text: String) -> Segment {
    Segment { start: Samples(start as i64), end: Samples(end as i64), text, sure: false }
}
