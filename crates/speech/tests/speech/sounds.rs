//! Audio for the tests, made when they run.

use std::{path::Path, process::Command};

use ieum_core::SAMPLE_RATE;
use ieum_speech::{Input, Whisper, Window, next_window, prepare};

pub const SECOND: usize = SAMPLE_RATE as usize;

pub async fn engine() -> Whisper {
    let weights = prepare(&"tiny".parse().unwrap(), |_| ()).await.unwrap();
    Whisper::load(&weights, 2).unwrap()
}

pub fn english(text: &str) -> Vec<i16> {
    say("en-us", text)
}

pub fn say(voice: &str, text: &str) -> Vec<i16> {
    let folder = tempfile::tempdir().unwrap();
    let wav = folder.path().join("speech.wav");
    run(Command::new("espeak-ng").args(["-v", voice, "-s", "150", "-z", text, "-w"]).arg(&wav));
    pcm(ffmpeg().arg("-i").arg(&wav))
}

/// The sound of one of ffmpeg's filter graphs.
pub fn generate(graph: &str) -> Vec<i16> {
    pcm(ffmpeg().args(["-f", "lavfi", "-i", graph]))
}

pub fn silence(seconds: usize) -> Vec<i16> {
    vec![0; seconds * SECOND]
}

pub fn scaled(audio: &[i16], divisor: i16) -> Vec<i16> {
    audio.iter().map(|sample| sample / divisor).collect()
}

/// Saves `audio` with ffmpeg's output `options`.
pub fn save(audio: &[i16], options: &str, path: &Path) {
    let raw = path.with_extension("raw");
    std::fs::write(&raw, Vec::from_iter(audio.iter().flat_map(|s| s.to_le_bytes()))).unwrap();
    let mut command = ffmpeg();
    command.args(["-f", "s16le", "-ar", "16000", "-i"]).arg(raw);
    run(command.args(options.split_whitespace()).arg(path));
}

/// Steps through `audio` as it arrives `chunk` samples at a time. Positions count from its start.
pub fn windows(audio: &[i16], chunk: usize) -> Vec<Window> {
    let (mut found, mut at) = (Vec::new(), 0);
    for arrived in (chunk..audio.len()).step_by(chunk).chain([audio.len()]) {
        let input = if arrived == audio.len() { Input::Ends } else { Input::Continues };
        while let Some(Window { speech, consumed }) = next_window(&audio[at..arrived], input) {
            assert!(consumed > 0);
            let speech = speech.map(|speech| at + speech.start..at + speech.end);
            at += consumed;
            found.push(Window { speech, consumed: at });
        }
    }
    assert_eq!(at, audio.len());
    found
}

pub fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-v", "error", "-nostdin"]);
    command
}

pub fn run(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn pcm(command: &mut Command) -> Vec<i16> {
    let bytes = run(command.args(["-ac", "1", "-ar", "16000", "-f", "s16le", "-"]));
    bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect()
}
