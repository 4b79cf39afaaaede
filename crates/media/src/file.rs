//! Decodes an audio or video file with the ffmpeg program.

use std::{
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    process::Stdio,
};

use ieum_core::{BYTES_PER_SAMPLE, Millis, SAMPLE_RATE, Samples};
use serde::{Deserialize, de::IgnoredAny};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, BufReader},
    process::{Child, ChildStderr, ChildStdout, Command},
    task::JoinHandle,
};

use crate::{MediaError, pcm};

pub const MAX_FILE_LENGTH: Samples = Samples::seconds(24 * 60 * 60);

/// Containers that hold their own media. Playlists, which name other files or hosts, are left out.
const FORMATS: &str = "aac,ac3,aiff,amr,ape,asf,au,avi,caf,eac3,flac,flv,matroska,mov,mp3,mpeg,\
    mpegts,ogg,w64,wav,wv";

/// Whether more audio may follow directly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Continues,
    Ends,
}

/// A file's first audio stream, decoded as it is read. Dropping it stops ffmpeg.
#[derive(Debug)]
pub struct MediaFile {
    path: PathBuf,
    declared_length: Option<Samples>,
    decoded: Samples,
    ffmpeg: Child,
    pcm: ChildStdout,
    /// Taken when the audio has ended.
    complaint: Option<JoinHandle<Option<String>>>,
}

impl MediaFile {
    /// The format is told from the content, not from the name.
    pub async fn open(path: &Path) -> Result<Self, MediaError> {
        if !tokio::fs::metadata(path).await.map_err(MediaError::at(path))?.is_file() {
            return Err(bad_media(path, "not a regular file"));
        }
        let declared_length = probe(path).await?;
        if declared_length > Some(MAX_FILE_LENGTH) {
            return Err(MediaError::FileTooLong(path.into()));
        }
        let mut ffmpeg = reading("ffmpeg", path)
            // Numbered anew: Safari's timestamps go backwards, which ffmpeg would report as damage.
            .args([
                "-map",
                "0:a:0",
                "-ac",
                "1",
                "-af",
                &format!("aresample={SAMPLE_RATE},asetpts=N"),
            ])
            .args(["-f", "s16le", "pipe:1"])
            .spawn()
            .map_err(not_started("ffmpeg"))?;
        let pcm = ffmpeg.stdout.take().expect("stdout is piped");
        let stderr = ffmpeg.stderr.take().expect("stderr is piped");
        let complaint = Some(tokio::spawn(last_line(stderr)));
        let decoded = Samples::ZERO;
        Ok(Self { path: path.into(), declared_length, decoded, ffmpeg, pcm, complaint })
    }

    /// What the container says, which may be missing or a little off. Good for a progress bar.
    pub fn declared_length(&self) -> Option<Samples> {
        self.declared_length
    }

    /// Appends to `audio` until it holds `length` samples or the file ends.
    pub async fn fill(&mut self, audio: &mut Vec<i16>, length: usize) -> Result<Input, MediaError> {
        let wanted = length.saturating_sub(audio.len()) * BYTES_PER_SAMPLE;
        let mut bytes = Vec::with_capacity(wanted);
        let read = (&mut self.pcm).take(wanted as u64).read_to_end(&mut bytes).await;
        read.map_err(MediaError::at(&self.path))?;

        let samples = pcm::samples(&bytes);
        self.decoded += Samples(samples.len() as i64);
        audio.extend(samples);
        if self.decoded > MAX_FILE_LENGTH {
            return Err(MediaError::FileTooLong(self.path.clone()));
        }
        if bytes.len() == wanted {
            return Ok(Input::Continues);
        }
        self.finish().await?;
        Ok(Input::Ends)
    }

    async fn finish(&mut self) -> Result<(), MediaError> {
        let Some(complaint) = self.complaint.take() else { return Ok(()) };
        let status = self.ffmpeg.wait().await.map_err(MediaError::at("ffmpeg"))?;
        let empty = self.decoded == Samples::ZERO;
        match complaint.await.ok().flatten() {
            Some(reason) if empty || !status.success() => Err(bad_media(&self.path, &reason)),
            None if !status.success() => Err(bad_media(&self.path, &format!("ffmpeg: {status}"))),
            None if empty => Err(MediaError::NoAudio(self.path.clone())),
            // A recording that was cut off is still worth its text.
            Some(reason) => {
                tracing::warn!("part of the file could not be decoded: {reason}");
                Ok(())
            }
            None => Ok(()),
        }
    }
}

/// Refuses a file without audio, and gives its declared length.
async fn probe(path: &Path) -> Result<Option<Samples>, MediaError> {
    #[derive(Deserialize)]
    struct Report {
        streams: Vec<IgnoredAny>,
        format: Container,
    }
    #[derive(Deserialize)]
    struct Container {
        duration: Option<String>,
    }

    let output = reading("ffprobe", path)
        .args(["-select_streams", "a:0", "-show_entries", "stream=index:format=duration"])
        .args(["-of", "json"])
        .output()
        .await
        .map_err(not_started("ffprobe"))?;
    if !output.status.success() {
        let complaints = String::from_utf8_lossy(&output.stderr);
        return Err(bad_media(path, complaints.lines().last().unwrap_or("ffprobe failed")));
    }
    let report: Report = serde_json::from_slice(&output.stdout)
        .map_err(|error| bad_media(path, &error.to_string()))?;
    if report.streams.is_empty() {
        return Err(MediaError::NoAudio(path.into()));
    }
    let seconds = report.format.duration.and_then(|text| text.parse::<f64>().ok());
    Ok(seconds.map(|seconds| Millis(i64::from((seconds * 1000.0) as u32)).samples()))
}

fn reading(program: &str, path: &Path) -> Command {
    // The prefix keeps a name such as `http:x` or `-y` from meaning anything but a file.
    let mut input = OsString::from("file:");
    input.push(path);
    let mut command = Command::new(program);
    command.args(["-v", "error", "-protocol_whitelist", "file", "-format_whitelist", FORMATS]);
    command.arg("-i").arg(input);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    command
}

/// Reads to the end, since ffmpeg stops when this pipe is full.
async fn last_line(stderr: ChildStderr) -> Option<String> {
    let mut lines = BufReader::new(stderr).split(b'\n');
    let mut last = None;
    while let Ok(Some(line)) = lines.next_segment().await {
        last = Some(String::from_utf8_lossy(&line).into_owned());
    }
    last
}

fn not_started(program: &'static str) -> impl FnOnce(io::Error) -> MediaError {
    move |error| match error.kind() {
        io::ErrorKind::NotFound => MediaError::NoFfmpeg(program),
        _ => MediaError::at(program)(error),
    }
}

fn bad_media(path: &Path, complaint: &str) -> MediaError {
    let named = format!("file:{}: ", path.display());
    let reason = complaint.strip_prefix(&named).unwrap_or(complaint).trim().to_owned();
    MediaError::BadMedia { path: path.into(), reason }
}
