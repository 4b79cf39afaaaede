//! A whole file's sound as one stream, and the stretches in which it has none.

use std::{collections::VecDeque, ops::Range, path::Path};

use ieum_core::{Gap, Samples};
use rangemap::RangeSet;

use crate::{
    MAX_FILE_LENGTH, MediaError, Source, align,
    mixer::{Limiter, Mixer, STEP},
    probe::{Contents, End, probe},
    repair::{Repaired, repair},
    skipped::{self, Skip},
    track::{JITTER, Track},
};

/// In an undamaged file, shorter gaps count as silence: some codecs send nothing during a pause.
const SHORTEST_STALL: Samples = Samples::seconds(1);
/// The longest ones are reported, as a meeting's audio may be in only so many pieces.
const MAX_UNRECORDED: usize = 4_000;

/// Whether more audio may follow directly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Continues,
    Ends,
}

/// A stretch of a file's time for which it has no sound. [`MediaFile::fill`] gives zeros there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unrecorded {
    pub range: Range<Samples>,
    pub cause: Gap,
}

/// The mix of all of a file's tracks and channels, at the file's own time, decoded as it is read.
/// Dropping it stops ffmpeg.
#[derive(Debug)]
pub struct MediaFile {
    plan: Plan,
    pass: Pass,
}

/// What is learnt of a file before its sound is read.
#[derive(Debug)]
struct Plan {
    source: Source,
    contents: Contents,
    longest: Samples,
    skips: Vec<Skip>,
    damaged: bool,
    /// For each track.
    delays: Vec<Samples>,
}

/// One reading of the file, from its start.
#[derive(Debug)]
struct Pass {
    tracks: Vec<Track>,
    mixer: Mixer,
    limiter: Limiter,
    ready: VecDeque<i16>,
    /// The end of `ready`.
    position: Samples,
    /// Known once every track has ended.
    length: Option<Samples>,
    unrecorded: Vec<Unrecorded>,
}

impl MediaFile {
    /// The format is told from the content, not from the name.
    pub async fn open(path: &Path) -> Result<Self, MediaError> {
        Self::read(Source::at(path).await?, MAX_FILE_LENGTH).await
    }

    /// Sound after `longest` is an error. A damaged end is only cut off there.
    pub async fn read(source: Source, longest: Samples) -> Result<Self, MediaError> {
        let repaired = repair(source).await?;
        let contents = probe(&repaired).await?;
        let Repaired { source, damaged, .. } = repaired;
        if contents.length > Some(MAX_FILE_LENGTH) {
            return Err(MediaError::FileTooLong(source.name));
        }
        let skips = skipped::find(&source, &contents).await?;
        // These formats cannot have a gap by design, and ffmpeg passes over one without a word.
        let gapless = matches!(contents.format.as_str(), "flac" | "wv");
        let mut plan = Plan {
            damaged: damaged || gapless || !skips.is_empty(),
            delays: vec![Samples::ZERO; contents.tracks.len()],
            longest: longest.min(MAX_FILE_LENGTH),
            source,
            contents,
            skips,
        };
        if plan.delays.len() > 1 {
            plan.delays = align::delays(plan.start_tracks()?, plan.longest).await?;
        }
        Ok(Self { pass: Pass::start(&plan)?, plan })
    }

    /// Goes back to the start, to give the same samples again.
    pub fn rewind(self) -> Result<Self, MediaError> {
        drop(self.pass);
        Ok(Self { pass: Pass::start(&self.plan)?, plan: self.plan })
    }

    /// What the container says, which may be missing or a little off. Good for a progress bar.
    pub fn declared_length(&self) -> Option<Samples> {
        self.plan.contents.length
    }

    /// Appends to `audio` until it holds `length` samples or the file ends.
    pub async fn fill(&mut self, audio: &mut Vec<i16>, length: usize) -> Result<Input, MediaError> {
        while audio.len() < length {
            if self.pass.ready.is_empty() {
                self.pass.step(&self.plan).await?;
            }
            let count = self.pass.ready.len().min(length - audio.len());
            if count == 0 {
                return Ok(Input::Ends);
            }
            audio.extend(self.pass.ready.drain(..count));
        }
        Ok(Input::Continues)
    }

    /// In order. Whole once [`Self::fill`] has answered [`Input::Ends`], since only then is it known
    /// whether ffmpeg met damage.
    pub fn unrecorded(&self) -> &[Unrecorded] {
        &self.pass.unrecorded
    }
}

impl Plan {
    fn start_tracks(&self) -> Result<Vec<Track>, MediaError> {
        let start = |(number, &delay)| {
            Track::start(&self.source, &self.contents, number, &self.skips, delay)
        };
        self.delays.iter().enumerate().map(start).collect()
    }
}

