//! What a file says about itself, by ffprobe.

use std::collections::HashMap;

use ieum_core::{SAMPLE_RATE, Samples};
use serde::Deserialize;
use tokio::io::AsyncReadExt;

use crate::{
    MAX_FILE_LENGTH, MAX_TRACKS, MediaError,
    ffmpeg::{Invocation, Run},
    repair::{Promise, Repaired},
};

const ENTRIES: &str = "stream=index,codec_type,codec_name,sample_rate,bit_rate,start_time,\
    duration,nb_frames,time_base:stream_tags=DURATION:format=format_name,start_time,duration";
/// An MP3's header counts the encoder's lead-in and padding, which are not played.
const MP3_PADDING_SAMPLES: f64 = 2304.0;

#[derive(Debug)]
pub struct Contents {
    /// ffmpeg's first name for the container.
    pub format: String,
    /// The timestamp, in seconds, at which the picture or the sound begins.
    pub origin: f64,
    /// Of all streams together. It may be a guess.
    pub length: Option<Samples>,
    pub tracks: Vec<TrackInfo>,
    /// Those of the picture and the like.
    pub other_codecs: Vec<String>,
    pub by_index: bool,
}

#[derive(Debug)]
pub struct TrackInfo {
    /// Among all of the file's streams.
    pub index: usize,
    /// ffmpeg's name for it, or nothing.
    pub codec: String,
    pub start: Samples,
    pub end: End,
    pub bit_rate: Option<f64>,
}

/// Where a track should end.
#[derive(Clone, Copy, Debug)]
pub enum End {
    Unknown,
    /// A sound track may stop before this, as when the picture goes on.
    AtMost(Samples),
    /// The header counts the audio, so whatever falls short of it is lost.
    Counted(Samples),
    /// The header counts this many times the bytes that are there.
    Times(f64),
}

#[derive(Deserialize)]
struct Report {
    streams: Vec<Stream>,
    format: Container,
}

#[derive(Deserialize)]
struct Container {
    format_name: String,
    start_time: Option<String>,
    duration: Option<String>,
}

#[derive(Deserialize)]
struct Stream {
    index: usize,
    codec_type: Option<String>,
    codec_name: Option<String>,
    sample_rate: Option<String>,
    bit_rate: Option<String>,
    start_time: Option<String>,
    duration: Option<String>,
    nb_frames: Option<String>,
    time_base: Option<String>,
    #[serde(default)]
    tags: HashMap<String, String>,
}

/// Refuses a file without audio.
pub async fn probe(file: &Repaired) -> Result<Contents, MediaError> {
    let Repaired { ref source, promise, by_index, .. } = *file;
    let invocation = Invocation {
        program: "ffprobe",
        before_input: &[],
        after_input: &["-show_entries", ENTRIES, "-of", "json"],
        other_codecs: &[],
    };
    let (run, mut stdout) = Run::start(invocation, source, 0)?;
    let mut json = Vec::new();
    stdout.read_to_end(&mut json).await.map_err(|error| source.io_error(error))?;
    let log = run.finish().await?;
    if log.failed {
        return Err(log.refusal(source));
    }
    let Report { streams, format: container } = serde_json::from_slice(&json).map_err(|error| {
        MediaError::Interrupted { program: "ffprobe", reason: error.to_string() }
    })?;

    let (audio, others): (Vec<_>, Vec<_>) =
        streams.into_iter().partition(|stream| stream.codec_type.as_deref() == Some("audio"));
    if audio.is_empty() {
        return Err(MediaError::NoAudio(source.name.clone()));
    }
    if audio.len() > MAX_TRACKS {
        return Err(MediaError::TooManyTracks(source.name.clone()));
    }
    let tracks = audio.iter().map(|stream| TrackInfo {
        index: stream.index,
        codec: stream.codec_name.clone().unwrap_or_default(),
        start: samples(stream.start(&container)),
        end: stream.end(&container, promise, log.estimated_length),
        bit_rate: number(&stream.bit_rate),
    });
    Ok(Contents {
        format: container.format().into(),
        origin: container.origin(),
        length: number(&container.duration).map(samples),
        tracks: tracks.collect(),
        other_codecs: others.into_iter().filter_map(|stream| stream.codec_name).collect(),
        by_index,
    })
}

impl Container {
    fn format(&self) -> &str {
        self.format_name.split(',').next().unwrap_or_default()
    }

    fn origin(&self) -> f64 {
        number(&self.start_time).unwrap_or(0.0)
    }
}

impl Stream {
    fn start(&self, container: &Container) -> f64 {
        number(&self.start_time).map_or(0.0, |start| start - container.origin())
    }

    fn end(&self, container: &Container, promise: Option<Promise>, estimated: bool) -> End {
        let counted = |seconds: Option<f64>| believable(seconds).map_or(End::Unknown, End::Counted);
        let at_most = |seconds: Option<f64>| believable(seconds).map_or(End::Unknown, End::AtMost);
        let duration = number(&self.duration);
        match (promise, container.format()) {
            (Some(Promise::Seconds(seconds)), _) => counted(Some(seconds)),
            (Some(Promise::Times(times)), _) => End::Times(times),
            // ffprobe shortens the duration of an AVI that was cut short, but not its count.
            (None, "avi") => counted(self.counted_seconds()),
            _ if estimated => End::Unknown,
            (None, "flac" | "wv" | "ape" | "au") => counted(duration),
            (None, "mp3") => {
                let padding = number(&self.sample_rate).map(|rate| MP3_PADDING_SAMPLES / rate);
                counted(duration.map(|duration| duration - padding.unwrap_or(0.0)))
            }
            // These give the last timestamp. A track's tag may be left over from a longer file.
            (None, "matroska" | "flv") => at_most(number(&container.duration).map(|whole| {
                self.tagged_seconds().map_or(whole, |own| own.min(whole)) - container.origin()
            })),
            (None, _) => at_most(duration.map(|duration| self.start(container) + duration)),
        }
    }

    fn counted_seconds(&self) -> Option<f64> {
        let (above, below) = self.time_base.as_ref()?.split_once('/')?;
        Some(number(&self.nb_frames)? * above.parse::<f64>().ok()? / below.parse::<f64>().ok()?)
    }

    /// Matroska's tag, such as `01:02:03.500000000`.
    fn tagged_seconds(&self) -> Option<f64> {
        let mut fields = self.tags.get("DURATION")?.split(':');
        fields.try_fold(0.0, |sum, field| Some(sum * 60.0 + field.parse::<f64>().ok()?))
    }
}

/// Writers that cannot go back to the header put a huge length there.
fn believable(seconds: Option<f64>) -> Option<Samples> {
    seconds.map(samples).filter(|&length| Samples::ZERO < length && length <= MAX_FILE_LENGTH)
}

fn number(text: &Option<String>) -> Option<f64> {
    text.as_ref()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Kept within a range in which sums cannot overflow.
pub fn samples(seconds: f64) -> Samples {
    Samples((seconds.clamp(0.0, 1e9) * f64::from(SAMPLE_RATE)).round() as i64)
}
