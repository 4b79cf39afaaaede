//! Audio for tests, made when they run.

use std::process::Command;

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
    vec![0; seconds * ieum_core::SAMPLE_RATE as usize]
}

pub fn bytes(audio: &[i16]) -> Vec<u8> {
    audio.iter().flat_map(|sample| sample.to_le_bytes()).collect()
}

pub fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-v", "error", "-nostdin"]);
    command
}

/// Returns the standard output of a command that has to succeed.
pub fn run(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn pcm(command: &mut Command) -> Vec<i16> {
    let bytes = run(command.args(["-ac", "1", "-ar", "16000", "-f", "s16le", "-"]));
    bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect()
}