impl Pass {
    fn start(plan: &Plan) -> Result<Self, MediaError> {
        Ok(Self {
            tracks: plan.start_tracks()?,
            mixer: Mixer::new(plan.delays.len()),
            limiter: Limiter::default(),
            ready: VecDeque::new(),
            position: Samples::ZERO,
            length: None,
            unrecorded: Vec::new(),
        })
    }

    /// Makes more samples ready, unless the file has ended.
    async fn step(&mut self, plan: &Plan) -> Result<(), MediaError> {
        let mut mixed = self.mix_tracks().await?;
        if self.tracks.iter().any(|track| track.end > plan.longest) {
            return Err(MediaError::FileTooLong(plan.source.name.clone()));
        }
        if mixed.is_empty() {
            let length = match self.length {
                Some(length) => length,
                None => self.conclude(plan)?,
            };
            self.length = Some(length);
            mixed = vec![0.0; ((length - self.position).0.max(0) as usize).min(STEP)];
        }
        self.position += Samples(mixed.len() as i64);
        self.ready.extend(mixed.into_iter().map(|value| self.limiter.sample(value)));
        Ok(())
    }

    async fn mix_tracks(&mut self) -> Result<Vec<f32>, MediaError> {
        if let [only] = self.tracks.as_mut_slice() {
            return only.step().await;
        }
        let count = self.tracks.len();
        let (mut frames, mut length) = (vec![0.0; STEP * count], 0);
        for (number, track) in self.tracks.iter_mut().enumerate() {
            let samples = track.step().await?;
            length = length.max(samples.len());
            for (frame, sample) in frames.chunks_exact_mut(count).zip(samples) {
                frame[number] = sample;
            }
        }
        frames.truncate(length * count);
        Ok(self.mixer.mix(frames))
    }

    /// Holds what the tracks gave against what the file promised, and returns its length.
    fn conclude(&mut self, plan: &Plan) -> Result<Samples, MediaError> {
        if self.position == Samples::ZERO {
            return Err(self.tracks[0].log.refusal(&plan.source));
        }
        let (mut length, mut damaged, mut heard) = (self.position, plan.damaged, RangeSet::new());
        for (track, info) in self.tracks.iter().zip(&plan.contents.tracks) {
            if track.heard.is_empty() {
                // Phones write a second track in a codec of their own beside a usual one.
                tracing::warn!(stream = info.index, "an audio track is empty or cannot be decoded");
                continue;
            }
            // AMR fills a pause with frames that ffmpeg takes for damage and leaves out.
            let omits_pauses = info.codec.starts_with("amr");
            let complaint = track.log.complaint.as_ref().filter(|_| !omits_pauses);
            if omits_pauses {
                heard.insert(Samples::ZERO..track.end);
            }
            if let Some(reason) = complaint {
                tracing::warn!("part of the file could not be decoded: {reason}");
                damaged = true;
            }
            let promised = match info.end {
                End::Counted(end) => end,
                End::Times(times) => Samples((track.end.0 as f64 * times) as i64),
                End::AtMost(end) if complaint.is_some() => end,
                // Nothing says how much is missing, so the rest must not pass for the whole.
                End::Unknown if track.log.failed => return Err(track.log.refusal(&plan.source)),
                _ => Samples::ZERO,
            };
            if promised > self.position + JITTER {
                (length, damaged) = (length.max(promised.min(plan.longest)), true);
            }
            heard.extend(track.heard.iter().cloned());
        }
        // Nothing is missing before the sound is meant to begin. ffprobe does not see a very late
        // start, so its word is taken only where the beginning may have been lost.
        let tracks = self.tracks.iter().zip(&plan.contents.tracks);
        let begins = match heard.first() {
            Some(first) if !damaged => Some(first.start),
            _ => tracks.map(|(track, info)| info.start + track.delay).min(),
        };
        heard.insert(Samples::ZERO..begins.unwrap_or(Samples::ZERO) + JITTER);

        let (cause, shortest) =
            if damaged { (Gap::Damaged, JITTER) } else { (Gap::NotInFile, SHORTEST_STALL) };
        let mut gaps: Vec<_> = heard.gaps(&(Samples::ZERO..length)).collect();
        gaps.retain(|gap| gap.end - gap.start >= shortest);
        gaps.sort_by_key(|gap| gap.start - gap.end);
        gaps.truncate(MAX_UNRECORDED);
        gaps.sort_by_key(|gap| gap.start);
        self.unrecorded = gaps.into_iter().map(|range| Unrecorded { range, cause }).collect();
        Ok(length)
    }
}
