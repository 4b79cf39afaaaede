//! Kept audio as Opus in Ogg, and back.

use std::process::Stdio;

use tokio::{io::AsyncWriteExt, process::Command};

use crate::{MediaError, ffmpeg::not_started, pcm};

const PCM: [&str; 6] = ["-f", "s16le", "-ar", "16000", "-ac", "1"];
const OGG: [&str; 2] = ["-f", "ogg"];
/// 12.6 MB an hour. The constraint holds hard sound to that too.
const ENCODER: [&str; 6] = ["-c:a", "libopus", "-b:a", "28k", "-vbr", "constrained"];

/// The copy's error is about a tenth of the sound's power for speech, half of it for noise, and
/// twice it for another sound, or for the same at another time.
const MOST_ERROR: f64 = 0.9;
/// A low tone fits as well a little earlier or later. Speech fits far better in its right place.
const SHIFT_TOLERANCE: f64 = 0.05;
/// Opus does not keep sound of less power than this, which is a few steps of a sample.
const SILENCE: f64 = 8.0;
/// Half a second of samples. Every second holds a whole such part, wherever it starts.
const PART: usize = 8000;

/// Compresses PCM. None unless the copy decodes to the same sound, of the same length, with every
/// sample in its place.
pub async fn compress(audio: &[u8]) -> Result<Option<Vec<u8>>, MediaError> {
    let opus = convert(audio, &PCM, &[&ENCODER[..], &OGG].concat()).await?;
    Ok(is_faithful(audio, &decode(&opus).await?).then_some(opus))
}

/// The PCM of what [`compress`] has made.
pub async fn decode(opus: &[u8]) -> Result<Vec<u8>, MediaError> {
    convert(opus, &OGG, &PCM).await
}

/// Whether `copy` is the sound of `original`, less what a lossy codec takes, in each part too.
pub fn is_faithful(original: &[u8], copy: &[u8]) -> bool {
    if original.len() != copy.len() {
        return false;
    }
    let (original, copy) = (slopes(original), slopes(copy));
    let error = |one: &[f32], other: &[f32], shift: usize| {
        power(one.iter().zip(other.iter().skip(shift)).map(|(one, other)| one - other))
    };
    let (sound, in_place) = (power(original.iter().copied()), error(&original, &copy, 0));
    let shifted = (1..=2).flat_map(|by| [error(&original, &copy, by), error(&copy, &original, by)]);
    let best = shifted.fold(in_place, f64::min);
    let mut parts = original.chunks_exact(PART).zip(copy.chunks_exact(PART));
    in_place <= SILENCE + (MOST_ERROR * sound).min(best + SHIFT_TOLERANCE * sound)
        && parts.all(|(original, copy)| {
            error(original, copy, 0) <= SILENCE + MOST_ERROR * power(original.iter().copied())
        })
}

/// The steps from sample to sample. They leave out a microphone's offset, as Opus does, and show a
/// shift more sharply than the samples.
fn slopes(audio: &[u8]) -> Vec<f32> {
    let pairs = pcm::samples(audio).zip(pcm::samples(audio).skip(1));
    pairs.map(|(before, after)| f32::from(after) - f32::from(before)).collect()
}

fn power(values: impl ExactSizeIterator<Item = f32>) -> f64 {
    let count = values.len().max(1);
    values.map(|value| f64::from(value).powi(2)).sum::<f64>() / count as f64
}

async fn convert(input: &[u8], from: &[&str], to: &[&str]) -> Result<Vec<u8>, MediaError> {
    let program = "ffmpeg";
    let mut child = Command::new(program)
        .args([&["-v", "error"][..], from, &["-i", "pipe:0"], to, &["pipe:1"]].concat())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .map_err(|error| not_started(program, error))?;
    let mut stdin = child.stdin.take().expect("stdin is piped");
    // If it stops reading, its status says why.
    let (_, output) =
        tokio::join!(async move { stdin.write_all(input).await }, child.wait_with_output());
    let interrupted = |reason| MediaError::Interrupted { program, reason };
    let output = output.map_err(|error| interrupted(error.to_string()))?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        let last_words = said.lines().last().unwrap_or_default();
        return Err(interrupted(format!("{}: {last_words}", output.status)));
    }
    Ok(output.stdout)
}
