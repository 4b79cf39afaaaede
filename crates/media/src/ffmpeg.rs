//! Running ffmpeg and ffprobe, and telling a fault of the file from one of the machine.

use std::{
    io,
    process::{ExitStatus, Stdio},
};

use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, ChildStderr, ChildStdout, Command},
    task::JoinHandle,
};

use crate::{MediaError, Source};

/// Containers that hold their own media. Playlists, which name other files or hosts, are left out.
const FORMATS: &str = "aac,ac3,aiff,amr,ape,asf,au,avi,caf,eac3,flac,flv,matroska,mov,mp3,mpeg,\
    mpegts,ogg,w64,wav,wv";
/// What ffmpeg says of an MP4 and of a CAF file whose index was never written.
const NO_INDEX: [&str; 2] = ["moov atom not found", "Missing packet table"];
const NO_RESOURCES: [&str; 3] =
    ["Cannot allocate memory", "Resource temporarily unavailable", "Too many open files"];

/// One run of a program on a file. Dropping it stops the program.
#[derive(Debug)]
pub struct Run {
    program: &'static str,
    child: Child,
    log: JoinHandle<Log>,
}

/// What a program said about the file.
#[derive(Debug, Default)]
pub struct Log {
    /// It gave up because of the file.
    pub failed: bool,
    /// Its last error.
    pub complaint: Option<String>,
    /// The file gives no length, and the one reported is a guess from its size.
    pub estimated_length: bool,
    no_index: bool,
    no_resources: bool,
}

/// A command, and the names of the decoders whose errors say nothing about the sound.
pub struct Invocation<'a> {
    pub program: &'static str,
    pub before_input: &'a [&'a str],
    pub after_input: &'a [&'a str],
    pub other_codecs: &'a [String],
}

impl Run {
    pub fn start(
        invocation: Invocation,
        source: &Source,
        track: usize,
    ) -> Result<(Self, ChildStdout), MediaError> {
        let Invocation { program, before_input, after_input, other_codecs } = invocation;
        let (address, stdin) = source.input(track).map_err(|error| source.io_error(error))?;
        let mut child = Command::new(program)
            .args(["-v", "level+warning", "-protocol_whitelist", "file"])
            .args(["-format_whitelist", FORMATS])
            .args(before_input)
            .arg("-i")
            .arg(&address)
            .args(after_input)
            .stdin(stdin)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .map_err(|error| not_started(program, error))?;
        let stdout = child.stdout.take().expect("stdout is piped");
        let stderr = child.stderr.take().expect("stderr is piped");
        let named = format!("{}: ", address.display());
        let log = tokio::spawn(Log::read(stderr, named, other_codecs.to_vec()));
        Ok((Self { program, child, log }, stdout))
    }

    /// Waits for the program, whose output has been read to its end.
    pub async fn finish(mut self) -> Result<Log, MediaError> {
        let program = self.program;
        let interrupted = |reason: String| MediaError::Interrupted { program, reason };
        let status = self.child.wait().await.map_err(|error| interrupted(error.to_string()))?;
        let log = self.log.await.map_err(|error| interrupted(error.to_string()))?;
        if status.success() {
            return Ok(log);
        }
        if was_stopped(status) || log.no_resources || log.complaint.is_none() {
            return Err(interrupted(status.to_string()));
        }
        Ok(Log { failed: true, ..log })
    }
}

impl Log {
    /// Why the file cannot be used.
    pub fn refusal(&self, source: &Source) -> MediaError {
        let path = source.name.clone();
        match &self.complaint {
            _ if self.no_index => MediaError::Unfinished(path),
            Some(reason) => MediaError::BadMedia { path, reason: reason.clone() },
            None => MediaError::NoAudio(path),
        }
    }

    /// Reads to the end, since the program stops when this pipe is full. Only lines that have a
    /// level are the program's own: a loader that cannot start it writes here too.
    async fn read(stderr: ChildStderr, named: String, other_codecs: Vec<String>) -> Self {
        let mut lines = BufReader::new(stderr).split(b'\n');
        let mut log = Self::default();
        while let Ok(Some(line)) = lines.next_segment().await {
            let line = String::from_utf8_lossy(&line);
            log.estimated_length |= line.contains("Estimating duration from bitrate");
            let error = line.split_once("[error] ").or_else(|| line.split_once("[fatal] "));
            let Some((speaker, message)) = error else { continue };
            let speaker = speaker.trim_start_matches('[').split(' ').next().unwrap_or_default();
            if speaker == "NULL" || other_codecs.iter().any(|codec| codec == speaker) {
                continue;
            }
            log.no_index |= NO_INDEX.iter().any(|words| message.contains(words));
            log.no_resources |= NO_RESOURCES.iter().any(|words| message.contains(words));
            log.complaint = Some(message.strip_prefix(&named).unwrap_or(message).trim().into());
        }
        log
    }
}

pub fn not_started(program: &'static str, error: io::Error) -> MediaError {
    match error.kind() {
        io::ErrorKind::NotFound => MediaError::NoFfmpeg(program),
        _ => MediaError::Interrupted { program, reason: error.to_string() },
    }
}

/// By a signal. ffmpeg catches some, and then exits with 255, or with 123 if they are repeated.
fn was_stopped(status: ExitStatus) -> bool {
    matches!(status.code(), None | Some(123 | 255))
}
