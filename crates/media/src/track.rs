//! One audio track, decoded by ffmpeg and laid out on the file's time.

use std::{collections::VecDeque, path::PathBuf};

use ieum_core::{Millis, SAMPLE_RATE, Samples};
use rangemap::RangeSet;

use crate::{
    MediaError, Source,
    ffmpeg::{Invocation, Log, Run},
    matroska::Reader,
    mixer::{Mixer, STEP},
    probe::Contents,
    skipped::Skip,
};

/// Timestamps may be this far ahead of the sound without meaning a gap.
pub const JITTER: Samples = Millis(100).samples();
/// A longer jump that the file's length does not account for is a clock that was set anew.
const LONGEST_STALL: Samples = Samples::seconds(10 * 60);

#[derive(Debug)]
pub struct Track {
    name: PathBuf,
    /// Taken when the stream has ended.
    run: Option<Run>,
    blocks: Reader,
    skips: VecDeque<Skip>,
    longest_gap: Option<Samples>,
    /// What to add to a timestamp, for the skips and the jumps of the clock so far.
    shift: Samples,
    pub delay: Samples,
    /// Silence that comes before `waiting`.
    silence: Samples,
    /// Interleaved samples that have their place and are not mixed yet.
    waiting: VecDeque<f32>,
    /// With the number of channels, which the first block tells.
    mixer: Option<(usize, Mixer)>,
    /// The end of all that has its place.
    pub end: Samples,
    /// Where the file has sound for this track.
    pub heard: RangeSet<Samples>,
    /// Empty until the track has ended.
    pub log: Log,
}

impl Track {
    /// Starts the `number`th audio track, `delay` later than the file has it.
    pub fn start(
        source: &Source,
        contents: &Contents,
        number: usize,
        skips: &[Skip],
        delay: Samples,
    ) -> Result<Self, MediaError> {
        let stream = format!("0:{}", contents.tracks[number].index);
        let filters = format!("asetpts=PTS-({})/TB,aresample={SAMPLE_RATE}", contents.origin);
        // Left to itself, ffmpeg closes the gaps of some formats.
        let mut reading = vec!["-nostdin", "-copyts", "-max_error_rate", "1"];
        if contents.by_index {
            reading.extend(["-fflags", "+sortdts"]);
        }
        // It would also play a WavPack block that fails its checksum.
        if contents.format == "wv" {
            reading.extend(["-err_detect", "crccheck+explode"]);
        }
        #[rustfmt::skip]
        let invocation = Invocation {
            program: "ffmpeg",
            before_input: &reading,
            after_input: &[
                "-map", &stream, "-map_metadata", "-1", "-map_chapters", "-1", "-af", &filters,
                "-c:a", "pcm_f32le", "-f", "matroska", "-write_crc32", "0", "pipe:1",
            ],
            other_codecs: &contents.other_codecs,
        };
        let (run, stdout) = Run::start(invocation, source, number)?;
        // The length of a broadcast's recording is itself worked out from its timestamps.
        let longest_gap = match contents.format.as_str() {
            "mpeg" | "mpegts" => Some(LONGEST_STALL),
            _ => contents.length.map(|length| length.max(LONGEST_STALL)),
        };
        Ok(Self {
            name: source.name.clone(),
            run: Some(run),
            blocks: Reader::new(stdout),
            skips: skips.iter().copied().collect(),
            longest_gap,
            shift: delay,
            delay,
            silence: delay,
            waiting: VecDeque::new(),
            mixer: None,
            end: delay,
            heard: RangeSet::new(),
            log: Log::default(),
        })
    }

    /// The next [`STEP`] samples, in one channel; fewer at the end.
    pub async fn step(&mut self) -> Result<Vec<f32>, MediaError> {
        if self.mixer.is_none() {
            self.place_next().await?;
        }
        let Some((channels, _)) = self.mixer else { return Ok(Vec::new()) };
        let mut frames = Vec::with_capacity(STEP * channels);
        loop {
            let silence = (self.silence.0 as usize).min(STEP - frames.len() / channels);
            frames.resize(frames.len() + silence * channels, 0.0);
            self.silence.0 -= silence as i64;
            let sound = self.waiting.len().min(STEP * channels - frames.len());
            frames.extend(self.waiting.drain(..sound));
            if frames.len() == STEP * channels || !self.place_next().await? {
                break;
            }
        }
        Ok(self.mixer.as_mut().map_or_else(Vec::new, |(_, mixer)| mixer.mix(frames)))
    }

    pub fn has_ended(&self) -> bool {
        self.run.is_none()
    }

    /// Takes in the next block, and returns whether there was one.
    ///
    /// A block never goes before the end of the last. Safari's timestamps step back, as do those
    /// of files that were joined, and all of their sound is real.
    async fn place_next(&mut self) -> Result<bool, MediaError> {
        let Some(block) = self.blocks.next().await.map_err(MediaError::at(&self.name))? else {
            if let Some(run) = self.run.take() {
                self.log = run.finish().await?;
            }
            return Ok(false);
        };
        while let Some(skip) = self.skips.pop_front_if(|skip| skip.before <= block.time) {
            self.shift += skip.length;
        }
        let gap = block.time + self.shift - self.end;
        if self.longest_gap.is_some_and(|longest| gap > longest) {
            self.shift = self.shift - gap;
        } else if gap > JITTER {
            self.silence += gap;
            self.end += gap;
        }

        let (channels, _) =
            *self.mixer.get_or_insert_with(|| (block.channels, Mixer::new(block.channels)));
        let frames = block.samples.len() / channels;
        if frames > 0 {
            self.waiting.extend(&block.samples[..frames * channels]);
            self.heard.insert(self.end..self.end + Samples(frames as i64));
            self.end += Samples(frames as i64);
        }
        Ok(true)
    }
}
