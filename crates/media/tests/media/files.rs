//! Making files, and measuring what comes out of them.

use std::{fs, io::Write, ops::Range};

use ieum_core::{Gap, Samples};
use ieum_media::{Input, MAX_FILE_LENGTH, MediaError, MediaFile, Source};
use ieum_testkit::sounds::{ffmpeg, run};

pub const SECOND: usize = 16_000;

pub struct Decoded {
    pub audio: Vec<i16>,
    /// In seconds.
    pub unrecorded: Vec<(Range<f64>, Gap)>,
}

/// The file that ffmpeg writes with these arguments, which are split at white space.
pub fn file(arguments: &str) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    run(ffmpeg().arg("-y").args(arguments.split_whitespace()).arg(file.path()));
    fs::read(file.path()).unwrap()
}

pub fn source(bytes: &[u8]) -> Source {
    let source = Source::temporary().unwrap();
    source.file().unwrap().write_all(bytes).unwrap();
    source
}

pub async fn decode(bytes: &[u8]) -> Decoded {
    try_decode(source(bytes), MAX_FILE_LENGTH).await.unwrap()
}

pub async fn try_decode(source: Source, longest: Samples) -> Result<Decoded, MediaError> {
    let (mut file, mut audio) = (MediaFile::read(source, longest).await?, Vec::new());
    assert_eq!(file.fill(&mut audio, 100 * SECOND).await?, Input::Ends);
    let seconds = |at: Samples| at.0 as f64 / SECOND as f64;
    let unrecorded = file.unrecorded().iter();
    let unrecorded =
        unrecorded.map(|it| (seconds(it.range.start)..seconds(it.range.end), it.cause));
    Ok(Decoded { audio, unrecorded: unrecorded.collect() })
}

impl Decoded {
    pub fn seconds(&self) -> f64 {
        self.audio.len() as f64 / SECOND as f64
    }

    /// The amplitude of a tone, from 0 to 1, in the quarter second from `at`.
    pub fn tone(&self, hertz: f64, at: f64) -> f64 {
        let samples = &self.audio[(at * SECOND as f64) as usize..][..SECOND / 4];
        let step = hertz * std::f64::consts::TAU / SECOND as f64;
        let along = |wave: fn(f64) -> f64| -> f64 {
            (0..).zip(samples).map(|(n, &it)| f64::from(it) * wave(step * f64::from(n))).sum()
        };
        along(f64::sin).hypot(along(f64::cos)) * 2.0 / samples.len() as f64 / 32768.0
    }

    #[track_caller]
    pub fn assert_whole(&self, seconds: f64, name: &str) {
        assert!((self.seconds() - seconds).abs() < 0.2, "{name}: {} s", self.seconds());
        assert_eq!(self.unrecorded, [], "{name}");
    }
}
