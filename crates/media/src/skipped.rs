//! Finds the damage in formats that have no timestamps.
//!
//! An MP3 is only a row of frames. ffmpeg passes over bytes that are not frames and goes on
//! counting, so all later sound would come early. The places of the frames in the file show where
//! that happened, and the number of bytes shows how much time is missing.

use std::io;

use ieum_core::Samples;
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::{
    MediaError, Source, adts,
    bytes::Bytes,
    ffmpeg::{Invocation, Run},
    frame::Frame,
    probe::{Contents, End, samples},
};

/// Fewer stray bytes than this hold less than a syllable.
const MIN_STRAY_BYTES: f64 = 256.0;
const MAX_SKIPS: usize = 10_000;

/// Time that belongs before the frame which ffmpeg puts at `before`.
#[derive(Clone, Copy, Debug)]
pub struct Skip {
    pub before: Samples,
    pub length: Samples,
}

/// What the frames so far show.
#[derive(Default)]
struct Survey {
    /// A parser may count stray bytes to the frame before them, but no frame is larger than this.
    largest_frame: f64,
    last: Option<Frame>,
    frames: f64,
    good_frames: f64,
    good_bytes: f64,
    /// The time of the frame after each stretch of stray bytes, and their number.
    strays: Vec<(f64, f64)>,
}

pub async fn find(source: &Source, contents: &Contents) -> Result<Vec<Skip>, MediaError> {
    let survey = match (contents.format.as_str(), contents.tracks[0].codec.as_str()) {
        ("mp3", _) | ("wav", "mp2" | "mp3") => Survey::by_ffprobe(source, 1729.0).await?,
        ("ac3" | "eac3", _) => Survey::by_ffprobe(source, 4096.0).await?,
        ("aac", _) => Survey::of_adts(source).await.map_err(|error| source.io_error(error))?,
        _ => Survey::default(),
    };
    Ok(survey.skips(contents))
}

impl Survey {
    async fn by_ffprobe(source: &Source, largest_frame: f64) -> Result<Self, MediaError> {
        let bytes = Bytes::of(source).map_err(|error| source.io_error(error))?;
        let invocation = Invocation {
            program: "ffprobe",
            before_input: &["-select_streams", "a:0"],
            after_input: &["-show_entries", "packet=pts_time,size,pos", "-of", "csv=p=0"],
            other_codecs: &[],
        };
        let (run, stdout) = Run::start(invocation, source, 0)?;
        let mut lines = BufReader::new(stdout).lines();
        let mut survey = Self { largest_frame, ..Self::default() };
        while let Some(line) = lines.next_line().await.map_err(|error| source.io_error(error))? {
            if let Some(frame) = Frame::parse(&line) {
                survey.add(frame, &bytes);
            }
        }
        run.finish().await?;
        Ok(survey)
    }

    async fn of_adts(source: &Source) -> io::Result<Self> {
        let bytes = Bytes::of(source)?;
        let survey = move || {
            let mut survey = Self { largest_frame: f64::INFINITY, ..Self::default() };
            adts::frames(&bytes, |frame| survey.add(frame, &bytes))?;
            Ok(survey)
        };
        tokio::task::spawn_blocking(survey).await?
    }

    fn add(&mut self, frame: Frame, bytes: &Bytes) {
        let Some(before) = self.last.replace(frame) else { return };
        let span = frame.offset - before.offset;
        self.frames += 1.0;
        if span - before.bytes.min(self.largest_frame) < MIN_STRAY_BYTES {
            self.good_bytes += span;
            self.good_frames += 1.0;
        } else if self.strays.len() < MAX_SKIPS && !before.has_tag(bytes) {
            self.strays.push((frame.seconds, span));
        }
    }

    fn skips(self, contents: &Contents) -> Vec<Skip> {
        let Some(last) = self.last.filter(|_| !self.strays.is_empty() && self.good_bytes > 0.0)
        else {
            return Vec::new();
        };
        let frame_seconds = last.seconds / self.frames;
        let mut seconds_per_byte = frame_seconds * self.good_frames / self.good_bytes;
        // Where the bit rate varies, the header's count is better, unless the end is missing too.
        let track = &contents.tracks[0];
        if let (End::Counted(_), Some(length), Some(bit_rate)) =
            (track.end, contents.length, track.bit_rate)
        {
            let seconds = length.millis().duration().as_secs_f64();
            if last.offset + last.bytes >= 0.98 * seconds * bit_rate / 8.0 {
                let found = frame_seconds * (self.good_frames + 1.0);
                let stray_bytes: f64 = self.strays.iter().map(|(_, bytes)| bytes).sum();
                seconds_per_byte = (seconds - found) / stray_bytes;
            }
        }
        // One frame's time has been counted for each stretch.
        let skip = |(seconds, bytes): (f64, f64)| Skip {
            before: samples(seconds - contents.origin - frame_seconds / 2.0),
            length: samples(bytes * seconds_per_byte - frame_seconds),
        };
        self.strays.into_iter().map(skip).filter(|skip| skip.length > Samples::ZERO).collect()
    }
}
